"""The loop: snapshot, attempt, validate, detect a dead end, restore, vary, spend."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from answertree.backtrack._alternatives import Alternatives
from answertree.backtrack._budget import Budget
from answertree.backtrack._dead_ends import (
    DEFAULT_THRESHOLDS,
    DeadEnd,
    Outcome,
    Predicate,
    Thresholds,
    detect_dead_end,
)
from answertree.backtrack._snapshots import Snapshot, SnapshotStack, capture
from answertree.backtrack._states import State

Validator = Callable[[Any], object]  # gives a truth value, or a pair of one and a reason

# Snapshots searched for a diverse way out of a dead end, before a near one will do.
_LOOK_BACK = 5


class Stop(StrEnum):
    SUCCEEDED = "succeeded"
    TOO_MANY_BACKTRACKS = "too many backtracks"
    BUDGET_EXHAUSTED = "budget exhausted"
    NO_ALTERNATIVES = "no alternatives"


@dataclass(frozen=True, slots=True)
class Backtrack:
    """One step back, as `on_backtrack` is told of it."""

    number: int  # counted from 1
    snapshot: Snapshot  # taken before the attempt that failed
    outcome: Outcome
    dead_end: DeadEnd
    next_state: State


@dataclass(frozen=True, slots=True)
class Result:
    """The attempt that succeeded, or else the best one."""

    stop: Stop
    value: Any  # None if every attempt raised
    state: State  # as that attempt left it
    backtracks: int
    history: tuple[Outcome, ...]  # newest first

    @property
    def succeeded(self) -> bool:
        return self.stop is Stop.SUCCEEDED


def execute_with_backtracking(
    attempt: Callable[[dict[str, Any]], Any],
    *,
    validator: Validator | None = None,
    max_backtracks: int = 3,
    on_backtrack: Callable[[Backtrack], object] | None = None,
    state: State | None = None,
    alternatives: Alternatives | None = None,
    budget: Budget | None = None,
    score: Callable[[Any], float] | None = None,
    thresholds: Thresholds = DEFAULT_THRESHOLDS,
    dead_end: Predicate | None = None,
    clock: Callable[[], float] = lambda: 0.0,
) -> Result:
    """Call `attempt` on a copy of `state`, and go back and vary the state until it succeeds.

    An attempt returns a value or an `Outcome`, and fails by raising, by saying so in its outcome,
    or by the validator's word. Without `alternatives`, the restored state is tried again.
    Failed attempts are ranked by `score` of their value, or else by their confidence.
    """
    if max_backtracks < 0:
        raise ValueError(f"max_backtracks must be 0 or more, not {max_backtracks}")
    budget = Budget(max_backtracks + 1) if budget is None else budget
    current: State = state or {}
    stack = SnapshotStack()
    history: deque[Outcome] = deque()
    best: tuple[Any, State] = (None, dict(current))
    best_rank: float | None = None

    def result(stop: Stop) -> Result:
        return Result(stop, *best, backtracks=max(0, len(stack) - 1), history=tuple(history))

    while budget.spend(critical=True):
        snapshot = capture(current, time=clock(), id=f"attempt-{len(stack) + 1}")
        stack.push(snapshot)
        working = snapshot.restore()
        outcome, returned = _try(attempt, working, validator)
        verdict = detect_dead_end(outcome, history, thresholds=thresholds, custom=dead_end)
        history.appendleft(outcome)
        if outcome.failure is None:
            best = (outcome.value, working)
            return result(Stop.SUCCEEDED)
        if returned:
            rank = score(outcome.value) if score else _confidence(outcome, thresholds)
            if best_rank is None or rank > best_rank:
                best, best_rank = (outcome.value, working), rank
        if alternatives is not None:
            alternatives.mark_failed(snapshot.state)
        if len(stack) > max_backtracks:
            return result(Stop.TOO_MANY_BACKTRACKS)
        if budget.exhausted:
            break
        following = _next_state(stack, alternatives, leave=bool(verdict))
        if following is None:
            return result(Stop.NO_ALTERNATIVES)
        current = following
        if on_backtrack is not None:
            on_backtrack(Backtrack(len(stack), snapshot, outcome, verdict, current))
    return result(Stop.BUDGET_EXHAUSTED)


def _try(
    attempt: Callable[[dict[str, Any]], Any], state: dict[str, Any], validator: Validator | None
) -> tuple[Outcome, bool]:
    """Return the validated outcome, and whether the attempt returned at all."""
    try:
        value = attempt(state)
    except Exception as error:
        return Outcome(failure=f"{type(error).__name__}: {error}"), False
    outcome = value if isinstance(value, Outcome) else Outcome(value)
    if outcome.failure is None and outcome.violates_constraint:
        outcome = replace(outcome, failure="constraint violated")
    if outcome.failure is None and validator is not None:
        verdict = validator(outcome.value)
        valid, reason = verdict if isinstance(verdict, tuple) else (verdict, None)
        if not valid:
            outcome = replace(outcome, failure=str(reason or "not valid"))
    return outcome, True


def _confidence(outcome: Outcome, thresholds: Thresholds) -> float:
    return thresholds.default_confidence if outcome.confidence is None else outcome.confidence


def _next_state(
    stack: SnapshotStack, alternatives: Alternatives | None, *, leave: bool
) -> State | None:
    """Vary the newest state that still has an alternative. To leave a dead end, go far."""
    if alternatives is None:
        return stack.peek().restore()
    states = [snapshot.state for snapshot in stack]
    nearest = None
    for index, snapshot in enumerate(stack):
        for other in alternatives.offer(snapshot.restore(), states[index + 1 :]):
            if not leave or alternatives.is_diverse(other, states):
                return other
            nearest = other if nearest is None else nearest
        if nearest is not None and index + 1 >= _LOOK_BACK:
            break
    return nearest
