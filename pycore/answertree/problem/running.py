"""One run in progress: what it has printed, asked and been told."""

import hashlib
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from types import FrameType
from typing import NoReturn, Protocol

from answertree.fields import Field, group, read_stored
from answertree.messages import Message, say
from answertree.problem.comments import clamp
from answertree.problem.echo import Echoes
from answertree.problem.macros import Macros
from answertree.problem.markup import to_html
from answertree.problem.masks import as_verbatim, without_masks
from answertree.problem.program import FILENAME, Program
from answertree.problem.results import AskedBlank, Case, Marks, Output, Prompt, Run, Script, Status
from answertree.tree import MAX_DEPTH

MAX_MISSING = 100  # answers that a run with `finish` makes up
MAX_OUTPUT = 1_000_000  # characters; room for a few inline pictures
_SHOWN_OF_A_FLOOD = 2_000


class Stop(BaseException):
    """Unwinds the script. The result is already settled, so catching this changes nothing."""


@dataclass(frozen=True, slots=True)
class Halt:
    """Why a run cannot go on past a part."""

    status: Status
    notice: Message
    line: int
    fault: str = ""  # for the author


class OpenPart(Protocol):
    """A part whose marks the script may still change."""

    def settle(self, *, failing: bool) -> Halt | None: ...


