"""What a script can ask for."""

from dataclasses import dataclass
from enum import StrEnum

from answertree.messages import Refusal, say


class Kind(StrEnum):
    """The values are the `type` of an input in a saved file."""

    TEXT = ""
    MATRIX = "matrix"
    TEXTAREA = "textarea"
    CHECKBOX = "checkbox"
    RADIO = "radio"
    BLANKS = "blanks"


class Form(StrEnum):
    """The narrower grammars that the authors' helpers ask for, and their parameters."""

    INTEGER = "integer"
    NUMBER = "number"
    FRACTION = "fraction"
    LOWEST_TERMS = "lowest-terms"
    CONSTANT = "constant"  # an expression without variables
    EXPRESSION = "expression"  # its variables; with none listed, any letter
    VECTOR = "vector"  # its length, if that is fixed
    VECTORS = "vectors"  # the length of each, if that is fixed
    MATRIX = "matrix"  # its rows and columns, if they are fixed


@dataclass(frozen=True, slots=True)
class Field:
    kind: Kind = Kind.TEXT
    parameters: tuple[str, ...] = ()  # as in `#matrix(3,1)`; a radio's options
    form: str = ""  # a `Form`, or nothing

    @property
    def control(self) -> Kind:
        """What the student sees. With nothing to choose from, the choice is typed."""
        return Kind.TEXT if self.kind is Kind.RADIO and not self.parameters else self.kind

    @property
    def is_choice(self) -> bool:
        return self.control in (Kind.RADIO, Kind.CHECKBOX)


class Unreadable(Refusal):
    """Text that its field cannot read: a slip in form, not a wrong answer."""


def slip(name: str, /, **params: str | int) -> Unreadable:
    """Return the refusal whose sentence is `fields.<name>`, with any long quotation cut short."""
    quoted = {
        key: clip(value) if isinstance(value, str) else value for key, value in params.items()
    }
    return Unreadable(say(f"fields.{name}", **quoted))


def clip(text: str, width: int = 40) -> str:
    return text if len(text) <= width else text[: width - 1].rstrip() + "…"
