"""Decides whether two expressions are equal by evaluating both at fixed points.

`simplify` can take minutes and still miss an identity. A tolerance would take 0.333333333333333
for a third. So each side is evaluated twice, with every intermediate result nudged, first by about
1e-60 and then the other way by about 1e-90. A gap that survives both is real; one that comes from
rounding changes with the nudge.
"""

import itertools
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

import sympy

from answertree.author.domains import between_edges
from answertree.author.evaluating import (
    COARSE,
    FINE,
    Point,
    Side,
    is_odd_root,
    is_steady,
    precise,
    side_of,
)
from answertree.fields.syntax import identity

_NEGLIGIBLE = precise.mpf("1e-30")
_FLOATS_ERROR = precise.mpf("1e-13")  # with room to spare
_STEP = Fraction(1, 2**14)  # too short to be likely to cross a jump, and long enough for floats
_SHRINK = Fraction(1, 64)  # a move that crosses any jump between the point and zero

_ENOUGH_POINTS = 3
_SCALES = (1, 1, 2, 5, 10, 30, 200, 5000)
_ROUNDS = 4
# Negative bases have real powers only at such points, where `(a^b)^c` and `a^(bc)` part.
_ROUND_VALUES = (Fraction(-2), Fraction(2), Fraction(1, 2))
# Functions that jump, and those in the right answer that may call for them: `floor` mends the
# jumps of arctan(2 tan x), and `sign` can stand for bars.
_CALLS_FOR_A_JUMP = {
    (sympy.floor, sympy.ceiling): (sympy.floor, sympy.ceiling, sympy.tan, sympy.cot),
    (sympy.sign,): (sympy.sign, sympy.Abs),
}


@dataclass(frozen=True, slots=True)
class _Trial:
    in_domain: bool  # the expected value is real here
    differs: bool
    agrees: bool  # with neither, the point decides nothing


# A script is run again for each answer, and judges all its earlier ones each time.
@lru_cache(maxsize=2048)
def same_function(answer: Any, expected: Any, *, rough: bool = False) -> bool:
    """Tell whether `answer` equals `expected` wherever `expected` is real.

    With `rough`, a side was computed in floats, and they need agree only as far as floats can.
    """
    if answer == expected and answer is not sympy.nan:
        return True
    if not rough and (gap := answer - expected).is_Number:
        return bool(gap.is_zero)
    return any(_agree(a, b, answer, expected, rough) for a, b in _readings(answer, expected))


@lru_cache(maxsize=256)
def constant_apart(answer: Any, expected: Any, moving: frozenset[str], *, rough: bool) -> bool:
    """Tell whether the two change alike with the `moving` variables, wherever `expected` is real.

    The constant may differ across a pole, as it may between two antiderivatives, but not across
    the jumps of a `floor` or a `sign` that `expected` does not call for.
    """
    if moving.isdisjoint(identity(each.name) for each in (answer - expected).free_symbols):
        return bool((answer - expected).is_finite is not False)
    jumps = any(answer.has(*own) and not expected.has(*by) for own, by in _CALLS_FOR_A_JUMP.items())
    steps = {name: _STEP * (1 + Fraction(at, 7)) for at, name in enumerate(sorted(moving))}
    is_complex = expected.has(sympy.I)

    def moved(point: Point) -> Point:
        if jumps:
            return {name: abs(v) * _SHRINK if name in moving else v for name, v in point.items()}
        return {name: value + steps.get(name, 0) for name, value in point.items()}

    def agree(first: Side, second: Side) -> bool:
        def levelled(point: Point, nudge: Any) -> Any:
            gap = first(point, nudge) - second(point, nudge)
            # Nudged again, or its error would cancel the gap's and pass for a steady value.
            return first(moved(point), nudge) * (1 + nudge) - (gap if is_complex else gap.real)

        return _agree(levelled, lambda p, nudge: second(moved(p), nudge), answer, expected, rough)

    return any(itertools.starmap(agree, _readings(answer, expected)))


@lru_cache(maxsize=256)
def constant_ratio(answer: Any, expected: Any, *, rough: bool = False) -> complex | None:
    """If `answer` is a constant times `expected`, and that is not zero, return its direction."""
    if answer == expected and answer is not sympy.nan:
        return 1
    for first, second in _readings(answer, expected):
        anchor = _anchor(second, _points(_symbols(answer, expected)))
        if anchor is None:
            return 1 if same_function(answer, expected, rough=rough) else None
        if _anchor(first, iter([anchor])) is None:
            continue
        ratios = {n: second(anchor, n) / first(anchor, n) for n in (COARSE, FINE)}
        if _agree(_scaled(first, ratios), second, answer, expected, rough):
            ratio = ratios[FINE]
            return complex(precise.chop(abs(ratio) / ratio, _NEGLIGIBLE))
    return None


def _scaled(side: Side, ratios: Mapping[Any, Any]) -> Side:
    return lambda point, nudge: side(point, nudge) * ratios[nudge]


