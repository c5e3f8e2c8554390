"""Tell from a result and those before it whether going on is pointless."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from typing import Any


class Reason(StrEnum):
    REPEATED_FAILURE = "repeated failure"
    CIRCULAR = "circular"
    LOW_CONFIDENCE = "low confidence"
    STALLED = "stalled"
    CONSTRAINT_VIOLATED = "constraint violated"
    CUSTOM = "custom"


@dataclass(frozen=True, slots=True)
class Outcome:
    """What one attempt gave. Values and failures are told apart by `==`."""

    value: Any = None
    failure: str | None = None  # why it failed; None if it did not
    confidence: float | None = None
    violates_constraint: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Thresholds:
    repeats: int = 3  # of one failure, counting the result in hand
    circular_history: int = 3  # with fewer entries, meeting a value again is not yet a circle
    window: int = 5  # how many entries count as the latest
    stalled_values: int = 2
    min_confidence: float = 0.3
    default_confidence: float = 0.7

    def __post_init__(self) -> None:
        if self.repeats < 1 or self.window < 1:
            raise ValueError("repeats and window must each be at least 1")


@dataclass(frozen=True, slots=True)
class DeadEnd:
    """True when there is any reason."""

    reasons: tuple[Reason, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.reasons)

    @property
    def confidence(self) -> float:
        if Reason.CUSTOM in self.reasons:
            return 1.0
        strong = Reason.CIRCULAR in self.reasons or Reason.CONSTRAINT_VIOLATED in self.reasons
        return min(100, 25 * len(self.reasons) + 20 * strong) / 100


DEFAULT_THRESHOLDS = Thresholds()
Predicate = Callable[[Outcome, Sequence[Outcome]], object]


def detect_dead_end(
    result: Outcome,
    history: Sequence[Outcome] = (),
    *,
    thresholds: Thresholds = DEFAULT_THRESHOLDS,
    custom: Predicate | None = None,
) -> DeadEnd:
    """Judge `result`. `history` holds the outcomes before it, newest first.

    >>> earlier = [Outcome(5, "too big"), Outcome(6, "too big")]
    >>> detect_dead_end(Outcome(4, "too big"), earlier).reasons
    (<Reason.REPEATED_FAILURE: 'repeated failure'>,)
    """
    latest = [entry.value for entry in islice(history, thresholds.window)]
    # Counted by `==`, so that values need not be hashable.
    distinct = sum(value not in latest[:index] for index, value in enumerate(latest))
    repeats = 1 + sum(entry.failure == result.failure for entry in history)
    confidence = thresholds.default_confidence if result.confidence is None else result.confidence
    holds = {
        Reason.REPEATED_FAILURE: result.failure is not None and repeats >= thresholds.repeats,
        Reason.CIRCULAR: len(history) >= thresholds.circular_history and result.value in latest,
        Reason.LOW_CONFIDENCE: confidence < thresholds.min_confidence,
        Reason.STALLED: len(latest) == thresholds.window and distinct <= thresholds.stalled_values,
        Reason.CONSTRAINT_VIOLATED: result.violates_constraint,
        Reason.CUSTOM: custom is not None and bool(custom(result, history)),
    }
    return DeadEnd(tuple(reason for reason, found in holds.items() if found))
