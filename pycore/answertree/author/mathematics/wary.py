"""Builds a student's expression so that no text can keep sympy busy.

To learn whether it can simplify `abs(tanh((x+i)^999))` or seven nested logarithms, sympy may take
minutes. So a part that is nested that deeply is sealed, and sympy asks nothing about it.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import sympy

from answertree.author.algebra import build, build_as_written
from answertree.fields.floats import ARITHMETIC, value_of
from answertree.fields.kinds import slip
from answertree.fields.syntax import (
    Call,
    Negation,
    Node,
    Number,
    Operation,
    Variable,
    children,
    variables_in,
    walk,
)

_MAX_DEPTH = 3
_SMALL_POWER = 12
_HUGE = 1e30
_NO_VALUES = (sympy.oo, -sympy.oo, sympy.zoo, sympy.nan, sympy.AccumBounds)


class Sealed(sympy.UnevaluatedExpr):  # type: ignore[misc]
    """It opens when a script differentiates it, puts a value in, or simplifies it."""

    is_commutative = True

    def _eval_derivative(self, symbol: Any) -> Any:
        return self.doit().diff(symbol)

    def _eval_subs(self, old: Any, new: Any) -> Any:
        return self.doit().subs(old, new)

    def _eval_evalf(self, precision: int) -> Any:
        return self.doit()._evalf(precision)


def build_warily(tree: Node, symbols: Mapping[str, Any]) -> Any:
    """Return `tree` as sympy's, or raise `Unreadable` if it is like `ln(0)` or `sin(∞)`."""
    try:
        value = _build(tree, symbols)
    except (ArithmeticError, AttributeError, TypeError, ValueError):  # all met inside sympy
        raise slip("no_value") from None
    if value not in (sympy.oo, -sympy.oo) and value.has(*_NO_VALUES):
        raise slip("no_value")
    return value


def _build(node: Node, symbols: Mapping[str, Any]) -> Any:
    if _depth(node) <= _MAX_DEPTH:
        return build(node, symbols)
    match node:
        case Negation(operand):
            return -_build(operand, symbols)
        case Operation(sign, left, right) if sign != "^":
            return ARITHMETIC[sign](_build(left, symbols), _build(right, symbols))
        case _:
            return Sealed(build_as_written(node, symbols))


def _is_huge(node: Node) -> bool:
    """To place `e^999` between two multiples of π, sympy works out all its digits."""
    if not children(node) or variables_in(node):
        return False
    value = value_of(node)
    return value is None or abs(value.real) + abs(value.imag) > _HUGE


@lru_cache(maxsize=1024)
def _depth(node: Node) -> int:
    """Count the functions and powers that stand one inside another. A high power counts more."""
    inner = max(map(_depth, children(node)), default=0)
    match node:
        case Operation("^", base, Number(power) | Negation(Number(power))) if power % 1 == 0:
            if power > _SMALL_POWER:
                return inner + (1 if isinstance(base, Number) else _MAX_DEPTH)
            return inner + (not isinstance(base, Number | Variable))
        case Call(_, arguments) if inner and any(_is_huge(p) for a in arguments for p in walk(a)):
            return inner + _MAX_DEPTH
        case Operation("^") | Call():
            return inner + 1
        case _:
            return inner
