"""What marking one problem finds: tuples of plain values, which cross from a worker as JSON."""

from enum import StrEnum
from functools import cache
from types import NoneType
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

from answertree.messages import MessageJson


class Ending(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    UNFINISHED = "unfinished"
    BROKEN = "broken"  # the script's fault
    ABSENT = "absent"  # not in the file
    BY_HAND = "by_hand"  # no script judges it
    # The run was stopped:
    TIME = "time"
    MEMORY = "memory"
    OUTPUT = "output"
    CRASH = "crash"


class Blank(NamedTuple):
    label: str
    answer: str  # HTML
    score: float | None = None  # None if it was not judged
    reason: str = ""
    notice: MessageJson | None = None
    figure: str = ""  # its plot, with the student's points


class Part(NamedTuple):
    question: str  # HTML, which like all of it here is not yet sanitised
    answer: str  # as it stood in the field
    tex: str = ""  # the answer as mathematics, where the field reads it so
    checkbox: bool = False
    text: str = ""  # the question as printed
    blanks: tuple[Blank, ...] = ()
    reasons: tuple[str, ...] = ()  # what the script said of this answer before it went on
    judged: bool = False  # the script got as far as this answer


class Loss(NamedTuple):
    """Marks lost in one place, for one reason."""

    amount: float  # of the problem
    part: int  # from 1; 0 if the problem stopped before its first question
    blank: int  # from 1; 0 for the part as a whole
    kind: str  # the same for all who went wrong in the same way, on any variant
    answer: str = ""
    reason: str = ""  # the script's
    notice: MessageJson | None = None  # ours, where the script gave none


class Outcome(NamedTuple):
    verdict: Ending
    score: float = 0.0
    part: int = 0  # where the run ended, from 1, unless it was right
    losses: tuple[Loss, ...] = ()  # they add up to what the score lacks
    reason: str = ""
    notice: MessageJson | None = None
    error: str = ""  # for the teacher, when a script failed or was stopped
    changed: int = 0  # the first part whose question is not the one that the student saw
    parts: tuple[Part, ...] = ()  # these two only where a person will read them
    closing: str = ""


def read_outcome(source: Any) -> Outcome:
    """Read an `Outcome` back from JSON. It comes from where an answer ran, so trust none of it."""
    try:
        outcome: Outcome = _checked(Outcome, source)
    except ValueError:
        return Outcome(Ending.CRASH, error="its result could not be read")
    return outcome


def _checked(kind: Any, value: Any) -> Any:
    if kind in (str, int, bool):
        fits = type(value) is kind
    elif kind is float:  # each is a share of something
        fits = type(value) in (int, float) and 0 <= value <= 1
    elif kind is Ending:
        return Ending(_checked(str, value))
    elif kind is MessageJson:
        fits = isinstance(value, dict) and [*map(type, map(value.get, _NOTICE))] == [str, dict]
    elif NoneType in get_args(kind):
        return None if value is None else _checked(get_args(kind)[0], value)
    elif not isinstance(value, list):
        fits = False
    elif get_origin(kind) is tuple:
        return tuple(_checked(get_args(kind)[0], each) for each in value)
    else:
        return kind(*(_checked(*pair) for pair in zip(_kinds(kind), value, strict=True)))
    if not fits:
        raise ValueError(value)
    return value


_NOTICE = ("key", "params")


@cache
def _kinds(record: type) -> list[Any]:
    return [*get_type_hints(record).values()]
