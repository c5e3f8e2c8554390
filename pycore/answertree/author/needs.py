"""What a script's use of the helpers asks of a site, or of a process that will run it."""

import ast
from collections.abc import Iterable

from answertree.problem import Script, imports
from answertree.problem.program import load

_ALGEBRAIC = frozenset({"ask_expression", "ask_matrix", "ask_vector", "ask_vectors", "equivalent"})


def modules_needed(scripts: Iterable[Script | None]) -> set[str]:
    """Return what to import ahead of `scripts`, so that no run of theirs pays for it.

    >>> sorted(modules_needed([Script("from answertree.author import ask_matrix"), None]))
    ['answertree', 'answertree.author', 'sympy']
    """
    modules: set[str] = set()
    for script in filter(None, scripts):
        modules |= imports(script) | ({"sympy"} if needs_sympy(script.code) else set())
    return modules | ({"answertree.author"} if "answertree" in modules else set())


def needs_sympy(code: str) -> bool:
    """Tell whether `code` imports the helpers and names one that imports sympy when called.

    >>> needs_sympy("from answertree.author import *; ask_number()")
    False
    >>> needs_sympy("from answertree import author; author.ask_matrix()")
    True
    """
    if "answertree" not in code:
        return False
    try:
        tree = load(code).tree
    except SyntaxError:
        return False  # it cannot run, so it needs nothing
    names = {part for node in ast.walk(tree) for part in _name(node).split(".")}
    return "answertree" in names and not names.isdisjoint(_ALGEBRAIC)


def _name(node: ast.AST) -> str:
    match node:
        case ast.Name(name) | ast.Attribute(attr=name) | ast.alias(name):
            return name
        case ast.ImportFrom(str(name)) | ast.Constant(str(name)):  # the latter for `getattr`
            return name
        case _:
            return ""
