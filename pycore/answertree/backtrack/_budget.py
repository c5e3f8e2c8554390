"""A count of tries that can be spent, lent to a level of a search, and topped up from a reserve."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

_GOING_WELL = 0.7
_GOING_BADLY = 0.3
_TRIMMED_TO = 0.8
_MOST_DRAWN = 2


class Budget:
    """`total` is always `used` plus `remaining` plus whatever an open level holds.

    >>> budget = Budget(10)
    >>> with budget.level() as level:
    ...     level.remaining, level.spend(1)
    (4, 1)
    >>> budget.used, budget.remaining, budget.reserve
    (1, 9, 2)
    """

    def __init__(self, total: int = 10, *, reserve_share: float = 0.2) -> None:
        _require_count("total", total)
        _require_share("reserve_share", reserve_share)
        self._remaining = total
        self._reserve = _part(total, reserve_share)
        self._used = 0
        self._lent = 0

    def __repr__(self) -> str:
        return f"<Budget: {self.used} used, {self.remaining} remaining, {self.reserve} in reserve>"

    @property
    def total(self) -> int:
        return self._used + self._remaining + self._lent

    @property
    def used(self) -> int:
        return self._used

    @property
    def remaining(self) -> int:
        return self._remaining

    @property
    def reserve(self) -> int:
        return self._reserve

    @property
    def exhausted(self) -> bool:
        return self._remaining == 0 and self._reserve == 0

    @property
    def utilisation(self) -> float:
        return self._used / self.total if self.total else 0.0

    def spend(self, amount: int = 1, *, critical: bool = False) -> int:
        """Spend at most what remains, and return that. A critical need may use the reserve."""
        _require_count("amount", amount)
        if critical and amount > self._remaining:
            self.draw(min(amount - self._remaining, self._reserve))
        spent = min(amount, self._remaining)
        self._remaining -= spent
        self._used += spent
        return spent

    def draw(self, amount: int) -> None:
        """Move `amount` from the reserve to what remains."""
        _require_count("amount", amount)
        if amount > self._reserve:
            raise ValueError(f"cannot draw {amount} from a reserve of {self._reserve}")
        self._reserve -= amount
        self._remaining += amount

    @contextmanager
    def level(self, share: float = 0.4) -> Iterator["Budget"]:
        """Lend a share of what remains (at least 1, if any does), and take back what is unused."""
        _require_share("share", share)
        lent = min(self._remaining, max(1, _part(self._remaining, share)))
        level = Budget(lent, reserve_share=0)
        self._remaining -= lent
        self._lent += lent
        try:
            yield level
        finally:
            self._lent -= lent
            self._used += level._used
            self._remaining += lent - level._used
            level._remaining = 0  # or it could be spent twice

    def adapt(self, success_rate: float) -> None:
        """Trim the remainder when things go well; draw on the reserve when they go badly."""
        _require_share("success_rate", success_rate)
        if success_rate > _GOING_WELL and self._remaining:
            self._remaining = max(1, _part(self._remaining, _TRIMMED_TO))
        elif success_rate < _GOING_BADLY:
            self.draw(min(_MOST_DRAWN, self._reserve))

    @staticmethod
    def estimate(branching: int, depth: int) -> int:
        """Return how many tries it takes to see every path."""
        _require_count("branching", branching)
        _require_count("depth", depth)
        return int(branching**depth)


def _part(count: int, share: float) -> int:
    return math.floor(round(count * share, 9))  # 100 * 0.29 is 28.999…


def _require_count(name: str, value: int) -> None:
    if not isinstance(value, int) or value < 0:
        raise ValueError(f"{name} must be a whole number, 0 or more, not {value!r}")


def _require_share(name: str, value: float) -> None:
    if not 0 <= value <= 1:
        raise ValueError(f"{name} must lie between 0 and 1, not {value!r}")
