"""Kinds of input: read what was typed, and put it in canonical form. Never imports sympy."""

from answertree.fields.guesses import candidates
from answertree.fields.kinds import Field, Form, Kind, Unreadable
from answertree.fields.reading import (
    canonical,
    editable,
    kind_by_look,
    options,
    preview,
    read,
    read_stored,
    short,
    transpose,
)
from answertree.fields.tags import parse_tag

__all__ = [
    "Field",
    "Form",
    "Kind",
    "Unreadable",
    "candidates",
    "canonical",
    "editable",
    "kind_by_look",
    "options",
    "parse_tag",
    "preview",
    "read",
    "read_stored",
    "short",
    "transpose",
]
