"""Child processes that see a job through, though some of its runs hang or kill them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, Self, TypeVar

from answertree.author.needs import needs_sympy
from answertree.checking.findings import Role, script_of
from answertree.checking.variant import Effort
from answertree.files import Assignment, Problem
from answertree.host.check.jobs import Examine, Job, Stop, work
from answertree.host.isolation import Cause, Failure, Limits, Plan, Pool
from answertree.problem import imports

J = TypeVar("J", bound=Job)

GENTLE = Effort(budget=0, probe=False)  # nothing but what the author stated
_MOST_STOPS = 3  # for one job; each has cost the whole time limit
_WARM_UP = Effort(budget=10)


def modules_of(problem: Problem) -> set[str]:
    scripts = [script for role in Role if (script := script_of(problem, role))]
    named = {module for script in scripts for module in imports(script)}
    return named | ({"sympy"} if any(needs_sympy(script.code) for script in scripts) else set())


class Crew:
    def __init__(
        self,
        assignment: Assignment,
        *,
        hash_seed: int = 0,
        workers: int | None = None,
        warm_up_seed: int | None = None,
    ) -> None:
        problems = assignment.problems
        self.stops: Counter[int] = Counter()  # by problem
        self._seconds = assignment.time_limit
        do = partial(work, problems)
        modules = [modules_of(problem) for problem in problems]
        # sympy does much of its importing on first use, which each child would otherwise repeat.
        warm_up = [
            partial(do, Examine(index, warm_up_seed, _WARM_UP))
            for index, used in enumerate(modules)
            if warm_up_seed is not None and "sympy" in used
        ]
        preload = sorted(set().union(*modules))
        plan = Plan(do, Limits(self._seconds), preload, warm_up, hash_seed)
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
            elif (again := self._again(job, result)) is not None:
                self._pool.add(again)
            else:
                yield job, result

    def _again(self, job: Job, failure: Failure) -> Job | None:
        """Return the job to do instead, knowing what ended this one."""
        running = failure.reports[-1] if failure.reports else None
        if running is None:  # between runs: a variation on some value proved too hard
            if (
                isinstance(job, Examine)
                and job.effort != GENTLE
                and failure.cause is not Cause.CRASH
            ):
                self.stops[job.problem] += 1
                return replace(job, effort=GENTLE)
            return None
        if len(job.stops) >= _MOST_STOPS:
            return None
        role, seed, answers = running
        stop = Stop(Role(role), seed, tuple(answers), self._how(failure))
        self.stops[job.problem] += failure.cause is Cause.TIME
        job = replace(job, stops=(*job.stops, stop))
        return replace(job, effort=GENTLE) if isinstance(job, Examine) and job.stops[1:] else job

    def _how(self, failure: Failure) -> str:
        return {
            Cause.TIME: f"runs for more than {self._seconds:g} s",
            Cause.MEMORY: "runs out of memory",
            Cause.OUTPUT: "prints without end",
            Cause.CRASH: "brings Python down",
        }[failure.cause]
