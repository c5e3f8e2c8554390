"""Runs of one script on one seed. A run is a pure function, so each is made once."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from answertree.problem import Prompt, Run, Script, Status
from answertree.problem.blanks import described
from answertree.teaching.checking.findings import Finding, Role, Trouble, Weight, quote

Answers = tuple[str, ...]


class RunScript(Protocol):
    def __call__(
        self,
        script: Script,
        seed: int,
        answers: Sequence[str],
        *,
        finish: bool = False,
        observe: Callable[[Mapping[str, Any]], None] | None = None,
    ) -> Run: ...


class Stopped(Exception):
    """Raised by a `run` for answers that are known to hang or kill the script. Says how."""


@dataclass(frozen=True, slots=True)
class Trial:
    answers: Answers  # just those that the script took, with blanks for any it was not given
    run: Run
    held: Mapping[str, Any] = field(default_factory=dict)  # the script's variables at the end
    stopped: str = ""

    @property
    def solved(self) -> bool:
        return self.run.status is Status.CORRECT

    @property
    def waiting(self) -> bool:
        return self.run.status is Status.WAITING

    @property
    def progress(self) -> tuple[bool, int, float, int]:
        """Orders trials by how far they got."""
        return self.solved, len(self.run.prompts), self.run.score, self.run.line

    @property
    def failure(self) -> str:
        """Where and how the run failed. Messages echo the answer, so they are left out."""
        lines = re.findall(r", line (\d+)", self.run.traceback)
        notice = self.run.notice.key if self.run.notice else ""
        return f"{self.run.status} {self.run.line} {lines} {notice} {self.stopped}"

    @property
    def reason(self) -> str:
        """Why the run failed, for its author."""
        last_line = self.run.traceback.strip().rpartition("\n")[2]
        text = self.run.message.text.strip() or last_line
        place = f"line {self.run.line}" if self.run.line else ""
        return ": ".join(filter(None, [place, quote(text, 160) if text else ""]))

    @property
    def transcript(self) -> tuple[str, ...]:
        """All that a student would see of the run."""
        run = self.run
        questions = map(_posed, run.prompts)
        return (*questions, run.closing.text, run.message.text, f"{run.status}, {run.score:g}")


def _posed(prompt: Prompt) -> str:
    """Options in another order are still the same question, and another plot is not."""
    text = prompt.question.text
    for position, blank in enumerate(prompt.blanks):
        text = text.replace(described(position, blank), "")
    shown = (each for blank in prompt.blanks for each in (blank.figure, *sorted(blank.options)))
    return "\n".join([text, *prompt.field.parameters, *filter(None, shown)])


class Trials:
    def __init__(self, run: RunScript, script: Script, role: Role, seed: int) -> None:
        self.script, self.role, self.seed = script, role, seed
        self.runs = 0
        self._run = run
        self._made: dict[tuple[Answers, bool], Trial] = {}

    @property
    def made(self) -> list[Trial]:
        return list(self._made.values())

    def knows(self, answers: Answers) -> bool:
        return (answers, False) in self._made

    def play(self, answers: Answers, *, finish: bool = False) -> Trial:
        other = self._made.get((answers, not finish))
        if other and not other.waiting and len(other.answers) <= len(answers):
            self._made[answers, finish] = other  # it asked for no more, so `finish` was idle
        if (answers, finish) not in self._made:
            self._made[answers, finish] = self.play_afresh(answers, finish=finish)
        return self._made[answers, finish]

    def play_afresh(self, answers: Answers, *, finish: bool = False) -> Trial:
        self.runs += 1
        held: dict[str, Any] = {}
        try:
            run = self._run(self.script, self.seed, answers, finish=finish, observe=held.update)
        except Stopped as how:
            return Trial(answers, Run(Status.ERROR, 0), stopped=str(how))
        taken = len(run.prompts) - (run.status is Status.WAITING)
        return Trial((*answers, *[""] * taken)[:taken], run, held)

    def finding(
        self, kind: Trouble, weight: Weight, trial: Trial, message: str, topic: str = ""
    ) -> Finding:
        score = None if trial.waiting or trial.stopped else trial.run.score
        return Finding(kind, weight, self.role, self.seed, trial.answers, message, topic, score)
