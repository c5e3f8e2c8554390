"""Beam search: at each depth, only so many states are expanded."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from answertree.backtrack._budget import Budget
from answertree.backtrack._states import State, fingerprint


class Order(StrEnum):
    """Which waiting state is expanded next. Equals go by score, then by age."""

    BEST_FIRST = "best first"
    BREADTH_FIRST = "breadth first"
    DEPTH_FIRST = "depth first"
    RANDOM = "random"


@dataclass(frozen=True, slots=True)
class Found:
    """A goal if the search reached one, or else the best state that it saw."""

    path: tuple[State, ...]  # newest first, back to the start
    score: float
    reached_goal: bool
    tried: int  # states scored, the start apart

    @property
    def state(self) -> State:
        return self.path[0]


@dataclass(frozen=True, slots=True)
class _Branch:
    path: tuple[State, ...]
    score: float


def beam_search(
    start: State,
    expand: Callable[[State], Iterable[State]],
    score: Callable[[State], float],
    *,
    goal: Callable[[State], object] = lambda state: False,
    width: int = 3,
    depth: int = 10,
    order: Order = Order.BEST_FIRST,
    rng: Random | None = None,
    budget: Budget | None = None,
) -> Found:
    """Search up to `depth` steps from `start`. Each new state costs 1 from `budget`.

    >>> double_or_add = lambda state: [{"n": state["n"] * 2}, {"n": state["n"] + 1}]
    >>> beam_search({"n": 1}, double_or_add, lambda state: -abs(state["n"] - 10)).state
    {'n': 10}
    """
    if width < 1 or depth < 0:
        raise ValueError(f"width must be at least 1 and depth at least 0, not {width} and {depth}")
    choose = _chooser(Order(order), rng)
    best = _Branch((start,), score(start))
    if goal(start):
        return Found(best.path, best.score, True, 0)
    waiting = [best] if depth else []
    seen = {fingerprint(start)}
    expanded: Counter[int] = Counter()
    tried = 0
    while waiting:
        parent = waiting.pop(choose(waiting))
        expanded[len(parent.path)] += 1
        for state in expand(parent.path[0]):
            if (name := fingerprint(state)) in seen:
                continue
            if budget is not None and not budget.spend(critical=True):
                return Found(best.path, best.score, False, tried)
            seen.add(name)
            tried += 1
            child = _Branch((state, *parent.path), score(state))
            if goal(state):
                return Found(child.path, child.score, True, tried)
            best = child if child.score > best.score else best
            if len(child.path) <= depth:
                waiting.append(child)
        waiting = _narrow(waiting, expanded, width)
    return Found(best.path, best.score, False, tried)


def _narrow(waiting: list[_Branch], expanded: Counter[int], width: int) -> list[_Branch]:
    """Keep, best first, as many branches at each depth as may still be expanded there."""
    taken = expanded.copy()
    kept = []
    for branch in sorted(waiting, key=lambda branch: -branch.score):
        if taken[len(branch.path)] < width:
            taken[len(branch.path)] += 1
            kept.append(branch)
    return kept


def _chooser(order: Order, rng: Random | None) -> Callable[[list[_Branch]], int]:
    """Return a function from branches, best first, to the index of the one to expand."""
    if order is Order.BEST_FIRST:
        return lambda waiting: 0
    if order is Order.RANDOM:
        if rng is None:
            raise ValueError("a search in random order needs rng, such as random.Random(1)")
        return lambda waiting: rng.randrange(len(waiting))
    pick = min if order is Order.BREADTH_FIRST else max
    return lambda waiting: pick(range(len(waiting)), key=lambda index: len(waiting[index].path))
