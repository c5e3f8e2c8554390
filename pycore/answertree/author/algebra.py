"""Builds sympy's objects from what was read, without `sympify` and so without `eval`.

Importing this module imports sympy, so the helpers import it only when they are called.
"""

import numbers
import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

import sympy

from answertree.author.misuse import Misuse
from answertree.fields import Field, Form, Unreadable
from answertree.fields.floats import ARITHMETIC
from answertree.fields.forms import read_expression
from answertree.fields.grammar import parse
from answertree.fields.lookalikes import plain_mathematics
from answertree.fields.matrices import Matrix, entry_tree
from answertree.fields.syntax import (
    CONSTANTS,
    Call,
    Constant,
    Negation,
    Node,
    Number,
    Operation,
    Variable,
    children,
)
from answertree.fields.tokens import Dialect

_MAX_EXACT_ROOT = 10_000
_COMPUTED_DIGITS = range(10, 18)  # a float this long was computed, and not written by hand
_INEXACT_DIGITS = 100  # more than `equivalent` can tell from exact


def build(node: Node, symbols: Mapping[str, Any]) -> Any:
    """Return `node` as a sympy expression, with the author's own symbols where given."""
    match node:
        case Number(value):
            return sympy.Rational(value.numerator, value.denominator)
        case Variable(name):
            return symbols[name] if name in symbols else sympy.Symbol(name)
        case Constant(name):
            return getattr(sympy, name)
        case Negation(operand):
            return -build(operand, symbols)
        case Operation("^", left, right):
            return _power(build(left, symbols), build(right, symbols))
        case Operation(sign, left, right):
            return ARITHMETIC[sign](build(left, symbols), build(right, symbols))
        case Call("exp", (exponent,)):
            return _power(sympy.E, build(exponent, symbols))
        case Call("cbrt", (radicand,)):
            return _power(build(radicand, symbols), sympy.Rational(1, 3))
        case Call(function, arguments):
            return getattr(sympy, function)(*(build(each, symbols) for each in arguments))


def build_as_written(node: Node, symbols: Mapping[str, Any]) -> Any:
    """Like `build`, but nothing is worked out, collected or reordered."""
    parts = [build_as_written(child, symbols) for child in children(node)]
    match node:
        case Negation():
            return _negative(parts[0])
        case Operation("+" | "-" as sign, left):
            first = (
                parts[0].args
                if isinstance(left, Operation) and left.operator in "+-"
                else parts[:1]
            )
            last = _negative(parts[1]) if sign == "-" else parts[1]
            return sympy.Add(*first, last, evaluate=False)
        case Operation("*" | "/" as sign):
            last = sympy.Pow(parts[1], -1, evaluate=False) if sign == "/" else parts[1]
            return sympy.Mul(*sympy.Mul.make_args(parts[0]), last, evaluate=False)
        case Operation():
            return sympy.Pow(*parts, evaluate=False)
        case Call(function):
            return getattr(sympy, function)(*parts, evaluate=False)
        case _:
            return build(node, symbols)


def _negative(value: Any) -> Any:
    if value.is_Number and value > 0:
        return -value
    return sympy.Mul(-1, *sympy.Mul.make_args(value), evaluate=False)


def _power(base: Any, exponent: Any) -> Any:
    """Raise to a power, exactly unless that hides a root of very high order.

    To simplify `1.89^-0.55360844`, sympy builds integers of millions of digits, and it turns
    `exp(-0.55360844 ln 1.89)` into that power.
    """
    if exponent.is_Rational and exponent.q % 2 and 1 < exponent.q < 1000 and _is_negative(base):
        return (-1) ** (exponent.p % 2) * _power(-base, exponent)  # the real root, as at school
    if exponent.has(sympy.log) or (exponent.is_Rational and (base.is_number or base.is_Mul)):
        long = (each for each in exponent.atoms(sympy.Rational) if each.q > _MAX_EXACT_ROOT)
        exponent = exponent.xreplace({each: each.evalf(_INEXACT_DIGITS) for each in long})
    return base**exponent


def _is_negative(base: Any) -> bool:
    return bool(base.is_number and base.is_negative)


def build_matrix(matrix: Matrix) -> Any:
    return sympy.Matrix([[build(entry_tree(entry), {}) for entry in row] for row in matrix])


def exact(value: object) -> Any:
    """Return an author's or a student's value as an expression, with `0.1` as one tenth."""
    if isinstance(value, str):
        return build(read_expression(Field(form=Form.EXPRESSION), value), {})
    if isinstance(value, sympy.Poly):
        value = value.as_expr()
    if isinstance(value, sympy.Expr):
        # Not those of `_power`, which are floats so that sympy leaves them alone.
        floats = (each for each in value.atoms(sympy.Float) if each._prec < 3 * _INEXACT_DIGITS)
        return value.xreplace({each: _meant(each) for each in floats})
    if isinstance(value, numbers.Rational):
        return sympy.Rational(int(value.numerator), int(value.denominator))
    if isinstance(value, numbers.Real | Decimal):
        return exact(sympy.Float(str(value)))
    if isinstance(value, numbers.Complex):
        return exact(value.real) + sympy.I * exact(value.imag)
    raise Misuse(f"Cannot compare a {type(value).__name__}: give a number or an expression.")


def exact_pair(answer: object, expected: object) -> tuple[Any, Any]:
    """Like `exact`, but `mg(h+1)` is a product where those are the letters of `expected`."""
    letters = set(re.findall("[A-Za-z]", expected)) if isinstance(expected, str) else set()
    wanted = _exact_with(expected, letters - CONSTANTS.keys())
    return _exact_with(answer, {each.name for each in wanted.free_symbols}), wanted


def _exact_with(value: object, letters: set[str]) -> Any:
    try:
        return exact(value)
    except Unreadable:
        dialect = Dialect(tuple(sorted(letters)), others=True)
        return build(parse(plain_mathematics(str(value)), dialect), {})


def is_rough(value: object) -> bool:
    """Tell whether `value` holds a computed float, such as `1/3` or `2**0.5`, and not `0.25`."""
    if isinstance(value, sympy.Basic):
        return any(map(_is_computed, value.atoms(sympy.Float)))
    if isinstance(value, complex):
        return is_rough(value.real) or is_rough(value.imag)
    return isinstance(value, float) and _is_computed(value)


def _is_computed(number: Any) -> bool:
    return len(Decimal(str(number)).normalize().as_tuple().digits) in _COMPUTED_DIGITS


def _meant(number: Any) -> Any:
    """Return a float's digits as a fraction; or a third, if that is what they were cut from."""
    digits = Fraction(str(number))
    simple = digits.limit_denominator(_MAX_EXACT_ROOT)
    is_cut = _is_computed(number) and abs(simple - digits) * 10**14 < abs(digits)
    return sympy.Rational(simple if is_cut else digits)
