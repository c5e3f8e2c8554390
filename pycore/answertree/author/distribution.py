"""The distributions of a first course in statistics.

    >>> round(student_t(9).inv_cdf(0.975), 3), round(binomial(10, 0.5).between(4, 6), 3)
    (2.262, 0.656)

Those that need special functions import mpmath when they are first used.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Any, SupportsFloat

from answertree.author.misuse import Misuse

__all__ = ["binomial", "chi_squared", "fisher_f", "normal", "student_t"]

_DIGITS = 20
_MOST_TRIALS = 1_000_000


class Distribution(ABC):
    @abstractmethod
    def pdf(self, x: SupportsFloat) -> float:
        """The density at `x`, or for a count its probability."""

    @abstractmethod
    def cdf(self, x: SupportsFloat) -> float:
        """P(X <= x)."""

    @abstractmethod
    def sf(self, x: SupportsFloat) -> float:
        """P(X > x), which stays exact where 1 - cdf(x) would round to nothing."""

    @abstractmethod
    def inv_cdf(self, p: SupportsFloat) -> float:
        """The least x for which P(X <= x) is at least `p`."""

    def between(self, low: SupportsFloat, high: SupportsFloat) -> float:
        """P(low <= X <= high)."""
        below = self.cdf(low)
        return max(0.0, self.cdf(high) - below if below < 0.5 else self.sf(low) - self.sf(high))


def normal(mean: SupportsFloat = 0, sd: SupportsFloat = 1) -> Distribution:
    return _Normal(float(mean), _positive("A standard deviation", sd))


def student_t(df: SupportsFloat) -> Distribution:
    return _StudentT(_FisherF(1, _freedom(df)))


def chi_squared(df: SupportsFloat) -> Distribution:
    return _ChiSquared(_freedom(df))


def fisher_f(numerator_df: SupportsFloat, denominator_df: SupportsFloat) -> Distribution:
    return _FisherF(_freedom(numerator_df), _freedom(denominator_df))


def binomial(n: SupportsFloat, p: SupportsFloat) -> Distribution:
    if not (float(n).is_integer() and 0 <= float(n) <= _MOST_TRIALS and 0 <= float(p) <= 1):
        raise Misuse(f"binomial needs a count up to {_MOST_TRIALS} and a chance, not {n} and {p}.")
    return _Binomial(int(float(n)), float(p))


@dataclass(frozen=True)
class _Normal(Distribution):
    mean: float
    sd: float

    def pdf(self, x: SupportsFloat) -> float:
        return math.exp(-(self._z(x) ** 2) / 2) / (self.sd * math.sqrt(math.tau))

    def cdf(self, x: SupportsFloat) -> float:
        return math.erfc(-self._z(x) / math.sqrt(2)) / 2

    def sf(self, x: SupportsFloat) -> float:
        return math.erfc(self._z(x) / math.sqrt(2)) / 2

    def inv_cdf(self, p: SupportsFloat) -> float:
        from statistics import NormalDist  # slow to import, and needed for this alone

        return NormalDist(self.mean, self.sd).inv_cdf(_chance(p))

    def _z(self, x: SupportsFloat) -> float:
        return (float(x) - self.mean) / self.sd


class _Positive(Distribution):
    """Of a positive quantity whose logarithm has a log-concave density."""

    @abstractmethod
    def _log_density(self, x: float) -> float: ...

    @abstractmethod
    def _tail(self, mp: Any, x: Any, upper: bool) -> Any: ...

    @abstractmethod
    def _near_zero(self) -> tuple[float, float]:
        """Return the degrees of freedom that shape it there, and its density if those are 2."""

    def pdf(self, x: SupportsFloat) -> float:
        if float(x) == 0:
            df, density = self._near_zero()
            return density if df == 2 else math.inf if df < 2 else 0.0
        return math.exp(self._log_density(float(x))) if 0 < float(x) < math.inf else 0.0

    def cdf(self, x: SupportsFloat) -> float:
        return _tail(self, float(x), False)

    def sf(self, x: SupportsFloat) -> float:
        return _tail(self, float(x), True)

    def inv_cdf(self, p: SupportsFloat) -> float:
        chance = _chance(p)
        return _inverse(self, min(chance, 1 - chance), chance > 0.5)


@lru_cache(maxsize=1024)  # the script runs again for every answer
def _tail(distribution: _Positive, x: float, upper: bool) -> float:
    if not 0 < x < math.inf:
        return x if math.isnan(x) else float((x <= 0) == upper)
    from mpmath import mp

    with mp.workdps(_DIGITS):
        return float(distribution._tail(mp, mp.mpf(x), upper))


@lru_cache(maxsize=256)
def _inverse(distribution: _Positive, chance: float, upper: bool) -> float:
    """Newton's method on the tail's logarithm against log x, where it is concave and so safe."""
    from mpmath import mp

    x = distribution.df if isinstance(distribution, _ChiSquared) else 1.0
    with mp.workdps(_DIGITS):
        for attempt in range(1, 200):
            log_tail = float(mp.log(distribution._tail(mp, mp.mpf(x), upper)))
            slope = math.exp(distribution._log_density(x) + math.log(x) - log_tail)
            step = (math.log(chance) - log_tail) / (-slope if upper else slope)
            x *= math.exp(max(-attempt, min(step, attempt)))
            if abs(step) < 1e-9 or not 0 < x < math.inf:
                break
    return x


@dataclass(frozen=True)
class _ChiSquared(_Positive):
    df: float

    def _log_density(self, x: float) -> float:
        half = self.df / 2
        return half * math.log(x / 2) - x / 2 - math.log(x) - math.lgamma(half)

    def _tail(self, mp: Any, x: Any, upper: bool) -> Any:
        ends = (x / 2, mp.inf) if upper else (0, x / 2)
        return mp.gammainc(self.df / 2, *ends, regularized=True)

    def _near_zero(self) -> tuple[float, float]:
        return self.df, 0.5


@dataclass(frozen=True)
class _FisherF(_Positive):
    top: float
    bottom: float

    def _log_density(self, x: float) -> float:
        a, b, ratio = self.top / 2, self.bottom / 2, x * self.top / self.bottom
        log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
        return a * math.log(ratio) - (a + b) * math.log1p(ratio) - math.log(x) - log_beta

    def _tail(self, mp: Any, x: Any, upper: bool) -> Any:
        a, b, ratio = self.top / 2, self.bottom / 2, x * self.top / self.bottom
        # The smaller tail's series converges; the larger is what that leaves.
        if ratio * (b + 1) < a + 1:
            lower = mp.betainc(a, b, 0, ratio / (1 + ratio), regularized=True)
            return 1 - lower if upper else lower
        above = mp.betainc(b, a, 0, 1 / (1 + ratio), regularized=True)
        return above if upper else 1 - above

    def _near_zero(self) -> tuple[float, float]:
        return self.top, 1.0


@dataclass(frozen=True)
class _StudentT(Distribution):
    square: _FisherF

    def pdf(self, x: SupportsFloat) -> float:
        df = self.square.bottom
        height = math.lgamma((df + 1) / 2) - math.lgamma(df / 2) - math.log(df * math.pi) / 2
        return math.exp(height - (df + 1) / 2 * math.log1p(float(x) ** 2 / df))

    def cdf(self, x: SupportsFloat) -> float:
        return self.sf(-float(x))

    def sf(self, x: SupportsFloat) -> float:
        beyond = self.square.sf(float(x) * float(x)) / 2
        return beyond if float(x) > 0 else 1 - beyond

    def inv_cdf(self, p: SupportsFloat) -> float:
        chance = _chance(p)
        outside = 2 * min(chance, 1 - chance)
        if outside == 1:
            return 0.0
        square = _inverse(self.square, min(outside, 1 - outside), outside < 0.5)
        return math.copysign(math.sqrt(square), chance - 0.5)


@dataclass(frozen=True)
class _Binomial(Distribution):
    n: int
    p: float

    def pdf(self, x: SupportsFloat) -> float:
        k, n, p = float(x), self.n, self.p
        if not (k.is_integer() and 0 <= k <= n):
            return 0.0
        if p in (0, 1):
            return float(k == n * p)
        if n <= 100 and 0.001 <= p <= 0.999:  # so that 3/8 comes out as 0.375 exactly
            return float(math.comb(n, int(k)) * p**k * (1 - p) ** (n - k))
        ways = math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
        return math.exp(ways + k * math.log(p) + (n - k) * math.log1p(-p))

    def cdf(self, x: SupportsFloat) -> float:
        return self.between(0, x)

    def sf(self, x: SupportsFloat) -> float:
        return self.between(math.nextafter(float(x), math.inf), self.n)

    def between(self, low: SupportsFloat, high: SupportsFloat) -> float:
        counts = (k for k in self._likely() if float(low) <= k <= float(high))
        return min(1.0, math.fsum(map(self.pdf, counts)))

    def inv_cdf(self, p: SupportsFloat) -> float:
        wanted, counts = _chance(p) * (1 - 1e-12), self._likely()
        totals = zip(counts, accumulate(map(self.pdf, counts)), strict=True)
        return next((k for k, total in totals if total >= wanted), counts[-1])

    def _likely(self) -> range:
        """Return the counts outside which every chance is too small for a float."""
        mean = self.n * self.p
        reach = 40 * math.sqrt(mean * (1 - self.p)) + 200
        return range(max(0, int(mean - reach)), min(self.n, int(mean + reach)) + 1)


def _positive(what: str, given: SupportsFloat) -> float:
    if not 0 < float(given) < math.inf:
        raise Misuse(f"{what} must be positive, unlike {given}.")
    return float(given)


def _freedom(given: SupportsFloat) -> float:
    return _positive("The degrees of freedom", given)


def _chance(given: SupportsFloat) -> float:
    if not 0 < float(given) < 1:
        raise Misuse(f"inv_cdf takes a probability between 0 and 1, not {given}.")
    return float(given)
