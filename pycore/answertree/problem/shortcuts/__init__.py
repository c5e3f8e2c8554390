"""Quicker ways to sympy's own results, for the whole numbers and fractions that fill homework.

Each acts only during a run, on exact types, and leaves every other case to sympy. They know the
insides of the pinned sympy, so tests/problem/test_shortcuts*.py compare each with the long way.
"""

from typing import Any

from answertree.problem.shortcuts.matrices import speed_up_matrices
from answertree.problem.shortcuts.parser import speed_up_parser
from answertree.problem.shortcuts.tex import speed_up_tex


def speed_up(sympy: Any) -> None:
    speed_up_parser(sympy)
    if sympy.ZZ.dtype is int:  # with gmpy2 or python-flint, matrices hold their numbers instead
        speed_up_matrices(sympy)
        speed_up_tex(sympy)
