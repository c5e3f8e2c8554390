"""Exact arithmetic on a tree, and the limits that keep `9^9^9` away from sympy."""

import cmath
import math
from dataclasses import dataclass
from fractions import Fraction

from answertree.fields.floats import ARITHMETIC, CONSTANTS, function
from answertree.fields.kinds import slip
from answertree.fields.numerals import MAX_DIGITS, fits
from answertree.fields.syntax import (
    Call,
    Constant,
    Negation,
    Node,
    Number,
    Operation,
    Variable,
    children,
    rational,
)

MAX_EXPONENT = 10_000
MAX_FACTORIAL = 1_000
MAX_RADICAND = 500  # digits: sympy tries to factor whatever stands under a root
MAX_GROWTH = 20_000  # digits that working the expression out exactly might take


def fold(node: Node) -> Fraction | Node:
    """Work out each part that is rational arithmetic, so that `0.5` and `2/4` become one."""
    match node:
        case Number(value):
            return value
        case Negation(operand):
            inner = fold(operand)
            return -inner if isinstance(inner, Fraction) else Negation(inner)
        case Operation(sign, left, right):
            first, second = fold(left), fold(right)
            if sign == "/" and second == 0:
                raise slip("division_by_zero")
            if isinstance(first, Fraction) and isinstance(second, Fraction):
                result = _exactly(sign, first, second)
                if result is not None:
                    return result
            return Operation(sign, as_tree(first), as_tree(second))
        case Call(function, arguments):
            return Call(function, tuple(as_tree(fold(argument)) for argument in arguments))
        case _:
            return node


def as_tree(folded: Fraction | Node) -> Node:
    return rational(folded) if isinstance(folded, Fraction) else folded


def _exactly(sign: str, left: Fraction, right: Fraction) -> Fraction | None:
    if sign == "^":
        if left == 0 and right < 0:
            raise slip("division_by_zero")
        if right.denominator != 1 or digits_in(left) * abs(right) > MAX_DIGITS:
            return None
    result: Fraction = ARITHMETIC[sign](left, right)
    return result if fits(result) else None


def digits_in(value: Fraction) -> float:
    return math.log10(max(abs(value.numerator), value.denominator))


@dataclass(frozen=True, slots=True)
class _Estimate:
    value: complex  # with every variable near 1; infinite when floats cannot tell
    digits: float
    logarithmic: bool = False  # sympy turns `exp(n * log(9))` into `9**n`


def check_size(tree: Node) -> None:
    """Refuse a division by zero, and powers or factorials too large to work out at once."""
    _estimate(as_tree(fold(tree)))


def _estimate(node: Node) -> _Estimate:
    match node:
        case Number(value):
            return _Estimate(float(value), digits_in(value))
        case Variable(name):
            # Unlike values for unlike names, so that `1/(a-b)` stays finite.
            return _Estimate(1 + sum(map(ord, name)) % 97 / 1009 + 1 / 7919, 0.3)
        case Constant(name):
            return _Estimate(CONSTANTS[name], 0.3)
    parts = [_estimate(child) for child in children(node)]
    digits = _growth(node, parts)
    if not digits <= MAX_GROWTH:
        raise slip("too_large")
    logarithmic = isinstance(node, Call) and node.function == "log"
    logarithmic = logarithmic or any(part.logarithmic for part in parts)
    return _Estimate(_roughly(node, [part.value for part in parts]), digits, logarithmic)


def _growth(node: Node, parts: list[_Estimate]) -> float:
    last = parts[-1]
    match node:
        case Call("exp") | Operation("^", Constant("E")) if not last.logarithmic:
            return last.digits if _magnitude(last.value) < math.inf else math.inf
        case Call("sqrt" | "cbrt") | Operation("^") if _is_large_root(node, parts):
            return math.inf
        case Call("exp") | Operation("^"):
            times = _magnitude(last.value)
            return parts[0].digits * max(times, 1) if times <= MAX_EXPONENT else math.inf
        case Call("factorial" | "binomial"):
            count = max(_magnitude(part.value) for part in parts)
            return 3 * count if count <= MAX_FACTORIAL else math.inf
        case Call("floor" | "ceiling" | "sin" | "cos" | "tan" | "cot" | "sec" | "csc"):
            # These need every digit before the point.
            return last.digits if _magnitude(last.value) < math.inf else math.inf
        case _:
            return sum(part.digits for part in parts)


def _is_large_root(node: Node, parts: list[_Estimate]) -> bool:
    exponent = parts[-1].value
    is_root = isinstance(node, Call) or not float(exponent.real).is_integer()
    return is_root and parts[0].digits > MAX_RADICAND


def _magnitude(value: complex) -> float:
    return math.hypot(value.real, value.imag)


def _roughly(node: Node, values: list[complex]) -> complex:
    first = values[0]
    try:
        match node:
            case Operation(sign):
                return complex(ARITHMETIC[sign](complex(first), values[1]))
            case Call("Abs" | "floor" | "ceiling"):
                return abs(first)
            case Call("factorial"):
                return math.gamma(abs(first) + 1)
            case Call("binomial"):
                return math.comb(round(abs(first)), round(abs(values[1]))) * 1.0
            case Call(name):
                return complex(function(name, cmath)(*map(complex, values)))
            case _:
                return -first
    except (ArithmeticError, ValueError):
        return math.inf
