"""Child processes that see a job through, though some of its runs hang or kill them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, Self, TypeVar

from answertree.author.needs import modules_needed
from answertree.files import Assignment, Problem
from answertree.host.check.jobs import Examine, Job, Stop, work
from answertree.host.engines.native import Cause, Failure, Limits, Plan, Pool
from answertree.teaching.checking.findings import Role, script_of
from answertree.teaching.checking.variant import Effort

J = TypeVar("J", bound=Job)

_STATED_ONLY = Effort(budget=0).careful()
_MOST_STOPS = 3  # for one job; each has cost the whole time limit
_WARM_UP = Effort(budget=10)


def modules_of(problem: Problem) -> set[str]:
    return modules_needed(script_of(problem, role) for role in Role)


class Crew:
    def __init__(
        self,
        assignment: Assignment,
        *,
        hash_seed: int = 0,
        workers: int | None = None,
        warm_up_seed: int | None = None,
        preload: set[str] | None = None,  # by default, all that the scripts import
    ) -> None:
        problems = assignment.problems
        # By problem: hangs on answers that a careful effort would not try, and all the others.
        self.hung_probes: Counter[int] = Counter()
        self.hangs: Counter[int] = Counter()
        self._seconds = assignment.time_limit
        do = partial(work, problems)
        # Much is imported and compiled on first use, which each child would otherwise repeat.
        warm_up = [
            partial(do, Examine(index, (warm_up_seed,), _WARM_UP))
            for index in range(len(problems))
            if warm_up_seed is not None
        ]
        if preload is None:
            preload = set().union(*map(modules_of, problems))
        plan = Plan(do, Limits(self._seconds), sorted(preload), warm_up, hash_seed)
        self._pool: Pool[Any] = Pool(plan, workers)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._pool.__exit__(*error)

    def map(self, jobs: Iterable[J]) -> Iterator[tuple[J, Any | Failure]]:
        """Yield each job with its result, as they finish."""
        for job, result in self._pool.map(jobs):
            if not isinstance(result, Failure):
                yield job, job.read(result)
            elif again := self._instead(job, result):
                for other in again:
                    self._pool.add(other)
            else:
                yield job, result

    def _instead(self, job: Job, failure: Failure) -> list[Job]:
        """Return the jobs to do in place of one that failed, knowing what ended it."""
        running = failure.reports[-1] if failure.reports else None
        if len(job.stops) >= _MOST_STOPS or (not running and failure.cause is Cause.CRASH):
            return []
        stop = None
        if running:
            role, seed, answers = running
            stop = Stop(Role(role), seed, tuple(answers), self._how(failure))
            job = replace(job, stops=(*job.stops, stop))
        if not isinstance(job, Examine):
            return [job] if stop else []
        effort = job.effort
        if not stop or stop.answers:  # ours to avoid: a probe, a candidate, or making one
            effort = effort.careful() if effort.probe else _STATED_ONLY
        if failure.cause is Cause.TIME:
            by_probe = job.effort.probe and not effort.probe
            (self.hung_probes if by_probe else self.hangs)[job.problem] += 1
        if not stop and effort == job.effort:
            return []
        return [
            Examine(job.problem, (seed,), effort, tuple(s for s in job.stops if s.seed == seed))
            for seed in job.seeds
        ]

    def _how(self, failure: Failure) -> str:
        return {
            Cause.TIME: f"runs for more than {self._seconds:g} s",
            Cause.MEMORY: "runs out of memory",
            Cause.OUTPUT: "prints without end",
            Cause.CRASH: "brings Python down",
        }[failure.cause]