def _anchor(side: Side, points: Iterator[Point]) -> Point | None:
    """Return a point where the value is not zero; if possible, one where it is real."""
    fallback = None
    for point in points:
        try:
            value = side(point, FINE)
            if is_steady(side(point, COARSE), value):
                if abs(value.imag) <= _NEGLIGIBLE * abs(value):
                    return point
                fallback = point if fallback is None else fallback
        except (ArithmeticError, ValueError):
            continue
    return fallback


def _readings(answer: Any, expected: Any) -> Iterator[tuple[Side, Side]]:
    """To sympy the cube root of -8 is complex, and at school it is -2. Either may be meant."""
    yield side_of(answer, real_roots=False), side_of(expected, real_roots=False)
    if any(map(is_odd_root, answer.atoms(sympy.Pow) | expected.atoms(sympy.Pow))):
        yield side_of(answer, real_roots=True), side_of(expected, real_roots=True)


def _agree(first: Side, second: Side, answer: Any, expected: Any, rough: bool) -> bool:
    symbols = _symbols(answer, expected)
    complex_valued = expected.has(sympy.I)
    inside: list[_Trial] = []
    outside: list[_Trial] = []

    def points() -> Iterator[Point]:
        yield from _points(symbols)
        if len(inside) < _ENOUGH_POINTS and len(symbols) == 1:
            [(name, symbol)] = symbols.items()
            yield from ({name: _allowed(symbol, value)} for value in between_edges(expected))

    for point in points():
        try:
            trial = _try(first, second, point, rough)
        except (ArithmeticError, ValueError):
            continue
        counts = trial.in_domain or complex_valued
        if counts and trial.differs:
            return False
        (inside if counts else outside).append(trial)
    enough = _ENOUGH_POINTS if symbols else 1
    trials = inside if len(inside) >= enough else inside + outside
    return not any(t.differs for t in trials) and sum(t.agrees for t in trials) >= enough


def fingerprint(value: Any) -> object:
    """Return what equal expressions have in common, and unequal ones very rarely do."""
    if isinstance(value, sympy.Tuple):
        return tuple(map(fingerprint, value))
    if not isinstance(value, sympy.Expr):
        return frozenset(map(fingerprint, value)) if isinstance(value, sympy.Set) else value
    side, names = side_of(value, real_roots=True), _symbols(value)
    draws = {name: Fraction(random.Random(name).random()) for name in names}
    points = [{n: _allowed(names[n], draws[n] * scale) for n in names} for scale in (2, -3)]
    try:
        found = [side(p, FINE) if is_steady(side(p, COARSE), side(p, FINE)) else 0 for p in points]
    except (ArithmeticError, ValueError):
        return value
    return tuple(precise.nstr(precise.chop(each, _NEGLIGIBLE * abs(each)), 40) for each in found)


def _symbols(*sides: Any) -> dict[str, Any]:
    """By name. The last side's symbols win, and bring their assumptions."""
    return {
        identity(each.name): each for side in sides for each in sorted(side.free_symbols, key=str)
    }


def _points(symbols: Mapping[str, Any]) -> Iterator[Point]:
    if not symbols:
        yield {}
        return
    names = sorted(symbols)
    chance = random.Random(0)  # never the module's generator: the script's variant depends on it
    for values in _values(len(names), chance):
        yield {name: _allowed(symbols[name], v) for name, v in zip(names, values, strict=True)}


def _values(count: int, chance: random.Random) -> Iterator[Sequence[Fraction]]:
    for round_, scale in itertools.product(range(_ROUNDS), _SCALES):
        # All positive, then all negative, then mixed.
        signs = [(1, -1)[round_] if round_ < 2 else chance.choice((1, -1)) for _ in range(count)]
        yield [sign * scale * Fraction(chance.random()) for sign in signs]
    yield from itertools.islice(itertools.product(_ROUND_VALUES, repeat=count), 27)


def _allowed(symbol: Any, value: Fraction) -> Fraction:
    """Move `value` to one that the symbol's assumptions allow."""
    if symbol.is_integer:
        whole = (int(abs(value) * 3) % 200 + 1) * (1 if value > 0 else -1)
        value = Fraction(2 * whole - bool(symbol.is_odd) if symbol.is_even is not None else whole)
    if symbol.is_nonnegative:
        return abs(value)
    return -abs(value) if symbol.is_nonpositive else value


def _try(answer: Side, expected: Side, point: Point, rough: bool) -> _Trial:
    wanted = expected(point, FINE)
    gap = answer(point, FINE) - wanted
    size, differs = abs(wanted), False
    if (
        rough
        and abs(gap) <= 10 * abs(expected(point, _FLOATS_ERROR) - wanted) + _FLOATS_ERROR * size
    ):
        gap = 0
    if abs(gap) > COARSE * size:  # else the second evaluation could show nothing
        coarse = expected(point, COARSE)
        differs = is_steady(answer(point, COARSE) - coarse, gap)
        size = size if is_steady(coarse, wanted) else 1
    return _Trial(
        in_domain=abs(wanted.imag) <= _NEGLIGIBLE * size,
        differs=differs,
        agrees=abs(gap) <= _NEGLIGIBLE * size,
    )
