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
from typing import Any

import mpmath
import sympy

from answertree.fields.syntax import identity

Point = Mapping[str, Fraction]

# A context of our own, so that the script's `mpmath.mp.dps` neither matters nor changes.
_mp = mpmath.MPContext()
_mp.dps = 110
_COARSE, _FINE = _mp.mpf("1e-60"), _mp.mpf("-1e-90")
_NEGLIGIBLE = _mp.mpf("1e-30")

_MAX_ARGUMENT_BITS = 128  # beyond this, a tower such as x^x^x^x would take for ever
_ENOUGH_POINTS = 3
_SCALES = (1, 1, 2, 5, 10, 30, 200, 5000)
_ROUNDS = 4
# Negative bases have real powers only at such points, where `(a^b)^c` and `a^(bc)` part.
_ROUND_VALUES = (Fraction(-2), Fraction(2), Fraction(1, 2))

_SAME_NAME = (
    "sin cos tan cot sec csc asin acos atan acot asec acsc sinh cosh tanh asinh acosh atanh"
)
_FUNCTIONS = {
    **{getattr(sympy, name): getattr(_mp, name) for name in _SAME_NAME.split()},
    sympy.exp: _mp.exp,
    sympy.factorial: _mp.factorial,
    sympy.binomial: _mp.binomial,
    sympy.floor: _mp.floor,
    sympy.ceiling: _mp.ceil,
}


class _NoValue(ArithmeticError):
    """The expression has no finite value here, or none that can be found quickly."""


@dataclass(frozen=True, slots=True)
class _Trial:
    in_domain: bool  # the expected value is real here
    differs: bool
    agrees: bool  # with neither, the point decides nothing


def same_function(answer: Any, expected: Any) -> bool:
    """Tell whether `answer` equals `expected` wherever `expected` is real."""
    gap = answer - expected
    if answer == expected and answer is not sympy.nan:
        return True
    if gap.is_Number:
        return bool(gap == 0)
    symbols = {identity(each.name): each for side in (answer, expected) for each in _symbols(side)}
    complex_valued = expected.has(sympy.I)
    inside: list[_Trial] = []
    outside: list[_Trial] = []
    for point in _points(symbols):
        try:
            trial = _try(answer, expected, point)
        except (ArithmeticError, ValueError):
            continue
        counts = trial.in_domain or complex_valued
        if counts and trial.differs:
            return False
        (inside if counts else outside).append(trial)
    enough = _ENOUGH_POINTS if symbols else 1
    trials = inside if len(inside) >= enough else inside + outside
    return not any(t.differs for t in trials) and sum(t.agrees for t in trials) >= enough


def approximately(constant: Any) -> tuple[Fraction, Fraction] | None:
    """Return the real and imaginary parts of `constant`, if floats can hold them."""
    try:
        value = complex(_evaluate(constant, {}, _FINE))
        return Fraction(str(value.real)), Fraction(str(value.imag))
    except (ArithmeticError, ValueError):
        return None


def _symbols(expression: Any) -> list[Any]:
    return sorted(expression.free_symbols, key=str)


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


def _try(answer: Any, expected: Any, point: Point) -> _Trial:
    wanted = _evaluate(expected, point, _FINE)
    gap = _evaluate(answer, point, _FINE) - wanted
    size, differs = abs(wanted), False
    if abs(gap) > _COARSE * size:  # else the second evaluation could show nothing
        rough = _evaluate(expected, point, _COARSE)
        differs = _steady(_evaluate(answer, point, _COARSE) - rough, gap)
        size = size if _steady(rough, wanted) else 1
    return _Trial(
        in_domain=abs(wanted.imag) <= _NEGLIGIBLE * size,
        differs=differs,
        agrees=abs(gap) <= _NEGLIGIBLE * size,
    )


def _steady(rough: Any, fine: Any) -> bool:
    """Tell a value that is truly not zero from what rounding left of a zero."""
    return bool(abs(rough - fine) * 1_000_000 < abs(fine))


def _evaluate(expression: Any, point: Point, nudge: Any) -> Any:
    steps = itertools.count(1)

    def value(node: Any) -> Any:
        if node.is_Rational:
            return _mp.mpf(node.p) / node.q
        if node.is_Symbol:
            if (name := identity(node.name)) not in point:
                raise _NoValue
            return _mp.mpf(point[name].numerator) / point[name].denominator
        if node.is_Add or node.is_Mul:
            result = (_mp.fsum if node.is_Add else _mp.fprod)(map(value, node.args))
        elif node.is_Pow:
            result = _mp.power(value(node.base), _modest(value(node.exp)))
        elif node.func in _FUNCTIONS:
            result = _FUNCTIONS[node.func](*(_modest(value(each)) for each in node.args))
        elif node.func in (sympy.log, sympy.Abs) and len(node.args) == 1:
            result = (_mp.log if node.func is sympy.log else abs)(value(node.args[0]))
        else:
            result = _by_sympy(node, point)
        if not _mp.isfinite(result):
            raise _NoValue
        return result * (1 + nudge * next(steps))

    return value(expression)


def _modest(argument: Any) -> Any:
    if _mp.mag(argument) > _MAX_ARGUMENT_BITS:
        raise _NoValue
    return argument


def _by_sympy(node: Any, point: Point) -> Any:
    """Evaluate constants, and functions that only an author can write, such as `erf`."""
    values = {each: point.get(identity(each.name), each) for each in node.free_symbols}
    number = node.subs(values).evalf(_mp.dps)
    parts = number.as_real_imag() if number.is_number else (number,)
    if not all(part.is_Float or part.is_Rational for part in parts):
        raise _NoValue
    real, imaginary = (_mp.mpf(str(part)) for part in parts)
    return _mp.mpc(real, imaginary) if imaginary else real
