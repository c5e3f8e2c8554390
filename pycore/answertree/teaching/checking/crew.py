"""Sees an errand through, though some of its runs hang or kill their worker."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

from answertree.teaching.checking.errands import Examine, Replay, Stop, TryFixed
from answertree.teaching.checking.findings import Role
from answertree.teaching.checking.variant import Effort
from answertree.teaching.jobs import Cause, Failure, Job, Limits, request_for
from answertree.teaching.placing import Placement
from answertree.teaching.wire import from_json

E = TypeVar("E", Examine, Replay, TryFixed)

_STATED_ONLY = Effort(budget=0).careful()
_MOST_STOPS = 3  # for one errand; each has cost the whole time limit
_WARM_UP = Effort(budget=10, thorough=False)


class Crew:
    def __init__(
        self,
        placement: Placement,
        seconds: float,
        *,
        only: Iterable[int] | None = None,
        hash_seed: int = 0,
        warm_up_seed: int | None = None,
    ) -> None:
        # By problem: hangs on answers that a careful effort would not try, and all the others.
        self.hung_probes: Counter[int] = Counter()
        self.hangs: Counter[int] = Counter()
        self._seconds = seconds

        # Much is imported and compiled on first use, which each job would otherwise repeat.
        def warm_up(index: int) -> Examine:
            return Examine(index, (warm_up_seed or 0,), _WARM_UP)

        self._setups = placement.setups(
            Limits(seconds),
            only=only,
            rehearsal=None if warm_up_seed is None else warm_up,
            hash_seed=hash_seed,
        )

    def job(self, errand: E, receive: Callable[[E, Any | Failure], object]) -> Job:
        """`receive` gets the result of the errand, or of each one that takes its place."""

        def then(result: Any | Failure) -> list[Job]:
            if not isinstance(result, Failure):
                receive(errand, from_json(errand.RESULT, result))
            elif again := self._instead(errand, result):
                return [self.job(other, receive) for other in again]
            else:
                receive(errand, result)
            return []

        return Job(self._setups[errand.problem], request_for(errand), then)

    def _instead(self, errand: E, failure: Failure) -> list[E]:
        """Return the errands to do in place of one that failed, knowing what ended it."""
        running = failure.reports[-1] if failure.reports else None
        if len(errand.stops) >= _MOST_STOPS or (not running and failure.cause is Cause.CRASH):
            return []
        stop = None
        if running:
            role, seed, answers = running
            stop = Stop(Role(role), seed, tuple(answers), self._how(failure))
            errand = replace(errand, stops=(*errand.stops, stop))
        if not isinstance(errand, Examine):
            return [errand] if stop else []
        effort = errand.effort
        if not stop or stop.answers:  # ours to avoid: a probe, a candidate, or making one
            effort = effort.careful() if effort.probe else _STATED_ONLY
        if failure.cause is Cause.TIME:
            by_probe = errand.effort.probe and not effort.probe
            (self.hung_probes if by_probe else self.hangs)[errand.problem] += 1
        if not stop and effort == errand.effort:
            return []
        stops = errand.stops
        return [
            Examine(errand.problem, (seed,), effort, tuple(s for s in stops if s.seed == seed))
            for seed in errand.seeds
        ]

    def _how(self, failure: Failure) -> str:
        return {
            Cause.TIME: f"runs for more than {self._seconds:g} s",
            Cause.MEMORY: "runs out of memory",
            Cause.OUTPUT: "prints without end",
            Cause.CRASH: f"brings Python down ({failure.last_words})",
        }[failure.cause]
