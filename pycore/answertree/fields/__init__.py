"""Kinds of input: read what was typed, and put it in canonical form. Never imports sympy."""

from answertree.fields.basic import options
from answertree.fields.kinds import Field, Form, Kind, Unreadable
from answertree.fields.reading import (
    candidates,
    canonical,
    editable,
    kind_by_look,
    preview,
    read,
    read_stored,
    short,
    signs,
    takes_several,
    transpose,
)
from answertree.fields.table import record_of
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
    "record_of",
    "short",
    "signs",
    "takes_several",
    "transpose",
]
