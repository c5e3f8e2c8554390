"""Finds where an expression in one variable may be real, when points taken blindly miss it."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import Any

import sympy

_MAX_DEGREE = 8
_MAX_EDGES = 8
_SHARES = (Fraction(137, 1009), Fraction(443, 1009), Fraction(607, 1009), Fraction(911, 1009))
_WITH_EDGES_AT_ONE = (sympy.asin, sympy.acos, sympy.atanh, sympy.acosh, sympy.asec, sympy.acsc)


@lru_cache(maxsize=256)
def between_edges(expression: Any) -> tuple[Fraction, ...]:
    """Return a few values in each stretch that the edges of its roots and logarithms mark off.

    >>> x = sympy.Symbol("x")
    >>> sum(30 < value < 31 for value in between_edges(sympy.log(x - 30) + sympy.sqrt(31 - x)))
    4
    """
    parts = {part for each in _bounded(expression) for part in each.as_numer_denom()}
    edges = sorted({edge for part in parts for edge in _zeros(part)})[:_MAX_EDGES]
    ends = [edges[0] - 1, *edges, edges[-1] + 1] if edges else []
    return tuple(low + (high - low) * share for low, high in pairwise(ends) for share in _SHARES)


def _bounded(expression: Any) -> Iterator[Any]:
    """Yield each part whose sign decides whether `expression` is real."""
    for node in sympy.preorder_traversal(expression):
        if isinstance(node, sympy.log) or (node.is_Pow and not node.exp.is_integer):
            yield node.args[0]
        elif isinstance(node, _WITH_EDGES_AT_ONE):
            yield from (node.args[0] - 1, node.args[0] + 1)


def _zeros(part: Any) -> list[Fraction]:
    powers = (power.exp for power in part.atoms(sympy.Pow))
    if len(part.free_symbols) != 1 or not all(n.is_Integer and n <= _MAX_DEGREE for n in powers):
        return []
    polynomial = part.as_poly(*part.free_symbols)
    if polynomial is None or polynomial.degree() > _MAX_DEGREE:
        return []
    if not (polynomial.domain.is_ZZ or polynomial.domain.is_QQ):
        return []
    found = polynomial.intervals(eps=sympy.Rational(1, 10**9), fast=True)
    return [Fraction(str(low)) for (low, _), _ in found]
