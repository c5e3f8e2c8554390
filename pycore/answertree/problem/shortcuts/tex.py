"""Typesets a matrix of fractions straight from its numbers."""

import functools
import sys
from typing import Any

from answertree.problem.running import current

_USUAL_SETTINGS = {"mode": "plain", "mat_str": None, "mat_delim": "[", "fold_short_frac": None}
_WIDEST = 10  # beyond this, sympy writes an `array`


def speed_up_tex(sympy: Any) -> None:
    printer = sys.modules["sympy.printing.latex"].LatexPrinter
    original = printer.doprint

    def is_plain_matrix(value: Any) -> bool:
        return (
            type(value) is sympy.Matrix
            and (value._rep.domain is sympy.ZZ or value._rep.domain is sympy.QQ)
            and value.cols <= _WIDEST
        )

    @functools.wraps(original)
    def doprint(self: Any, expr: Any) -> Any:
        usual = type(self) is printer and _USUAL_SETTINGS.items() <= self._settings.items()
        if not (usual and current() and is_plain_matrix(expr)):
            return original(self, expr)
        body = r"\\".join(" & ".join(map(_fraction, row)) for row in expr._rep.to_list())
        return rf"\left[\begin{{matrix}}{body}\end{{matrix}}\right]"

    printer.doprint = doprint


def _fraction(number: Any) -> str:
    top, bottom = number.numerator, number.denominator
    if bottom == 1:
        return str(top)
    return rf"{'- ' if top < 0 else ''}\frac{{{abs(top)}}}{{{bottom}}}"
