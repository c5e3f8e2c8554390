"""A script as a tree."""

import ast
import warnings
from functools import lru_cache


@lru_cache(maxsize=64)
def parsed(code: str) -> ast.Module:
    """Return the tree, or an empty one: a syntax error is reported by the run that meets it."""
    try:
        with warnings.catch_warnings(action="ignore"):  # TeX in a plain string
            return ast.parse(code)
    except (SyntaxError, ValueError, RecursionError):
        return ast.Module([], [])


def names_in(node: ast.AST) -> set[str]:
    """Return the variables and attributes that `node` mentions."""
    found = (getattr(part, "id", "") or getattr(part, "attr", "") for part in ast.walk(node))
    return set(filter(None, found))
