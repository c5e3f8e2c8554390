"""What marking one problem finds: tuples of plain values, which cross from a worker as JSON."""

from enum import StrEnum
from typing import Annotated, Any, NamedTuple

from answertree.messages import MessageJson
from answertree.teaching.wire import from_json

Share = Annotated[float, lambda share: 0 <= share <= 1]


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
    score: Share | None = None  # None if it was not judged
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

    amount: Share  # of the problem
    part: int  # from 1; 0 if the problem stopped before its first question
    blank: int  # from 1; 0 for the part as a whole
    kind: str  # the same for all who went wrong in the same way, on any variant
    answer: str = ""
    reason: str = ""  # the script's
    notice: MessageJson | None = None  # ours, where the script gave none


class Outcome(NamedTuple):
    verdict: Ending
    score: Share = 0.0
    part: int = 0  # where the run ended, from 1, unless it was right
    losses: tuple[Loss, ...] = ()  # they add up to what the score lacks
    reason: str = ""
    notice: MessageJson | None = None
    error: str = ""  # for the teacher, when a script failed or was stopped
    changed: int = 0  # the first part whose question is not the one that the student saw
    parts: tuple[Part, ...] = ()  # these two only where a person will read them
    closing: str = ""


def read_outcome(source: Any) -> Outcome:
    """Read an `Outcome` back from JSON. One that a run has forged or spoilt scores nothing."""
    try:
        outcome: Outcome = from_json(Outcome, source)
    except ValueError:
        return Outcome(Ending.CRASH, error="its result could not be read")
    return outcome