class Running:
    def __init__(
        self,
        program: Program,
        script: Script,
        seed: int,
        answers: Sequence[str],
        *,
        finish: bool,
        html: bool,
    ) -> None:
        self.program = program
        self.seed = seed
        self.guarded = script.guarded
        self.marked_later = script.marked_later
        self.open_part: OpenPart | None = None
        self.given: list[str] = []  # the answers that the script has received
        self.cut_numbers: dict[int, str] = {}  # such as `-3,0`, evaluated as a pair; by answer
        self.prompts: list[Prompt] = []
        self.echoes = Echoes(program)
        self.awarded = 0.0
        self.final_score = 1.0
        self.settled: Run | None = None
        self._answers = answers
        self._finish = finish
        self._html = html
        self._cases: list[Case] = []
        self._marks: list[Marks] = []
        self._printed: list[str] = []  # since the last prompt
        self._masked: list[str] = []  # the same, with the student's characters masked
        self._room = MAX_OUTPUT
        self._macros = Macros()

    def ask(self, field: Field, prompt: str = "") -> str:
        """Return the next answer as `field` reads it, or stop the run if there is none."""
        self.close_part()
        self.write(prompt)
        value = self._next_answer(field)
        self.echoes.add(value)
        return value

    def ask_blanks(self, field: Field, question: Output, blanks: tuple[AskedBlank, ...]) -> str:
        """Like `ask`, where `question` is what `unasked` gave, with the blanks in their places."""
        value = self._next_answer(field, question, blanks)
        for text in group.texts(field, value):
            self.echoes.add(text)
        return value

    def unasked(self) -> Output:
        """Return what has been printed since the last question."""
        return Output("".join(self._printed), to_html("".join(self._masked), self._macros))

    def close_part(self) -> None:
        """Settle the open part, if there is one, and stop the run if that holds it back."""
        self.checkpoint()
        if halt := self.settle_part():
            self.settled = self.halted(halt)
            raise Stop

    def settle_part(self, *, failing: bool = False) -> Halt | None:
        part, self.open_part = self.open_part, None
        halt = part.settle(failing=failing) if part else None
        if halt:
            self._take_output()  # it belongs to what comes next, and may give the answer away
        return halt

    def halted(self, halt: Halt) -> Run:
        place = f"Line {halt.line}: {self.program.line(halt.line).strip()}"
        traceback = halt.fault and f"{place}\n{halt.fault}"
        return self.result(
            halt.status, self.awarded, notice=halt.notice, line=halt.line, traceback=traceback
        )

    def note(self, marks: Marks) -> None:
        """Put `marks` down to the latest answer."""
        if self._marks:
            self._marks[-1] += marks

    def lost_in_blanks(self) -> float:
        return sum(marks.lost_in_blanks for marks in self._marks)

    def _next_answer(
        self, field: Field, placed: Output | None = None, blanks: tuple[AskedBlank, ...] = ()
    ) -> str:
        index = len(self.prompts)
        if index >= MAX_DEPTH:
            self._stop(Status.ERROR, say("problem.too_many_questions", limit=MAX_DEPTH))
        if index >= len(self._answers) + MAX_MISSING:
            self._stop(Status.WRONG, say("problem.unfinished"))
        lines = (frame.f_lineno for frame in script_frames())
        line = next((n for n in lines if not self.program.place(n)[0]), 0)  # not in a module
        printed = self._take_output()
        question = placed or printed
        context = self.program.line(line)
        self.prompts.append(Prompt(field, line, context, question, digest(question.text), blanks))
        self._marks.append(Marks())
        if index < len(self._answers):
            value = read_stored(field, self._answers[index])
        elif self._finish:
            value = ""
        else:
            self._stop(Status.WAITING)
        self.given.append(value)
        return value

    def award(self, score: float) -> None:
        """Set the score if the run fails from here on."""
        self.awarded = clamp(score)

    def finish_with(self, score: float) -> None:
        """Set the score on reaching the end."""
        self.final_score = clamp(score)

    def expect(self, case: Case) -> None:
        self._cases.append(case)

    def tagged_field(self) -> Field:
        """Return the field named on the calling line, or failing that on a line that called it."""
        fields = self.program.comments.fields
        lines = (frame.f_lineno for frame in script_frames())
        return next((fields[line] for line in lines if line in fields), Field())

    def write(self, text: str, *, verbatim: bool = False, marked_up: bool = True) -> None:
        self.checkpoint()
        self._room -= len(text)
        if self._room < 0:
            start = ("".join(self._printed) + text[:_SHOWN_OF_A_FLOOD])[:_SHOWN_OF_A_FLOOD]
            self._printed, self._masked = [start], [as_verbatim(without_masks(start))]
            self._stop(Status.ERROR, say("problem.too_much_output"))
        self._printed.append(text)
        if not (self._html and marked_up):
            return
        masked = without_masks(text)
        if verbatim:
            masked = as_verbatim(masked)
        elif self.echoes:
            masked = self.echoes.mask(masked, calling_line())
        self._masked.append(masked)

    def checkpoint(self) -> None:
        if self.settled:
            raise Stop

    def render(self, message: str, line: int) -> Output:
        """Return the message of an exception raised on `line` as it is to be shown."""
        message = message[:MAX_OUTPUT]
        masked = self.echoes.mask(without_masks(message), line)
        return Output(message, to_html(masked, self._macros))

    def result(
        self,
        status: Status,
        score: float = 0.0,
        *,
        message: Output | None = None,
        notice: Message | None = None,
        line: int = 0,
        traceback: str = "",
    ) -> Run:
        return Run(
            status,
            score,
            prompts=tuple(self.prompts),
            closing=self._take_output(),
            message=message or Output(),
            notice=notice,
            line=line,
            traceback=traceback,
            cases=tuple(self._cases),
            marks=tuple(self._marks),
        )

    def _stop(self, status: Status, notice: Message | None = None) -> NoReturn:
        lines = [frame.f_lineno for frame in script_frames()] if notice else []
        self.settled = self.result(status, notice=notice, line=lines[-1] if lines else 0)
        raise Stop

    def _take_output(self) -> Output:
        output = self.unasked()
        self._printed, self._masked = [], []
        return output


def digest(question: str) -> str:
    squeezed = "".join(question.split())
    return hashlib.sha256(squeezed.encode(errors="replace")).hexdigest()[:8]


def script_frames() -> Iterator[FrameType]:
    """Yield the script's own frames on the stack, innermost first."""
    frame: FrameType | None = sys._getframe()
    while frame:
        if frame.f_code.co_filename == FILENAME:
            yield frame
        frame = frame.f_back


def calling_line() -> int:
    return next((frame.f_lineno for frame in script_frames()), 0)


_active: list[Running] = []


def current() -> Running | None:
    """Return the run in progress; None under plain `python problem.py`."""
    return _active[-1] if _active else None


@contextmanager
def activated(running: Running) -> Iterator[None]:
    _active.append(running)
    try:
        yield
    finally:
        _active.pop()
