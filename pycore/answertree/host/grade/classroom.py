"""Takes a class's files through the child processes, a few at a time."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from answertree.author.needs import modules_needed
from answertree.files import Assignment, BadFile
from answertree.host.engines.native import Failure, Limits, Plan, Pool
from answertree.host.grade.marker import PROVISIONAL, Job, Marker
from answertree.messages.catalogue import english
from answertree.teaching.grading.arrivals import Arrival
from answertree.teaching.grading.marking import Ending, Outcome
from answertree.teaching.grading.outcomes import STOPPED, miss_of, notes_on, read_outcome
from answertree.teaching.grading.papers import Paper, Ungradable, read_paper
from answertree.teaching.grading.records import Marked, Miss, Note, Rejection, clip
from answertree.teaching.source import Source

# A rehearsal runs on one core while the others wait, so a small class is better off with few.
_MOST_REHEARSALS, _FILES_TO_A_REHEARSAL = 6, 100
_OUTPUT_TO_A_PROBLEM = 8_000_000
_READ_AHEAD_BYTES = 4_000_000


def plan_for(assignment: Assignment, *, files: int, feedback: bool) -> Plan:
    marker = Marker(assignment.problems, feedback)
    modules = modules_needed(s for p in assignment.problems for s in (p.script, p.grading))
    seeds = range(1, 1 + min(_MOST_REHEARSALS, 1 + files // _FILES_TO_A_REHEARSAL))
    count = len(assignment.problems)
    return Plan(
        marker.mark,
        Limits(assignment.time_limit, output=count * _OUTPUT_TO_A_PROBLEM, reports=2 * count),
        preload=sorted(modules),
        warm_up=[partial(marker.rehearse, n, seeds) for n in range(count)],
    )


@dataclass(slots=True)
class _InHand:
    file: str
    modified: float
    paper: Paper
    outcomes: dict[int, Outcome] = field(default_factory=dict)


@dataclass(slots=True)
class Classroom:
    source: Source
    keepers: Sequence[Callable[[Marked, Sequence[Outcome]], None]]  # pages that want the details
    on_file: Callable[[], None]
    marked: list[Marked] = field(default_factory=list)
    rejected: list[Rejection] = field(default_factory=list)
    _in_hand: dict[int, _InHand] = field(default_factory=dict)
    _misses: dict[Miss, Miss] = field(default_factory=dict)  # so that equal ones are stored once

    def grade(self, found: Iterable[Arrival | Rejection], pool: Pool[Job]) -> None:
        for (number, tasks), result in pool.map(_read_ahead(self._jobs(found), pool)):
            in_hand = self._in_hand[number]
            outcomes = _outcomes(result)
            in_hand.outcomes.update(zip((task.problem for task in tasks), outcomes, strict=False))
            if rest := tasks[len(outcomes) :]:
                pool.add(Job(number, rest))
            else:
                self._finish(number, self._in_hand.pop(number))

    def _jobs(self, found: Iterable[Arrival | Rejection]) -> Iterator[Job]:
        for number, arrival in enumerate(found):
            paper = arrival if isinstance(arrival, Rejection) else self._read(arrival)
            if isinstance(paper, Rejection):
                self.rejected.append(paper)
                self.on_file()
            elif isinstance(arrival, Arrival):
                self._in_hand[number] = _InHand(arrival.file, arrival.modified, paper)
                yield Job(number, paper.tasks)

    def _read(self, arrival: Arrival) -> Paper | Rejection:
        try:
            return read_paper(arrival.data, self.source.assignment, anonymous=self.source.anonymous)
        except BadFile as error:
            return Rejection(arrival.file, english(error.message))
        except Ungradable as error:
            return Rejection(arrival.file, str(error), assignment=error.assignment)
        except Exception as error:  # a fault of ours must not cost the others their grades
            return Rejection(arrival.file, f"It could not be read: {clip(repr(error))}.")

    def _finish(self, number: int, in_hand: _InHand) -> None:
        problems = range(len(self.source.assignment.problems))
        outcomes = [in_hand.outcomes.get(index, Outcome(Ending.ABSENT)) for index in problems]
        misses = [miss_of(outcome) for outcome in outcomes]
        notices = (Note(english(notice), flag=True) for notice in in_hand.paper.notices)
        work = Marked(
            number,
            in_hand.file,
            in_hand.modified,
            in_hand.paper.claim,
            tuple(outcome.score for outcome in outcomes),
            tuple(miss and self._misses.setdefault(miss, miss) for miss in misses),
            (*in_hand.paper.notes, *notices, *notes_on(outcomes)),
        )
        self.marked.append(work)
        for keep in self.keepers:
            keep(work, outcomes)
        self.on_file()


def _read_ahead(jobs: Iterator[Job], pool: Pool[Job]) -> Iterator[Job]:
    """Use the time that the pool takes to warm up, and a bounded amount of memory."""
    ahead: deque[Job] = deque()
    room = _READ_AHEAD_BYTES
    while pool.warming and room > 0 and (job := next(jobs, None)):
        ahead.append(job)
        room -= sum(1000 + sum(map(len, task.answers)) for task in job.tasks)
    while ahead:
        yield ahead.popleft()
    yield from jobs


def _outcomes(result: Any | Failure) -> list[Outcome]:
    """Return at least one outcome, whatever a child has said."""
    if isinstance(result, Failure):
        final = (each for each in result.reports if not isinstance(each, dict))
        return [*map(read_outcome, final), _interrupted(result)]
    return [*map(read_outcome, result if isinstance(result, list) and result else [None])]


def _interrupted(failure: Failure) -> Outcome:
    verdict = Ending(failure.cause)
    if failure.reports and isinstance(last := failure.reports[-1], dict):
        scored = read_outcome(last.get(PROVISIONAL))
        return scored._replace(error=scored.error or f"the student's script {STOPPED[verdict]}")
    return Outcome(verdict, error=failure.detail.strip().rpartition("\n")[2])
