"""Works a tree out in floating point: quickly, without sympy, and with real odd roots."""

import cmath
import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from types import ModuleType
from typing import Any

from answertree.fields.syntax import Call, Constant, Negation, Node, Number, Operation, Variable

Formula = Callable[[Mapping[str, float]], Any]

ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
}
CONSTANTS = {"pi": math.pi, "E": math.e, "I": 1j, "oo": math.inf}
NO_VALUE = (ArithmeticError, ValueError, TypeError)

_RECIPROCAL = {"cot": "tan", "sec": "cos", "csc": "sin"}
_RECIPROCAL |= {f"{name}h": f"{other}h" for name, other in _RECIPROCAL.items()}
_LARGEST_ROOT = 999


def value_of(constant: Node) -> float | complex | None:
    """Return the value of a tree without variables, as a float if it is real."""
    for library in (math, cmath):
        try:
            value = complex(as_formula(constant, library)({}))
            if not cmath.isnan(value):
                return value.real if abs(value.imag) <= 1e-14 * abs(value.real) else value
        except NO_VALUE:
            continue
    return None


def as_formula(node: Node, library: ModuleType = math) -> Formula:
    """Return `node` as a function of its variables, which raises `NO_VALUE` where it has none."""
    match node:
        case Number(value):
            number = float(value)
            return lambda point: number
        case Constant(name):
            return lambda point: CONSTANTS[name]
        case Variable(name):
            return lambda point: point[name]
        case Negation(operand):
            inner = as_formula(operand, library)
            return lambda point: 0 - inner(point)  # never -0j, which lies across a branch cut
        case Operation(sign, left, right):
            first, second = as_formula(left, library), as_formula(right, library)
            combine = _power(library) if sign == "^" else ARITHMETIC[sign]
            return lambda point: combine(first(point), second(point))
        case Call(name, arguments):
            parts, call = [as_formula(each, library) for each in arguments], function(name, library)
            return lambda point: call(*[part(point) for part in parts])


def function(name: str, library: ModuleType) -> Callable[..., Any]:
    """Return one of the grammar's functions, from `math` or `cmath`."""
    if name in _RECIPROCAL:
        return lambda x: 1 / getattr(library, _RECIPROCAL[name])(x)
    if name[1:] in _RECIPROCAL:
        inverse = getattr(library, "a" + _RECIPROCAL[name[1:]])
        return lambda x: math.pi / 2 if name == "acot" and not x else inverse(1 / x)
    if name == "cbrt":
        return lambda x: _power(library)(x, 1 / 3)
    return _OTHERS.get(name) or getattr(library, name)


def _power(library: ModuleType) -> Callable[[Any, Any], Any]:
    def power(base: Any, exponent: Any) -> Any:
        if not base.imag and not exponent.imag and base.real < 0 and exponent.real % 1:
            root = Fraction(exponent.real).limit_denominator(_LARGEST_ROOT)
            if root.denominator % 2 and math.isclose(root, exponent.real, rel_tol=1e-14):
                return (-1) ** (root.numerator % 2) * abs(base) ** exponent.real
        return math.pow(base, exponent) if library is math else base**exponent

    return power


def _binomial(count: float, chosen: float) -> float:
    if count % 1 == chosen % 1 == 0 and 0 <= count <= 10_000:
        return float(math.comb(int(count), int(chosen))) if chosen >= 0 else 0.0
    return math.gamma(count + 1) / math.gamma(chosen + 1) / math.gamma(count - chosen + 1)


_OTHERS: dict[str, Callable[..., Any]] = {
    "Abs": abs,
    "sign": lambda x: x and x / abs(x),
    "floor": lambda x: float(math.floor(x)),
    "ceiling": lambda x: float(math.ceil(x)),
    "factorial": lambda x: math.gamma(x + 1),
    "binomial": _binomial,
}
