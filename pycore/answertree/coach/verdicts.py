"""What a run told the student about each of their answers."""

from dataclasses import dataclass
from enum import Enum, auto

from answertree.problem import Run, Status

Path = tuple[str, ...]

# Every other sentence of ours is about how an answer was written, not about what it says.
_ABOUT_CONTENT = {"problem.wrong", "problem.divides_by_zero", "problem.unusable"}


class Mark(Enum):
    ACCEPTED = auto()  # the script went on to its next question, or to full marks
    SHORT = auto()  # it reached its end with less than full marks
    REFUSED = auto()
    SLIP = auto()  # it could not read the answer, which is not the same as a wrong one


@dataclass(frozen=True, slots=True)
class Judgement:
    value: str
    mark: Mark
    score: float = 0.0  # of the whole problem; means nothing for an accepted answer
    failure: str = ""  # equal for refusals of one kind

    def is_worse_than(self, earlier: "Judgement") -> bool:
        """Say whether this answer brings in an error, or makes that of `earlier` worse."""
        if self.mark not in (Mark.REFUSED, Mark.SHORT):
            return False
        return earlier.mark is Mark.ACCEPTED or self.score < earlier.score


def verdicts(path: Path, run: Run) -> tuple[Judgement, ...]:
    """Return a verdict for each answer of `path` that the script judged."""
    asked = path[: len(run.prompts)]
    accepted = tuple(Judgement(value, Mark.ACCEPTED) for value in asked)
    if not asked or run.status in (Status.WAITING, Status.CORRECT):
        return accepted
    if run.status is Status.ERROR:  # the author's fault says nothing about the last answer
        return accepted[:-1]
    return (*accepted[:-1], Judgement(asked[-1], _mark(run), run.score, _kind_of_failure(run)))


def _mark(run: Run) -> Mark:
    if run.notice and run.notice.key not in _ABOUT_CONTENT:
        return Mark.SLIP
    return Mark.REFUSED if run.line else Mark.SHORT


def _kind_of_failure(run: Run) -> str:
    # A message often quotes the answer, so only its words count.
    words = "".join(filter(str.isalpha, run.message.text))
    return f"{run.line}:{run.notice.key if run.notice else words}"
