"""Writes sympy's objects as a student would type them."""

import re
from functools import lru_cache
from typing import Any

import sympy
from sympy.printing.str import StrPrinter

from answertree.fields.syntax import familiar_name

_SIGNS = {"==": "="}
# `2*x` and `(x-1)*(x+1)` need no star, while `1/2*x`, `x^2*y` and `2*e - 1` would read otherwise.
_NEEDLESS_STAR = re.compile(r"(?<![\w.^/])([0-9.]+)\*(?=[a-df-zA-DF-Z(])|(?<=\))\*(?=\()")


class _Printer(StrPrinter):  # type: ignore[misc]
    def _print_Function(self, call: Any) -> str:
        name = "ln" if call.func is sympy.log and len(call.args) == 1 else call.func.__name__
        return f"{familiar_name(name)}({self.stringify(call.args, ', ')})"

    def _print_Float(self, number: Any) -> str:
        return str(super()._print_Float(number)).replace("e+", "e")

    def _print_Infinity(self, _: Any) -> str:
        return "inf"

    def _print_NegativeInfinity(self, _: Any) -> str:
        return "-inf"

    def _print_Relational(self, relation: Any) -> str:
        sign = _SIGNS.get(relation.rel_op, relation.rel_op)
        return f"{self._print(relation.lhs)} {sign} {self._print(relation.rhs)}"

    def _print_Or(self, options: Any) -> str:
        return str(self.stringify(options.args, " or "))

    def _print_And(self, conditions: Any) -> str:
        return str(self.stringify(conditions.args, " and "))

    def _print_FiniteSet(self, members: Any) -> str:
        return f"{{{self.stringify(members.args, ', ')}}}"

    def _print_EmptySet(self, _: Any) -> str:
        return "{}"

    def _print_Reals(self, _: Any) -> str:
        return "(-inf, inf)"

    def _print_Interval(self, span: Any) -> str:
        ends = self.stringify((span.start, span.end), ", ")
        return f"{'[('[bool(span.left_open)]}{ends}{'])'[bool(span.right_open)]}"

    def _print_Union(self, parts: Any) -> str:
        return str(self.stringify(parts.args, " U "))

    def parenthesize(self, item: Any, level: int, strict: bool = False) -> str:
        is_bare = not isinstance(item, sympy.Expr) and not item.is_Boolean
        return str(self._print(item) if is_bare else super().parenthesize(item, level, strict))


@lru_cache(maxsize=1024, typed=True)
def typed(value: Any, variables: tuple[str, ...] = ()) -> str:
    """Return text that the grammar reads as `value`, in a field with these `variables`.

    >>> typed(sympy.sympify("2*x**3*asin(x) + E"))
    '2x^3*arcsin(x) + e'
    """
    # `real_root` asks whether its argument is real, and ours all are.
    if value.has(sympy.im):
        value = value.replace(sympy.im, lambda _: sympy.S.Zero)
    taken = {*variables, *(symbol.name for symbol in value.free_symbols)}
    names = {sympy.E: "exp(1)" if taken & {"e", "E"} else "e"}
    names[sympy.I] = "sqrt(-1)" if taken & {"i", "I"} else "i"
    printer = _Printer({"full_prec": False})
    printer._print_Exp1 = printer._print_ImaginaryUnit = names.__getitem__
    text = printer.doprint(value).replace("**", "^")
    return _NEEDLESS_STAR.sub(lambda star: star[1] or ("*" if "/" in text else ""), text)
