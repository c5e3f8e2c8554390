"""What a script's use of the helpers asks of a site, or of a process that will run it."""

import ast
from collections.abc import Iterable

from answertree.problem import Script, imports
from answertree.problem.syntax import nodes_of

# What each helper imports only once it is called.
_IMPORTED_BY: dict[str, tuple[str, ...]] = {
    "ask_expression": ("sympy",),
    "ask_matrix": ("sympy",),
    "ask_vector": ("sympy",),
    "ask_vectors": ("sympy",),
    **{
        f"blank.{kind}": ("sympy", f"answertree.author.mathematics.{module}")
        for kind, module in (
            *(("equation", "equations"), ("expression", "expressions"), ("interval", "reals")),
            *(("list", "collections"), ("matrix", "arrays"), ("set", "collections")),
            *(("steps", "working"), ("vector", "arrays")),
        )
    },
    "blank.quantity": ("pint", "answertree.author.mathematics.units"),
    "chi_squared": ("mpmath",),
    "equivalent": ("sympy",),
    "fisher_f": ("mpmath",),
    "plot": ("answertree.author.plotting",),
    "student_t": ("mpmath",),
}
HELPER_MODULES = frozenset(
    module for row in _IMPORTED_BY.values() for module in row if module.startswith("answertree.")
)


def modules_needed(scripts: Iterable[Script | None]) -> set[str]:
    """Return what to import ahead of `scripts`, so that no run of theirs pays for it.

    >>> sorted(modules_needed([Script("from answertree.author import ask_matrix"), None]))
    ['answertree', 'answertree.author', 'sympy']
    """
    modules: set[str] = set()
    for script in filter(None, scripts):
        modules |= imports(script) | helpers_import(script.code, script.files)
    return modules | ({"answertree.author"} if "answertree" in modules else set())


def helpers_import(code: str, files: tuple[tuple[str, str], ...] = ()) -> set[str]:
    """Return what the helpers that `code` or its modules name would import when called.

    >>> helpers_import("from answertree.author import *; ask_number()")
    set()
    >>> helpers_import("from answertree import author; author.ask_matrix()")
    {'sympy'}
    """
    if "answertree" not in code and not files:
        return set()
    nodes = nodes_of(Script(code, files=files))
    names = {part for node in nodes for part in _name(node).split(".")}
    if "answertree" not in names:
        return set()
    if "blank" in names:
        names |= {f"blank.{kind}" for node in nodes for kind in _kinds(node, names)}
    return {module for name in names for module in _IMPORTED_BY.get(name, ())}


def _kinds(node: ast.AST, names: set[str]) -> list[str]:
    """Return what may name a kind of blank. A bare `set` or `list` is Python's own."""
    match node:
        case ast.Attribute(owner, kind):
            return [] if _name(owner) == "plot" else [kind]  # `plot.vector` is an arrow
        case ast.Constant(str(kind)) if "getattr" in names:
            return [kind]
        case ast.ImportFrom("answertree.author.blank", aliases):
            everything = any(alias.name == "*" for alias in aliases)
            return list(names) if everything else [alias.name for alias in aliases]
        case _:
            return []


def _name(node: ast.AST) -> str:
    match node:
        case ast.Name(name) | ast.Attribute(attr=name) | ast.alias(name):
            return name
        case ast.ImportFrom(str(name)) | ast.Constant(str(name)):  # the latter for `getattr`
            return name
        case _:
            return ""
