"""The strings in a script, which is how it names a file. Scripts are read here, and not run."""

import ast
import re
import warnings
from collections.abc import Iterator

ANY = "\0"  # stands for the computed part of a name
PRIVATE_WORD = re.compile("solution|grading", re.IGNORECASE)

_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%\d*[sd](?![0-9A-Fa-f]%)|^(?=\.\w+$)")


def as_pattern(name: str) -> str:
    """Put one `ANY` for each run of computed parts and placeholders."""
    return re.sub(f"{ANY}+", ANY, _PLACEHOLDER.sub(ANY, name))


def strings(code: str) -> Iterator[str]:
    try:
        with warnings.catch_warnings(action="ignore"):  # TeX is full of unknown escapes
            pending: list[ast.AST] = [ast.parse(code)]
    except (SyntaxError, ValueError, RecursionError):
        yield code  # perhaps written for the page's Python, which is newer than this one
        return
    while pending:
        node = pending.pop()
        if (text := _template(node)) != ANY:
            yield text
            pending += (part for part in _parts(node) if _template(part) == ANY)
        else:
            pending += ast.iter_child_nodes(node)


def _parts(node: ast.AST) -> list[ast.AST]:
    """Return the pieces that an f-string or a sum joins together."""
    if isinstance(node, ast.JoinedStr):
        return list(node.values)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return [*_parts(node.left), *_parts(node.right)]
    return [node]


def _template(node: ast.AST) -> str:
    text = "".join(
        part.value if isinstance(part, ast.Constant) and isinstance(part.value, str) else ANY
        for part in _parts(node)
    )
    return text if text.strip(ANY) else ANY
