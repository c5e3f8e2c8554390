"""The value of a tree without variables: exact where that can be had, and never a false zero.

Floats alone would take `20! + 1` for `20!`, and could not tell `e^-40` from `sin(π)`.
"""

import cmath
import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import count

from answertree.fields.bounds import MAX_FACTORIAL, MAX_GROWTH, digits_in
from answertree.fields.floats import ARITHMETIC, value_of
from answertree.fields.kinds import slip
from answertree.fields.syntax import (
    Call,
    Constant,
    Negation,
    Node,
    Number,
    Operation,
    children,
    walk,
    with_children,
)

Value = Fraction | float | complex

_LONGEST_EXACT = 10**308  # of a numerator or a denominator, so that a float can hold the value
_LARGEST_RESIDUE = 1e-9
_NUDGE = Fraction(1, 10**13)  # several hundred times a float's own error


def constant_value(tree: Node) -> Value:
    """Raise `Unreadable` if it has none that floats can hold."""
    exact = _exactly(tree)
    if exact is not None and max(abs(exact.numerator), exact.denominator) < _LONGEST_EXACT:
        return exact
    value = value_of(tree)
    may_be_infinite = isinstance(value, float) and Constant("oo") in walk(tree)
    if value is None or not (cmath.isfinite(value) or may_be_infinite):
        raise slip("no_value")
    if not value and any(map(_underflows, walk(tree))):
        raise slip("too_large")
    return 0.0 if _is_residue(value, tree) else value


def _exactly(node: Node) -> Fraction | None:
    parts = [part for child in children(node) if (part := _exactly(child)) is not None]
    if len(parts) < len(children(node)):
        return None
    try:
        match node:
            case Number(value):
                return value
            case Negation():
                return -parts[0]
            case Operation("^"):
                return _power(*parts)
            case Operation(sign):
                return Fraction(ARITHMETIC[sign](*parts))
            case Call(function) if function in _FUNCTIONS:
                result = _FUNCTIONS[function](*parts)
                return None if result is None else Fraction(result)
    except (ArithmeticError, ValueError):
        return None
    return None


def _power(base: Fraction, exponent: Fraction) -> Fraction | None:
    if digits_in(base) * abs(exponent) > MAX_GROWTH:
        return None
    if exponent.denominator == 2:
        root = Fraction(math.isqrt(base.numerator), math.isqrt(base.denominator))
        return root**exponent.numerator if root**2 == base else None
    return base**exponent.numerator if exponent.denominator == 1 else None


def _count(value: Fraction) -> int:
    if value.denominator != 1 or value > MAX_FACTORIAL:
        raise ValueError(value)
    return value.numerator


_FUNCTIONS: dict[str, Callable[..., Fraction | int | None]] = {
    "Abs": abs,
    "floor": math.floor,
    "ceiling": math.ceil,
    "sqrt": lambda radicand: _power(radicand, Fraction(1, 2)),
    "factorial": lambda n: math.factorial(_count(n)),
    "binomial": lambda n, chosen: math.comb(_count(n), _count(chosen)),
}


def _underflows(node: Node) -> bool:
    match node:
        case Operation("*" | "/" | "^") | Call("exp"):
            parts = [value_of(child) for child in children(node)]
            return value_of(node) == 0 and all(part and cmath.isfinite(part) for part in parts)
        case _:
            return False


def _is_residue(value: complex, tree: Node) -> bool:
    """Tell what rounding left of a zero: unlike a small number, it does not survive a nudge."""
    if not 0 < abs(value.real) + abs(value.imag) < _LARGEST_RESIDUE:
        return False
    moved = value_of(_nudged(tree, count(1)))
    return moved is not None and abs(moved - value) > 100 * abs(value)


def _nudged(node: Node, steps: Iterator[int]) -> Node:
    """Move each part that floats round, and each by another amount, or two might cancel."""
    if _exactly(node) is not None:
        return node
    inner = with_children(node, lambda child: _nudged(child, steps))
    return Operation("*", inner, Number(1 + next(steps) * _NUDGE))
