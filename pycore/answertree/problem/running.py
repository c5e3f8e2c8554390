"""One run in progress: what it has printed, asked and been told."""

import hashlib
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import FrameType
from typing import NoReturn

from answertree.fields import Field, read_stored
from answertree.messages import Message, say
from answertree.problem.comments import clamp
from answertree.problem.echo import Echoes
from answertree.problem.markup import to_html
from answertree.problem.masks import as_verbatim, without_masks
from answertree.problem.program import FILENAME, Program
from answertree.problem.results import Case, Output, Prompt, Run, Status

MAX_PROMPTS = 200
MAX_BLANKS = 100
MAX_OUTPUT = 1_000_000  # characters; room for a few inline pictures
_SHOWN_OF_A_FLOOD = 2_000


class Stop(BaseException):
    """Unwinds the script. The result is already settled, so catching this changes nothing."""


class Running:
    def __init__(
        self,
        program: Program,
        seed: int,
        answers: Sequence[str],
        *,
        finish: bool,
        html: bool,
        guarded: bool,
    ) -> None:
        self.program = program
        self.seed = seed
        self.guarded = guarded
        self.given: list[str] = []  # the answers that the script has received
        self.prompts: list[Prompt] = []
        self.echoes = Echoes(program)
        self.awarded = 0.0
        self.final_score = 1.0
        self.settled: Run | None = None
        self._answers = answers
        self._finish = finish
        self._html = html
        self._cases: list[Case] = []
        self._printed: list[str] = []  # since the last prompt
        self._masked: list[str] = []  # the same, with the student's characters masked
        self._room = MAX_OUTPUT

    def ask(self, field: Field, prompt: str = "") -> str:
        """Return the next answer as `field` reads it, or stop the run if there is none."""
        self.write(prompt)
        index = len(self.prompts)
        if index >= MAX_PROMPTS:
            self._stop(Status.ERROR, say("problem.too_many_questions", limit=MAX_PROMPTS))
        if index >= len(self._answers) + MAX_BLANKS:
            self._stop(Status.WRONG, say("problem.unfinished"))
        line = calling_line()
        question = self._take_output()
        context = self.program.line(line)
        self.prompts.append(Prompt(field, line, context, question, digest(question.text)))
        if index < len(self._answers):
            value = read_stored(field, self._answers[index])
        elif self._finish:
            value = ""
        else:
            self._stop(Status.WAITING)
        self.given.append(value)
        self.echoes.add(value)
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

    def write(self, text: str, *, verbatim: bool = False) -> None:
        self.checkpoint()
        self._room -= len(text)
        if self._room < 0:
            start = ("".join(self._printed) + text[:_SHOWN_OF_A_FLOOD])[:_SHOWN_OF_A_FLOOD]
            self._printed, self._masked = [start], [as_verbatim(without_masks(start))]
            self._stop(Status.ERROR, say("problem.too_much_output"))
        self._printed.append(text)
        if not self._html:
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
        return Output(message, to_html(self.echoes.mask(without_masks(message), line)))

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
        )

    def _stop(self, status: Status, notice: Message | None = None) -> NoReturn:
        lines = [frame.f_lineno for frame in script_frames()] if notice else []
        self.settled = self.result(status, notice=notice, line=lines[-1] if lines else 0)
        raise Stop

    def _take_output(self) -> Output:
        output = Output("".join(self._printed), to_html("".join(self._masked)))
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
