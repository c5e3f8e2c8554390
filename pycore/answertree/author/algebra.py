"""Builds sympy's objects from what was read, without `sympify` and so without `eval`.

Importing this module imports sympy, so the helpers import it only when they are called.
"""

import numbers
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import sympy

from answertree.author.misuse import Misuse
from answertree.fields import Field, Form
from answertree.fields.bounds import ARITHMETIC
from answertree.fields.forms import read_expression
from answertree.fields.matrices import Matrix, entry_tree
from answertree.fields.syntax import Call, Constant, Negation, Node, Number, Operation, Variable

_MAX_EXACT_ROOT = 10_000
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
        case Call(function, arguments):
            return getattr(sympy, function)(*(build(each, symbols) for each in arguments))


def _power(base: Any, exponent: Any) -> Any:
    """Raise to a power, exactly unless that hides a root of very high order.

    To simplify `1.89^-0.55360844`, sympy builds integers of millions of digits, and it turns
    `exp(-0.55360844 ln 1.89)` into that power.
    """
    if exponent.has(sympy.log) or (exponent.is_Rational and (base.is_number or base.is_Mul)):
        long = (each for each in exponent.atoms(sympy.Rational) if each.q > _MAX_EXACT_ROOT)
        exponent = exponent.xreplace({each: each.evalf(_INEXACT_DIGITS) for each in long})
    return base**exponent


def build_matrix(matrix: Matrix) -> Any:
    return sympy.Matrix([[build(entry_tree(entry), {}) for entry in row] for row in matrix])


def exact(value: object) -> Any:
    """Return an author's or a student's value as an expression, with `0.1` as one tenth."""
    if isinstance(value, str):
        return build(read_expression(Field(form=Form.EXPRESSION), value), {})
    if isinstance(value, sympy.Poly):
        value = value.as_expr()
    if isinstance(value, sympy.Expr):
        return value.xreplace(
            {each: sympy.Rational(str(each)) for each in value.atoms(sympy.Float)}
        )
    if isinstance(value, numbers.Rational):
        return sympy.Rational(int(value.numerator), int(value.denominator))
    if isinstance(value, numbers.Real | Decimal):
        return exact(sympy.Float(str(value)))
    if isinstance(value, numbers.Complex):
        return exact(value.real) + sympy.I * exact(value.imag)
    raise Misuse(f"Cannot compare a {type(value).__name__}: give a number or an expression.")
