"""Which answers a run judged, and how. The page, the coach and the grader all ask here."""

from enum import Enum, auto

from answertree.problem.results import Run, Status

# Every other sentence of ours is about how an answer was written, not about what it says.
_ABOUT_CONTENT = {"problem.wrong", "problem.divides_by_zero", "problem.unusable", "blanks.required"}


class Mark(Enum):
    ACCEPTED = auto()  # the script went on, to its next question or its end, and took nothing off
    PARTIAL = auto()  # it went on, and took marks off
    MISSED = auto()  # it went on, though the answer earned nothing
    REFUSED = auto()
    SLIP = auto()  # it could not read the answer, which is not the same as a wrong one

    @property
    def goes_on(self) -> bool:
        return self not in (Mark.REFUSED, Mark.SLIP)


def judged(run: Run, given: int) -> tuple[Mark, ...]:
    """Return a mark for each of the `given` answers that the script judged, from the first."""
    marks = [_in_passing(run, index) for index in range(min(given, len(run.prompts)))]
    if marks and len(marks) == len(run.prompts):  # the run ended on the last of them
        if run.status is Status.ERROR:  # the author's fault says nothing about it
            marks.pop()
        elif run.status is Status.WRONG and run.line:  # with no line, it ran to its end
            is_slip = run.notice and run.notice.key not in _ABOUT_CONTENT
            marks[-1] = Mark.SLIP if is_slip else Mark.REFUSED
    return tuple(marks)


def _in_passing(run: Run, index: int) -> Mark:
    marks = run.marks_of(index)
    if not marks.lost and marks.share in (1, None):  # a group may be worth nothing
        return Mark.ACCEPTED
    return Mark.MISSED if marks.share == 0 or marks.lost >= 1 else Mark.PARTIAL
