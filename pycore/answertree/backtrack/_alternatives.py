"""Other states to try, and how different they are from those tried already."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from answertree.backtrack._states import State, compare, fingerprint

# From a state and the states before it, newest first, to others worth trying.
Variation = Callable[[State, Sequence[State]], Iterable[State]]


def adjust_parameter(key: str, steps: Iterable[float] = (1, -1)) -> Variation:
    """Vary a state by adding each step to the number under `key`."""
    offsets = tuple(steps)

    def vary(state: State, history: Sequence[State]) -> Iterable[State]:
        return ({**state, key: state[key] + step} for step in offsets if key in state)

    return vary


def change_strategy(key: str, strategies: Iterable[object]) -> Variation:
    """Vary a state by putting each of `strategies` under `key`."""
    choices = tuple(strategies)

    def vary(state: State, history: Sequence[State]) -> Iterable[State]:
        return ({**state, key: choice} for choice in choices)

    return vary


def earlier_decision(*variations: Variation) -> Variation:
    """Return to each earlier state, newest first: as it was, or varied in the given ways."""

    def vary(state: State, history: Sequence[State]) -> Iterable[State]:
        for index, earlier in enumerate(history):
            if not variations:
                yield dict(earlier)
            for variation in variations:
                yield from variation(earlier, history[index + 1 :])

    return vary


def diversity(a: State, b: State) -> float:
    """Return the mean of the keys' Jaccard distance and the share of common keys that differ.

    >>> diversity({"a": 1, "b": 2}, {"a": 1, "b": 3})
    0.25
    """
    keys = compare(a, b)
    unshared = len(keys.added) + len(keys.removed)
    common = len(a) - len(keys.removed)
    jaccard = unshared / (common + unshared) if unshared else 0.0
    differing = len(keys.changed) / common if common else 0.0
    return (jaccard + differing) / 2


class Alternatives:
    """Offers what its variations make, in their order, and remembers what has failed."""

    def __init__(self, *variations: Variation, min_distance: float = 0.3, window: int = 5) -> None:
        self._variations = variations
        self._min_distance = min_distance
        self._window = window
        self._failed: set[str] = set()

    def mark_failed(self, state: State) -> None:
        self._failed.add(fingerprint(state))

    def has_failed(self, state: State) -> bool:
        return fingerprint(state) in self._failed

    def is_diverse(self, state: State, history: Sequence[State]) -> bool:
        """Say whether `state` is far enough, on average, from the latest states of `history`."""
        distances = [diversity(state, other) for other in islice(history, self._window)]
        # Rounded, so that a mean of exactly the minimum is not lost to floating point.
        return not distances or round(sum(distances) / len(distances), 9) >= self._min_distance

    def offer(
        self, state: State, history: Sequence[State] = (), *, diverse: bool = False
    ) -> Iterator[State]:
        """Yield alternatives to `state` lazily, each once, and none that is marked as failed.

        With `diverse`, yield only those far from the latest states, of which `state` is the first.
        """
        offered = {fingerprint(state)}
        latest = [state, *islice(history, self._window)]
        for variation in self._variations:
            for other in variation(state, history):
                name = fingerprint(other)
                if name in offered or name in self._failed:
                    continue
                offered.add(name)
                if not diverse or self.is_diverse(other, latest):
                    yield other
