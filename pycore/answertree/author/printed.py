"""The blanks that a run has turned into text, so that `ask_all` can find them in it again."""

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from answertree.problem import Running, current
from answertree.problem.blanks import stand_in

if TYPE_CHECKING:
    from answertree.author.blank_base import Blank

_by_run: "WeakKeyDictionary[Running, list[Blank]]" = WeakKeyDictionary()
_without_runner: "list[Blank]" = []


def printed_blanks() -> "dict[int, Blank]":
    """Return each by its serial."""
    return dict(enumerate(_listed(), 1))


def stand_in_for(blank: "Blank") -> str:
    listed = _listed()
    if blank not in listed:
        listed.append(blank)
    return stand_in(listed.index(blank) + 1)


def _listed() -> "list[Blank]":
    running = current()
    return _by_run.setdefault(running, []) if running else _without_runner
