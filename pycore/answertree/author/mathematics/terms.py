"""Takes an expression apart as it was written: into terms, factors and polynomials."""

from collections import Counter
from fractions import Fraction
from typing import Any

import sympy
from sympy.polys.rings import ring

from answertree.fields.spelling import spell
from answertree.fields.syntax import Negation, Node, Number, Operation, variables_in

_MAX_DEGREE = 40
_MAX_TERMS = 300
_MAX_ATOMS = 8
_MAX_DIGITS = 30


class Unwieldy(ArithmeticError):
    """Too large to multiply out or to factor at once, and so in no form that is asked for."""


def is_sum(node: Node) -> bool:
    return isinstance(node, Operation) and node.operator in "+-"


def terms(node: Node) -> list[Node]:
    """Return the terms, without their signs. A sum that is subtracted stays one term."""
    match node:
        case Operation("+", left, right):
            return terms(left) + terms(right)
        case Operation("-", left, right):
            return [*terms(left), right]
        case _:
            return [node]


def whole_number(node: Node) -> int | None:
    match node:
        case Number(value) if value.denominator == 1:
            return int(value)
        case Negation(Number(value)) if value.denominator == 1:
            return -int(value)
        case _:
            return None


def factors(node: Node, power: int = 1) -> list[tuple[Node, int]]:
    """Return the factors, without their signs; those under the bar have negative powers."""
    match node:
        case Negation(operand):
            return factors(operand, power)
        case Operation("*" | "/" as sign, left, right):
            return factors(left, power) + factors(right, power if sign == "*" else -power)
        case Operation("^", base, exponent) if (times := whole_number(exponent)) is not None:
            return factors(base, power * times)
        case _:
            return [(node, power)]


def letters(term: Node) -> frozenset[tuple[str, int]]:
    """Return what like terms have in common."""
    powers: Counter[str] = Counter()
    for factor, power in factors(term):
        if not isinstance(factor, Number):
            powers[spell(factor)] += power
    return frozenset((name, power) for name, power in powers.items() if power)


def has_variable(node: Node) -> bool:
    return bool(variables_in(node))


def polynomials(*nodes: Node) -> list[Any]:
    """Multiply out, in one ring. Whatever is no sum, product or power counts as a letter."""
    atoms = sorted({name for node in nodes for name in _atoms(node)})
    if len(atoms) > _MAX_ATOMS:
        raise Unwieldy
    field, *generators = ring([sympy.Symbol(name) for name in atoms or "x"], sympy.QQ)
    by_name = dict(zip(atoms, generators, strict=False))

    def times(first: Any, second: Any) -> Any:
        product = first * second
        digits = (abs(c.numerator) * c.denominator for c in product.values())
        large = len(product) > _MAX_TERMS or max(digits, default=0) > 10**_MAX_DIGITS
        if large or max(map(sum, product), default=0) > _MAX_DEGREE:
            raise Unwieldy
        return product

    def convert(node: Node) -> Any:
        match _step(node):
            case Number(value):
                return times(field.one, field(sympy.QQ(value.numerator, value.denominator)))
            case Negation(operand):
                return -convert(operand)
            case Operation("+", left, right):
                return convert(left) + convert(right)
            case Operation("-", left, right):
                return convert(left) - convert(right)
            case Operation("*", left, right):
                return times(convert(left), convert(right))
            case Operation("^", left, right):
                base, result = convert(left), field.one
                for _ in range(whole_number(right) or 0):
                    result = times(result, base)
                return result
            case _:
                return by_name[spell(node)]

    return [convert(node) for node in nodes]


def _step(node: Node) -> Node | None:
    """Return `node` as a step of polynomial arithmetic; None if it counts as a letter."""
    match node:
        case Operation("/", left, Number(value)) if value:
            return Operation("*", left, Number(Fraction(1) / value))
        case Operation("^", _, exponent):
            return node if (whole_number(exponent) or -1) >= 0 else None
        case Number() | Negation() | Operation("+" | "-" | "*"):
            return node
        case _:
            return None


def _atoms(node: Node) -> set[str]:
    match _step(node):
        case Negation(operand) | Operation("^", operand):
            return _atoms(operand)
        case Operation(_, left, right):
            return _atoms(left) | _atoms(right)
        case Number():
            return set()
        case _:
            return {spell(node)}
