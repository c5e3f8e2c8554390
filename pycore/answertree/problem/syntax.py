"""A script as a tree, for those who read it and do not run it.

The reader may be an older Python than the page's, which runs the script. What that cannot parse
must still be given its libraries.
"""

import ast
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from answertree.problem.program import called_name, included_modules, sources
from answertree.problem.results import Script

_IMPORT = re.compile(
    r"^([ \t]*)((?:from[ \t]+\S+[ \t]+)?import\b(?:[ \t]*\([^)]*\)|(?:\\\r?\n|.)*))", re.MULTILINE
)
_DOTTED_NAME = re.compile(r"[^\W\d]\w*(?:\.\w+){0,9}")
_NOT_PYTHON = (SyntaxError, ValueError, RecursionError, MemoryError)


@lru_cache(maxsize=64)
def parsed(code: str) -> ast.Module:
    """Return the tree, or failing that one with only the imports and the names.

    A syntax error is reported by the run that meets it.

    >>> print(ast.unparse(parsed("import math\\nmath.pi $")))
    import math
    math
    math.pi
    """
    code = code.removeprefix("\ufeff")
    with warnings.catch_warnings(action="ignore"):  # TeX in a plain string
        try:
            return ast.parse(code)
        except _NOT_PYTHON:
            return ast.Module([*_outline(code)], [])


def _outline(code: str) -> Iterator[ast.stmt]:
    for found in _IMPORT.finditer(code):
        indent, statement = found.groups()
        for node in _statements(statement, code, found.start()):
            # It may well stand in a `try`, so it must not stop a build.
            yield ast.Try([node], [ast.ExceptHandler(None, None, [])], [], []) if indent else node
    for name, start in {found[0]: found.start() for found in _DOTTED_NAME.finditer(code)}.items():
        yield from _statements(name, code, start)


def _statements(piece: str, code: str, start: int) -> list[ast.stmt]:
    with suppress(*_NOT_PYTHON):
        return ast.increment_lineno(ast.parse(piece), code.count("\n", 0, start)).body
    return []


def nodes_of(script: Script) -> list[ast.AST]:
    """Return every node of a script and of the modules that it includes."""
    return [node for _, code in sources(script) for node in ast.walk(parsed(code))]


def imports(script: Script) -> set[str]:
    """Return the top-level names of the libraries that a script or its modules import."""
    names: set[str] = set()
    for node in nodes_of(script):
        match node:
            case ast.Import(names=aliases):
                names.update(alias.name for alias in aliases)
            case ast.ImportFrom(module=str(module), level=0):
                names.add(module)
            case ast.Call():
                names.add(imported_by_call(node))
    return {name.partition(".")[0] for name in names if name} - included_modules(script)


def imported_by_call(call: ast.Call) -> str:
    """Return "a.b" for `import_module("a.b")` and its like, and otherwise ""."""
    match call.args:
        case [ast.Constant(str(module)), *_] if re.match(r"\w", module):
            return module if called_name(call) in ("__import__", "import_module") else ""
    return ""


def names_in(node: ast.AST) -> set[str]:
    """Return the variables and attributes that `node` mentions."""
    found = (getattr(part, "id", "") or getattr(part, "attr", "") for part in ast.walk(node))
    return set(filter(None, found))
