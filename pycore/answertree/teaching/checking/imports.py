"""A script's import statements, read alike for `build` and for `check`."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from answertree.problem import Script, included_modules, sources
from answertree.problem.syntax import names_in, parsed

_CATCH_ABSENCE = frozenset({"ImportError", "ModuleNotFoundError", "Exception", "BaseException"})


@dataclass(frozen=True, slots=True)
class Import:
    module: str  # "" for a relative import
    names: tuple[str, ...]  # of `from module import ...`, any of which may be a module
    line: int
    optional: bool  # inside a `try` that handles its absence


def imports_in(code: str) -> Iterator[Import]:
    for node, optional in nodes_that_run(parsed(code)):
        match node:
            case ast.Import(aliases):
                yield from (Import(alias.name, (), node.lineno, optional) for alias in aliases)
            case ast.ImportFrom(module, aliases, level):
                names = tuple(alias.name for alias in aliases)
                yield Import("" if level else module or "", names, node.lineno, optional)


def library_imports(script: Script) -> Iterator[tuple[str, Import]]:
    """Yield what a script and its modules import, but for each other, with the file's name."""
    own = included_modules(script)
    for name, code in sources(script):
        for found in imports_in(code):
            top = (found.module or name.replace("/", ".")).partition(".")[0]
            if top not in own:
                yield name, found


def nodes_that_run(module: ast.Module) -> Iterator[tuple[ast.AST, bool]]:
    """Yield each node in order, with whether a `try` around it allows for a missing module."""
    pending: list[tuple[ast.AST, bool]] = [(module, False)]
    while pending:
        node, optional = pending.pop()
        yield node, optional
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.If) and _is_for_type_checkers(node.test):
            children = list(node.orelse)
        tried = []
        if isinstance(node, ast.Try) and _catches_absence(node):
            tried = node.body + node.orelse
        pending += ((child, optional or child in tried) for child in reversed(children))


def _is_for_type_checkers(test: ast.expr) -> bool:
    return getattr(test, "id", getattr(test, "attr", "")) == "TYPE_CHECKING"


def _catches_absence(attempt: ast.Try) -> bool:
    return any(not it.type or names_in(it.type) & _CATCH_ABSENCE for it in attempt.handlers)
