"""What goes into a run, and what comes out."""

from dataclasses import dataclass
from enum import StrEnum

from answertree.fields import Field
from answertree.messages import Message


@dataclass(frozen=True, slots=True)
class Script:
    code: str
    name: str = "problem.py"
    guarded: bool = True  # only mathematics may pass from an answer to `sympify` or `eval`
    files: tuple[tuple[str, str], ...] = ()  # the name and text of each that it imports or opens
    marked_later: bool = False  # so a blank that nothing judges is no fault

    def __post_init__(self) -> None:
        # JSON brings them back as lists, and a script must stay hashable.
        object.__setattr__(self, "files", tuple((name, text) for name, text in self.files))


class Status(StrEnum):
    CORRECT = "correct"
    WRONG = "wrong"
    WAITING = "waiting"
    ERROR = "error"  # the author's fault, not the student's


@dataclass(frozen=True, slots=True)
class Output:
    """Something that a script said."""

    text: str = ""  # as printed
    html: str = ""  # not yet sanitised; answers escaped, formulas in `<span data-tex>`


@dataclass(frozen=True, slots=True)
class AskedBlank:
    """One of several blanks in a question."""

    field: Field
    label: str = ""
    words: tuple[str, ...] = ()  # taken in place of a value
    weight: float = 1.0
    right: str = ""  # as a student would type it, if it is known
    options: tuple[str, ...] = ()  # HTML for each name among the field's parameters
    figure: str = ""  # the SVG on which points are placed
    snap: tuple[float, ...] = ()  # the grid that a tap goes to, along x and y


@dataclass(frozen=True, slots=True)
class Prompt:
    """One `input()` call, or one group of blanks."""

    field: Field
    line: int
    context: str  # the calling line's text
    question: Output  # all that was printed since the call before, and the call's own prompt
    digest: str  # of the question, to tell later whether it is still the same one
    blanks: tuple[AskedBlank, ...] = ()


@dataclass(frozen=True, slots=True)
class MarkedBlank:
    text: str
    slip: Message | None  # why the text cannot be read; it then scores as if empty
    score: float | None  # None if it is to be marked later
    message: Output  # the author's
    notice: Message | None  # ours, such as "right, but not factored"
    label: str
    right: str
    weight: float
    shown: Output  # the text, ready to be drawn
    right_shown: Output
    by_script: bool = False  # so its score may depend on the other blanks


@dataclass(frozen=True, slots=True)
class Marks:
    """What followed from one answer, before the next question. Both sums are of the problem."""

    earned: float = 0.0  # added to the score that is kept
    lost: float = 0.0
    messages: tuple[Output, ...] = ()  # the reasons for what was lost; printed too, as text only
    blanks: tuple[MarkedBlank, ...] = ()
    worth: float = 0.0  # of the group of blanks, if it is one

    def __add__(self, more: "Marks") -> "Marks":
        return Marks(
            max(round(self.earned + more.earned, 12), 0.0),
            round(self.lost + more.lost, 12),
            self.messages + more.messages,
            self.blanks + more.blanks,
            self.worth + more.worth,
        )

    @property
    def lost_in_blanks(self) -> float:
        missed = sum(
            each.weight * (1 - each.score) for each in self.blanks if each.score is not None
        )
        return missed and self.worth * missed / sum(each.weight for each in self.blanks)

    @property
    def share(self) -> float | None:
        """How much of a group is right, by weight; None unless it has been judged."""
        if not self.blanks or any(blank.score is None for blank in self.blanks):
            return None
        earned = sum(blank.weight * (blank.score or 0) for blank in self.blanks)
        return round(earned / sum(blank.weight for blank in self.blanks), 12)


@dataclass(frozen=True, slots=True)
class Case:
    """An author's claim that these answers earn this score."""

    answers: tuple[str, ...]
    score: float = 1.0


@dataclass(frozen=True, slots=True)
class Run:
    status: Status
    score: float  # 0 while waiting: unfinished work is scored by a run with `finish=True`
    prompts: tuple[Prompt, ...] = ()  # while waiting, the last one has no answer
    closing: Output = Output()  # printed after the last answer
    message: Output = Output()  # the script's own reason for refusing an answer
    notice: Message | None = None  # our sentence, where the script gave none fit for a student
    line: int = 0  # the failing top-level line
    traceback: str = ""  # for the author, on the script's own line numbers
    cases: tuple[Case, ...] = ()
    marks: tuple[Marks, ...] = ()  # for each prompt

    def marks_of(self, part: int) -> Marks:
        return self.marks[part] if part < len(self.marks) else Marks()
