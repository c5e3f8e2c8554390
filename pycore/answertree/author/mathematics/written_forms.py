"""Tells whether an expression is written in a form, and writes the author's answer in it.

Each test takes the student's tree, the author's as a model, and the main variable's name. It runs
only once the two are known to be equal.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import sympy

from answertree.author.mathematics.simplicity import is_simplified
from answertree.author.mathematics.terms import (
    Unwieldy,
    factors,
    has_variable,
    is_sum,
    letters,
    polynomials,
    terms,
    whole_number,
)
from answertree.author.mathematics.writing import typed
from answertree.fields import Field, Unreadable
from answertree.fields.mathematics import read_formula
from answertree.fields.syntax import (
    Negation,
    Node,
    Number,
    Operation,
    Variable,
    identity,
    variables_in,
    walk,
)


@dataclass(frozen=True, slots=True)
class Form:
    test: Callable[[Node, Node, str], bool]
    rewrite: Callable[[Any, Any], Any]  # an expression, and its main symbol

    def holds(self, tree: Node, model: Node, main: str) -> bool:
        try:
            return (tree == model and self.test(tree, tree, main)) or self.test(tree, model, main)
        except (Unwieldy, Unreadable):
            return tree == model


@lru_cache(maxsize=256)
def written(name: str, text: str, value: Any, main: str, field: Field) -> str:
    """Return `text` if it is in the form already, and otherwise `value` rewritten."""
    tree = read_formula(field, text)
    if FORMS[name].holds(tree, tree, main):
        return text
    symbol = next((s for s in value.free_symbols if identity(s.name) == main), sympy.Symbol(main))
    return typed(FORMS[name].rewrite(value, symbol), field.parameters)


def _is_expanded(tree: Node, *_: object, or_constant: bool = False) -> bool:
    parts = terms(tree)
    sums = [f for part in parts for f, power in factors(part) if is_sum(f) and power > 0]
    if any(has_variable(each) or not or_constant for each in sums):
        return False
    return len(set(map(letters, parts))) == len(parts)


def _is_factored(tree: Node, model: Node, main: str) -> bool:
    parts = factors(tree)
    if not has_variable(model) and all(isinstance(factor, Number) for factor, _ in factors(model)):
        above = [whole_number(factor) for factor, power in parts if power > 0]
        rest = [part for part in parts if part[1] < 0 or above != [1]]  # 1/3 needs its 1
        return all(sympy.isprime(whole_number(factor) or 0) for factor, _ in rest)
    sums = [factor for factor, _ in parts if is_sum(factor) and has_variable(factor)]
    if any(_divides(factor) for factor in sums) and not any(_divides(f) for f, _ in factors(model)):
        return False  # as in x(1 + 1/x)
    # The author may have gone on past the rational numbers, to (x - √2)(x + √2).
    return all(map(_is_irreducible, sums)) and _count(tree) >= _count(model)


def _divides(factor: Node) -> bool:
    return any(_divides_by(factor, identity(name)) for name in variables_in(factor))


def _count(tree: Node) -> int:
    return sum(abs(power) for factor, power in factors(tree) if has_variable(factor))


def _is_irreducible(factor: Node) -> bool:
    if not _is_expanded(factor, or_constant=True):
        return False
    [polynomial] = polynomials(factor)
    common = math.gcd(*(int(each.numerator) for each in polynomial.values()))
    return common == 1 and [power for _, power in polynomial.factor_list()[1]] == [1]


def _in_factors(value: Any, symbol: Any) -> Any:
    if not value.is_Rational:
        return sympy.factor(value)
    return sympy.factorrat(value, visual=True)


def _is_single_fraction(tree: Node, *_: object) -> bool:
    bars = [node for node in walk(tree) if isinstance(node, Operation) and node.operator == "/"]
    parts = factors(tree)
    if any(_has_bar(factor) for factor, _ in parts if is_sum(factor)):
        return False
    top = tree.operand if isinstance(tree, Negation) else tree
    if isinstance(top, Operation) and top.operator == "*" and _has_bar(top):
        return False
    inner = [node for factor, _ in parts for node in walk(factor) if node in bars]
    return len(bars) - len(inner) == any(power < 0 for _, power in parts)


def _has_bar(node: Node) -> bool:
    parts = [part for term in terms(node) for part in factors(term)]
    return any(power < 0 or (is_sum(factor) and _has_bar(factor)) for factor, power in parts)


def _is_in_partial_fractions(tree: Node, model: Node, main: str) -> bool:
    seen = []
    for term in _terms_within(tree, main):
        parts = [(factor, power) for factor, power in factors(term) if _mentions(factor, main)]
        if all(power > 0 for _, power in parts):
            if any(_has_bar(factor) and _divides_by(factor, main) for factor, _ in parts):
                return False
            continue
        if any(_divides_by(factor, main) for factor, _ in parts):
            return False
        above = 0
        below: dict[Any, int] = {}
        for (_, power), polynomial in zip(parts, polynomials(*(f for f, _ in parts)), strict=True):
            if power > 0:
                above += power * _degree(polynomial, main)
                continue
            for base, times in polynomial.factor_list()[1]:
                if _degree(base, main):
                    below[base] = below.get(base, 0) - power * times
        if len(below) != 1 or above >= _degree(next(iter(below)), main):
            return False
        [(base, power)] = below.items()
        # `x/(x^2+1) + 1/(x^2+1)` is as good as its sum, unlike `1/x + 2/x`.
        seen.append((base.monic().as_expr(), power, above))
    return len(set(seen)) == len(seen)


def _terms_within(node: Node, main: str) -> Iterator[Node]:
    """Yield the terms, also from inside a constant multiple such as `(1/2)(1/x - 1/(x+2))`."""
    for term in terms(node):
        match [part for part in factors(term) if _mentions(part[0], main)]:
            case [(inner, 1)] if _divides_by(inner, main):
                yield from _terms_within(inner, main)
            case _:
                yield term


def _divides_by(node: Node, main: str) -> bool:
    parts = [part for term in terms(node) for part in factors(term)] if is_sum(node) else []
    return any((power < 0 and _mentions(f, main)) or _divides_by(f, main) for f, power in parts)


def _mentions(node: Node, main: str) -> int:
    return sum(isinstance(part, Variable) and identity(part.name) == main for part in walk(node))


def _degree(polynomial: Any, main: str) -> int:
    places = [i for i, each in enumerate(polynomial.ring.symbols) if identity(each.name) == main]
    return max(0, polynomial.degree(places[0])) if places else 0


def _is_completed_square(tree: Node, model: Node, main: str) -> bool:
    """The variable stands once, inside a square: as in `2(x - 1)^2 + 3`."""
    if _mentions(tree, main) != 1:
        return False
    squared = (node.left for node in walk(tree) if isinstance(node, Operation) and _is_square(node))
    return any(_mentions(base, main) for base in squared)


def _is_square(node: Operation) -> bool:
    return node.operator == "^" and whole_number(node.right) == 2


def _square_completed(value: Any, symbol: Any) -> Any:
    polynomial = value.as_poly(symbol)
    if polynomial is None or polynomial.degree() != 2:
        return value
    a, b, c = polynomial.all_coeffs()
    return a * (symbol + b / (2 * a)) ** 2 + (c - b**2 / (4 * a))


FORMS = {
    "factored": Form(_is_factored, _in_factors),
    "expanded": Form(_is_expanded, lambda value, symbol: sympy.expand(value)),
    "single_fraction": Form(_is_single_fraction, lambda value, symbol: sympy.together(value)),
    "partial_fractions": Form(_is_in_partial_fractions, sympy.apart),
    "completed_square": Form(_is_completed_square, _square_completed),
    "simplified": Form(
        lambda tree, model, main: is_simplified(tree, model),
        lambda value, symbol: sympy.simplify(value),
    ),
}
