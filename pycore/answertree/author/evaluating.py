"""Evaluates sympy's expressions to a hundred digits, with every intermediate result nudged.

What is truly not zero stays steady under two different nudges, and what rounding left does not.
"""

import itertools
import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

import mpmath
import sympy

from answertree.fields.syntax import identity

Point = Mapping[str, Fraction]
Side = Callable[[Point, Any], Any]  # the value at a point, under a nudge

# A context of our own, so that the script's `mpmath.mp.dps` neither matters nor changes.
precise = mpmath.MPContext()
precise.dps = 110
COARSE, FINE = precise.mpf("1e-60"), precise.mpf("-1e-90")

_MAX_ARGUMENT_BITS = 128  # beyond this, a tower such as x^x^x^x would take for ever

_SAME_NAME = (
    "sin cos tan cot sec csc asin acos atan acot asec acsc sinh cosh tanh asinh acosh atanh "
    "coth sech csch acoth asech acsch sign"
)
_FUNCTIONS = {
    **{getattr(sympy, name): getattr(precise, name) for name in _SAME_NAME.split()},
    sympy.exp: precise.exp,
    sympy.factorial: precise.factorial,
    sympy.binomial: precise.binomial,
    sympy.floor: precise.floor,
    sympy.ceiling: precise.ceil,
}
_CONSTANTS: dict[Any, Callable[[], Any]] = {
    sympy.pi: lambda: +precise.pi,
    sympy.E: lambda: +precise.e,
    sympy.I: lambda: precise.j,
}


class _NoValue(ArithmeticError):
    """The expression has no finite value here, or none that can be found quickly."""


def approximately(constant: Any) -> tuple[Fraction, Fraction] | None:
    """Return the real and imaginary parts of `constant`, if floats can hold them."""
    try:
        value = complex(side_of(constant, real_roots=False)({}, FINE))
        return Fraction(str(value.real)), Fraction(str(value.imag))
    except (ArithmeticError, ValueError):
        return None


def is_odd_root(power: Any) -> bool:
    return bool(power.exp.is_Rational and power.exp.q % 2 and power.exp.q > 1)


def is_steady(coarse: Any, fine: Any) -> bool:
    """Tell a value that is truly not zero from what rounding left of a zero."""
    return bool(abs(coarse - fine) * 1_000_000 < abs(fine))


@lru_cache(maxsize=256)
def side_of(expression: Any, *, real_roots: bool) -> Side:
    """Walk the expression once, and not again at every point."""
    steps = itertools.count(1)

    def compiled(node: Any) -> Side:
        if node.is_Rational:
            number = precise.mpf(node.p) / node.q
            return lambda point, nudge: number
        if node.is_Symbol:
            name = identity(node.name)
            return lambda point, nudge: _number(point.get(name))
        function = _function(node, real_roots)
        parts = [compiled(each) for each in node.args] if function else []
        step = next(steps)

        def value(point: Point, nudge: Any) -> Any:
            arguments = [part(point, nudge) for part in parts]
            result = function(*arguments) if function else _by_sympy(node, point)
            if not precise.isfinite(result):
                raise _NoValue
            return _without_trace(result) * _nudged(nudge, step)

        return value

    return compiled(expression)


def _without_trace(value: Any) -> Any:
    """Drop a part that is nothing beside the other: mpmath would add their squares exactly."""
    if not isinstance(value, precise.mpc) or not (value.real and value.imag):
        return value
    lead = precise.mag(value.real) - precise.mag(value.imag)
    return (
        value
        if abs(lead) < 10 * precise.prec
        else value.real
        if lead > 0
        else value.imag * precise.j
    )


@lru_cache(maxsize=1024)
def _nudged(nudge: Any, step: int) -> Any:
    return 1 + nudge * step


@lru_cache(maxsize=1024)
def _number(value: Fraction | None) -> Any:
    if value is None:
        raise _NoValue
    return precise.mpf(value.numerator) / value.denominator


def _function(node: Any, real_roots: bool) -> Callable[..., Any] | None:
    if isinstance(node, sympy.UnevaluatedExpr):
        return lambda inner: inner
    if node.is_Add:
        return lambda *terms: precise.fsum(terms)
    if node.is_Mul:
        return lambda *factors: math.prod(factors[1:], start=factors[0])
    if node.is_Pow and real_roots and is_odd_root(node):
        sign = (-1) ** (node.exp.p % 2)
        return lambda x, n: sign * _power(-x, n) if not x.imag and x.real < 0 else _power(x, n)
    if node.is_Pow:
        return _power
    if function := _FUNCTIONS.get(node.func):
        return lambda *arguments: function(*map(_modest, arguments))
    if node.func in (sympy.log, sympy.Abs):
        return precise.log if node.func is sympy.log else abs
    return _CONSTANTS.get(node)


def _power(base: Any, exponent: Any) -> Any:
    return base ** _modest(exponent)


def _modest(argument: Any) -> Any:
    size = precise.mag(argument)
    # mpmath would add a vanishing complex number to 1 exactly.
    if size > _MAX_ARGUMENT_BITS or (argument.imag and size < -10 * precise.prec):
        raise _NoValue
    return argument


def _by_sympy(node: Any, point: Point) -> Any:
    """Evaluate constants, and functions that only an author can write, such as `erf`."""
    values = {each: point.get(identity(each.name), each) for each in node.free_symbols}
    number = node.subs(values).evalf(precise.dps)
    parts = number.as_real_imag() if number.is_number else (number,)
    if not all(part.is_Float or part.is_Rational for part in parts):
        raise _NoValue
    real, imaginary = (precise.mpf(str(part)) for part in parts)
    return precise.mpc(real, imaginary) if imaginary else real
