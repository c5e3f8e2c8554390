"""Lets only mathematics pass from a student's text to `eval`, `sympify` and their kin."""

from answertree.problem.guard.evaluators import guarded_builtins
from answertree.problem.guard.sympy_hooks import guard_ast_parser, guard_sympy

__all__ = ["guard_ast_parser", "guard_sympy", "guarded_builtins"]
