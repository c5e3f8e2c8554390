"""Kinds of input: read what was typed, and put it in canonical form. Never imports sympy."""

from answertree.fields.guesses import candidates
from answertree.fields.kinds import Field, Form, Kind, Unreadable
from answertree.fields.reading import canonical, editable, options, preview, read, short, transpose
from answertree.fields.tags import parse_tag

__all__ = [
    "Field",
    "Form",
    "Kind",
    "Unreadable",
    "candidates",
    "canonical",
    "editable",
    "options",
    "parse_tag",
    "preview",
    "read",
    "short",
    "transpose",
]
