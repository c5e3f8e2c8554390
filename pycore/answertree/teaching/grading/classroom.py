"""Takes a class's files through the workers, a few at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from answertree.teaching.grading.arrivals import Arrival
from answertree.teaching.grading.errands import PROVISIONAL, MarkPaper, Rehearse
from answertree.teaching.grading.outcomes import STOPPED, completed, marked
from answertree.teaching.grading.papers import Paper, Task, read_paper, rejection_for
from answertree.teaching.grading.records import Marked, Rejection
from answertree.teaching.grading.results import Ending, Outcome, read_outcome
from answertree.teaching.jobs import MEGABYTE, Failure, Job, Limits, Rounds, Setup, request_for
from answertree.teaching.placing import Placement
from answertree.teaching.source import Source

# Every worker rehearses before it marks, so a small class is better off with few.
_MOST_REHEARSALS, _FILES_TO_A_REHEARSAL = 4, 200
_OUTPUT_TO_A_PROBLEM = 8_000_000
_STACK = 3 * MEGABYTE  # ample, since a student's browser may have had more than Chromium


@dataclass(slots=True)
class _InHand:
    number: int
    file: str
    modified: float
    paper: Paper
    outcomes: dict[int, Outcome] = field(default_factory=dict)


@dataclass(slots=True)
class Classroom:
    source: Source
    keepers: Sequence[Callable[[Marked, Sequence[Outcome]], None]]  # pages that want the details
    on_file: Callable[[], None]
    feedback: bool = False  # keep each question and answer in the outcomes
    marked: list[Marked] = field(default_factory=list)
    rejected: list[Rejection] = field(default_factory=list)

    def grade(
        self, found: Iterable[Arrival | Rejection], placement: Placement, *, files: int
    ) -> Rounds[None]:
        """`files` is about how many there are."""
        count = len(placement.problems)
        limits = Limits(
            self.source.assignment.time_limit,
            output=count * _OUTPUT_TO_A_PROBLEM,
            reports=2 * count,
            stack=_STACK,
        )
        seeds = tuple(range(1, 1 + min(_MOST_REHEARSALS, 1 + files // _FILES_TO_A_REHEARSAL)))
        setups = placement.setups(limits, rehearsal=lambda n: Rehearse(n, seeds, self.feedback))
        yield self._jobs(found, setups)

    def _jobs(
        self, found: Iterable[Arrival | Rejection], setups: Mapping[int, Setup]
    ) -> Iterator[Job]:
        for number, arrival in enumerate(found):
            paper = arrival if isinstance(arrival, Rejection) else self._read(arrival)
            if isinstance(paper, Rejection):
                self.rejected.append(paper)
                self.on_file()
            elif isinstance(arrival, Arrival):
                in_hand = _InHand(number, arrival.file, arrival.modified, paper)
                for setup in dict.fromkeys(setups[task.problem] for task in paper.tasks):
                    tasks = tuple(task for task in paper.tasks if setups[task.problem] is setup)
                    yield self._job(in_hand, tasks, setup)

    def _job(self, in_hand: _InHand, tasks: tuple[Task, ...], setup: Setup) -> Job:
        def then(result: Any | Failure) -> list[Job]:
            outcomes = _outcomes(result)
            in_hand.outcomes.update(zip((task.problem for task in tasks), outcomes, strict=False))
            if rest := tasks[len(outcomes) :]:
                return [self._job(in_hand, rest, setup)]
            if len(in_hand.outcomes) == len(in_hand.paper.tasks):
                self._finish(in_hand)
            return []

        return Job(setup, request_for(MarkPaper(tasks, self.feedback)), then)

    def _read(self, arrival: Arrival) -> Paper | Rejection:
        try:
            return read_paper(arrival.data, self.source.assignment, anonymous=self.source.anonymous)
        except Exception as error:  # a fault of ours must not cost the others their grades
            return rejection_for(arrival.file, error)

    def _finish(self, in_hand: _InHand) -> None:
        paper, assignment = in_hand.paper, self.source.assignment
        outcomes = completed(paper, assignment, in_hand.outcomes)
        work = marked(in_hand.number, in_hand.file, in_hand.modified, paper, assignment, outcomes)
        self.marked.append(work)
        for keep in self.keepers:
            keep(work, outcomes)
        self.on_file()


def _outcomes(result: Any | Failure) -> list[Outcome]:
    """Return at least one outcome, whatever a worker has said."""
    if isinstance(result, Failure):
        final = (each for each in result.reports if not isinstance(each, dict))
        return [*map(read_outcome, final), _interrupted(result)]
    return [*map(read_outcome, result if isinstance(result, list) and result else [None])]


def _interrupted(failure: Failure) -> Outcome:
    verdict = Ending(failure.cause)
    if failure.reports and isinstance(last := failure.reports[-1], dict):
        scored = read_outcome(last.get(PROVISIONAL))
        return scored._replace(error=scored.error or f"the student's script {STOPPED[verdict]}")
    return Outcome(verdict, error=failure.last_words)
