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
class Prompt:
    """One `input()` call."""

    field: Field
    line: int
    context: str  # the calling line's text
    question: Output  # all that was printed since the call before, and the call's own prompt
    digest: str  # of the question, to tell later whether it is still the same one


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
