"""Refuses arithmetic such as `9**9**9`, by estimating it before anything works it out.

The estimate is a short decimal, or NaN where a symbol makes it unknown. What gets past it meets
the host's limits on time and memory instead.
"""

import ast
import decimal
from collections.abc import Callable
from decimal import Decimal

from answertree.problem.guard.refusals import TooLarge

_MOST_DIGITS = 100_000
_LARGEST_EXPONENT = 1_000_000  # (1 + 1/n)**n stays small, but exact fractions make it long
_LARGEST_COUNT = 20_000
_LARGEST_SIDE = 500

_UNKNOWN = Decimal("NaN")
# Our own range, since decimal's widest differs between the browser's 32 bits and the grader's 64.
_OUT_OF_RANGE = (decimal.Overflow, decimal.Underflow)
_ROUGH = decimal.Context(prec=16, Emax=_MOST_DIGITS, Emin=-_MOST_DIGITS, traps=[*_OUT_OF_RANGE])
_E = Decimal("2.718281828459045")
_CONSTANTS = {"pi": Decimal("3.141592653589793"), "E": _E, "e": _E}

_FACTORIALS = ("factorial", "factorial2", "gamma", "subfactorial", "primorial")
_COUNTING = (
    *_FACTORIALS,
    *("fibonacci", "lucas", "tribonacci", "catalan", "bell", "bernoulli", "euler", "harmonic"),
    *("partition", "legendre", "hermite", "laguerre", "chebyshevt", "chebyshevu"),
)
_CHOOSING = ("binomial", "comb", "perm", "RisingFactorial", "FallingFactorial")
_SIZE_KEEPING = (
    *("Integer", "Float", "Number", "S", "N", "Decimal", "int", "float", "round", "abs", "Abs"),
    *("floor", "ceil", "ceiling", "trunc", "max", "Max", "simplify", "expand", "nsimplify"),
)


def check_size(tree: ast.AST, resolve: Callable[[ast.expr], object]) -> None:
    """`resolve` gives the value that a name has, if it has one."""
    try:
        with decimal.localcontext(_ROUGH):
            _Estimator(resolve).estimate(tree)
    except _OUT_OF_RANGE:
        raise TooLarge from None


class _Estimator:
    def __init__(self, resolve: Callable[[ast.expr], object]) -> None:
        self._resolve = resolve

    def estimate(self, node: ast.AST) -> Decimal:
        match node:
            case ast.Constant(value=value):
                return _number(value)
            case ast.Name(id=name) | ast.Attribute(value=ast.Name(), attr=name):
                number = _number(self._resolve(node))
                return _CONSTANTS.get(name, number) if number.is_nan() else number
            case ast.UnaryOp(op=operator, operand=operand):
                size = self.estimate(operand)
                return -size if isinstance(operator, ast.USub) else size
            case ast.BinOp():
                return self._operation(node)
            case ast.Call(func=function, args=arguments, keywords=keywords):
                self.estimate(function)
                sizes = [self.estimate(a) for a in (*arguments, *(k.value for k in keywords))]
                return _call(str(getattr(self._resolve(function), "__name__", "S")), sizes)
        for child in ast.iter_child_nodes(node):
            self.estimate(child)
        return _UNKNOWN

    def _operation(self, node: ast.BinOp) -> Decimal:
        left, right = self.estimate(node.left), self.estimate(node.right)
        match node.op:
            case ast.Add():
                return left + right
            case ast.Sub():
                return left - right
            case ast.Mult():
                if _is_sequence(node.left) or _is_sequence(node.right):
                    _limit([left, right], _LARGEST_SIDE)
                return left * right
            case ast.Div() | ast.FloorDiv():
                return left / right
            case ast.Pow():
                rounded = not left.is_nan() and any(map(self._is_float, (node.left, node.right)))
                return _rounded_power(left, right) if rounded else _power(left, right)
            case ast.LShift():
                return left * _power(Decimal(2), right)
        return _UNKNOWN

    def _is_float(self, node: ast.expr) -> bool:
        """Whether a number has a fixed length, as `1/10**7` has in Python and not in sympy."""
        match node:
            case ast.UnaryOp(operand=operand):
                return self._is_float(operand)
            case ast.BinOp(left=left, op=operator, right=right):
                names = (n for n in ast.walk(node) if isinstance(n, ast.Name))
                is_pythons = all(type(self._resolve(name)) is int for name in names)
                divides = isinstance(operator, ast.Div) and is_pythons
                return divides or self._is_float(left) or self._is_float(right)
            case ast.Call(func=function):
                return getattr(self._resolve(function), "__name__", "") in ("Float", "float")
        return isinstance(getattr(node, "value", None), float) or type(self._resolve(node)) is float


def _is_sequence(node: ast.expr) -> bool:
    if isinstance(node, ast.BinOp):
        return _is_sequence(node.left) or _is_sequence(node.right)
    return isinstance(node, ast.List | ast.Tuple)


def _number(value: object) -> Decimal:
    if isinstance(value, str):  # as in the Float('1e999') that sympy's parser writes
        return _ROUGH.create_decimal(value.replace("_", "").strip().partition("/")[0])
    return _ROUGH.create_decimal(value) if isinstance(value, int | float) else _UNKNOWN


def _call(name: str, sizes: list[Decimal]) -> Decimal:
    if not sizes:
        return _UNKNOWN
    first = sizes[0]
    if name in ("pow", "Pow", "power") and len(sizes) == 2:
        return _power(first, sizes[1])
    if name in ("Rational", "Fraction"):
        return first / sizes[1] if len(sizes) > 1 else first
    if name == "exp":
        return _power(_E, first)
    if name == "sqrt":
        return abs(first).sqrt()
    if name in ("eye", "zeros", "ones", "Identity"):
        _limit(sizes, _LARGEST_SIDE)
    elif name in ("N", "Float", "round"):
        _limit(sizes[1:], _LARGEST_COUNT)  # digits asked for
    elif name in _CHOOSING:
        _limit(
            [min(sizes[-1], abs(first - sizes[-1])) if len(sizes) > 1 else first], _LARGEST_COUNT
        )
    elif name in _COUNTING:
        _limit([first], _LARGEST_COUNT)
    if name in _FACTORIALS and first > 1:
        return (first / _E) ** first * (first * 2 * _CONSTANTS["pi"]).sqrt()  # Stirling's formula
    return first if name in _SIZE_KEEPING else _UNKNOWN


def _power(base: Decimal, exponent: Decimal) -> Decimal:
    if not exponent.is_finite():
        return _UNKNOWN
    if abs(base) in (0, 1):
        return abs(base)
    _limit([exponent], _LARGEST_EXPONENT)
    return abs(base) ** exponent


def _rounded_power(base: Decimal, exponent: Decimal) -> Decimal:
    return abs(base) ** exponent if base and exponent.is_finite() else _UNKNOWN


def _limit(sizes: list[Decimal], largest: int) -> None:
    if any(size.is_finite() and abs(size) > largest for size in sizes):
        raise TooLarge
