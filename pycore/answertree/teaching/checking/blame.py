"""Tells a script that tripped on an answer from one that would have tripped on any."""

import ast
from functools import lru_cache

from answertree.problem.syntax import names_in, parsed


def depends_on_answers(code: str, line: int) -> bool:
    """Say whether an answer could reach the statement on `line`; in doubt, that it could."""
    module, reached = _names_that_answers_reach(code)
    covering = [
        node
        for node in ast.walk(module)
        if isinstance(node, ast.stmt) and node.lineno <= line <= (node.end_lineno or node.lineno)
    ]
    return not covering or _touches(covering[-1], reached)


@lru_cache(maxsize=32)
def _names_that_answers_reach(code: str) -> tuple[ast.Module, frozenset[str]]:
    """Let an answer spread to all that a statement beside it assigns, or might change in place."""
    module = parsed(code)
    statements = [node for node in ast.walk(module) if isinstance(node, ast.stmt)]
    reached = {"input", "stdin"} | {
        alias.asname or alias.name
        for node in statements
        if isinstance(node, ast.ImportFrom | ast.Import)
        for alias in node.names
        if alias.name.startswith(("ask_", "input"))
    }
    while True:
        fresh = {name for node in statements if _touches(node, reached) for name in _changes(node)}
        if fresh <= reached:
            return module, frozenset(reached)
        reached |= fresh


def _touches(statement: ast.stmt, reached: frozenset[str] | set[str]) -> bool:
    return any(name in reached or name.startswith("ask_") for name in names_in(statement))


def _changes(statement: ast.stmt) -> set[str]:
    names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.Expr(value=ast.Call(func=ast.Name(id="print" | "require" | "award" | "deduct"))):
            return {node.id for node in names if isinstance(node.ctx, ast.Store)}
        case ast.Expr():
            return {node.id for node in names}
    targets = (
        node for node in ast.walk(statement) if isinstance(getattr(node, "ctx", None), ast.Store)
    )
    return {
        node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)
    }
