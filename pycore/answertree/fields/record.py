"""All that is particular to one kind of answer, so that no other file need branch on the kind."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from answertree.fields.kinds import Field

MAX_TYPED = 20_000


@dataclass(frozen=True, slots=True)
class Record:
    # The stored value of text that is not blank and has been through `plain`; or `Unreadable`.
    read: Callable[[Field, str], str]
    # Text that anyone might try without reading the question. What cannot be read is dropped.
    guesses: Callable[[Field], Iterable[str]]
    # TeX for text that `read` has accepted.
    preview: Callable[[Field, str], str | None] = lambda field, text: None
    # Text for the box that reads back to a stored value.
    show: Callable[[Field, str], str] = lambda field, value: value
    # Text that `read` takes as a value was meant when stored, if the grammar has since narrowed.
    restore: Callable[[str], str] = lambda value: value
    # A few words for a stored value, where `show` would not do.
    label: Callable[[Field, str], str] | None = None
    # What a phone's keyboard hides, in the order to offer it. Each is inserted as it stands.
    signs: Callable[[Field], tuple[str, ...]] = lambda field: ()
    several_lines: bool = False
    verbatim: bool = False  # `read` gets the text as typed, look-alike characters and all
    limit: int = MAX_TYPED
