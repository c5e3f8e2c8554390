"""What a run told the student about each of their answers, to compare with the next."""

from dataclasses import dataclass

from answertree.problem import Run
from answertree.problem.judging import Mark, judged

Path = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Judgement:
    value: str
    mark: Mark
    score: float = 0.0  # of the whole problem, as the page showed it
    lost: float = 0.0  # what the script took off for this answer, and went on
    failure: str = ""  # equal for refusals of one kind

    def is_worse_than(self, earlier: "Judgement") -> bool:
        """Say whether this answer brings in an error, or makes that of `earlier` worse."""
        if self.mark in (Mark.ACCEPTED, Mark.SLIP):
            return False
        if earlier.mark is Mark.ACCEPTED:
            return True
        # A new branch scores less until its later parts are answered, which is no error.
        exploring = self.mark.goes_on and earlier.mark.goes_on and self.lost <= earlier.lost
        return self.score < earlier.score and not exploring


def verdicts(path: Path, run: Run, score: float) -> tuple[Judgement, ...]:
    """Return a verdict for each answer of `path` that the script judged."""
    failure = _kind_of_failure(run)
    return tuple(
        Judgement(path[at], mark, score, run.marks_of(at).lost, "" if mark.goes_on else failure)
        for at, mark in enumerate(judged(run, len(path)))
    )


def _kind_of_failure(run: Run) -> str:
    # A message often quotes the answer, so only its words count.
    words = "".join(filter(str.isalpha, run.message.text))
    return f"{run.line}:{run.notice.key if run.notice else words}"
