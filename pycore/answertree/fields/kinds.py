"""What a script can ask for."""

from dataclasses import dataclass
from enum import StrEnum

from answertree.messages import Refusal


class Kind(StrEnum):
    """The values are the `type` of an input in a saved file."""

    TEXT = ""
    MATRIX = "matrix"
    TEXTAREA = "textarea"
    CHECKBOX = "checkbox"
    RADIO = "radio"


@dataclass(frozen=True, slots=True)
class Field:
    kind: Kind = Kind.TEXT
    parameters: tuple[str, ...] = ()  # as in `#matrix(3,1)`; a radio's options
    form: str = ""  # a narrower grammar that an authors' helper asks for, such as "number"


class Unreadable(Refusal):
    """Text that its field cannot read: a slip in form, not a wrong answer."""
