"""What runs on the teacher's Python and not on the page's."""

import ast
import sys
from collections.abc import Iterator
from dataclasses import dataclass

from answertree.checking.findings import Weight
from answertree.checking.syntax import parsed

# These import in Pyodide, and fail when used.
_NEEDS_A_SYSTEM = {
    "subprocess": "start a program",
    "os.system": "start a program",
    "os.popen": "start a program",
    "os.fork": "start a process",
    "multiprocessing": "start a process",
    "concurrent.futures.ProcessPoolExecutor": "start a process",
    "concurrent.futures.ThreadPoolExecutor": "start a thread",
    "threading.Thread": "start a thread",
    "threading.Timer": "start a thread",
    "signal.alarm": "set an alarm",
    "socket.socket": "use the network",
    "socket.create_connection": "use the network",
    "urllib.request": "use the network",
    "http.client": "use the network",
}
# In Python 3.11 and gone by 3.14. Whole modules need no list: the page's own is read.
_REMOVED = (
    *("ast.Num", "ast.Str", "ast.Bytes", "ast.NameConstant", "ast.Ellipsis"),
    *("configparser.SafeConfigParser", "locale.format", "locale.resetlocale"),
    *("pkgutil.find_loader", "pkgutil.get_loader", "re.template", "re.TEMPLATE"),
    *("typing.io", "typing.re", "unittest.makeSuite"),
)


@dataclass(frozen=True, slots=True)
class Modules:
    """What a script can import in the page."""

    standard: frozenset[str]  # dotted names
    packages: frozenset[str]  # top-level names, with all below them
    withheld: frozenset[str]  # dotted names inside those packages

    def has(self, name: str) -> bool:
        parts = name.split(".")
        if parts[0] in self.packages:
            return self.withheld.isdisjoint(".".join(parts[: end + 1]) for end in range(len(parts)))
        # Some submodules, such as os.path, are made as their parent loads.
        return parts[0] in self.standard


@dataclass(frozen=True, slots=True)
class Obstacle:
    line: int
    weight: Weight
    message: str


def obstacles(code: str, modules: Modules) -> Iterator[Obstacle]:
    module = parsed(code)
    seen = set()
    for line, name, imported, guarded in _names_used(module):
        if imported and not modules.has(name):
            name = name if name.startswith("answertree") else name.partition(".")[0]
            message = f"The page's Python has no module {name} (line {line})."
            if guarded:
                message += " The script allows for that, but the grader will take the other path."
            elif name.partition(".")[0] not in (*sys.stdlib_module_names, "answertree"):
                message += " If it is a package, list it under `packages` in assignment.toml."
        elif use := next((u for n, u in _NEEDS_A_SYSTEM.items() if _within(name, n)), None):
            if imported:
                continue
            message, name = f"The page's Python cannot {use}: {name} (line {line}).", use
        elif name in _REMOVED:
            message = f"The page's Python, 3.14, no longer has {name} (line {line})."
        else:
            continue
        if name not in seen:
            seen.add(name)
            yield Obstacle(line, Weight.WARNING if guarded else Weight.FAULT, message)


def _within(name: str, parent: str) -> bool:
    return name == parent or name.startswith(f"{parent}.")


def _names_used(module: ast.Module) -> Iterator[tuple[int, str, bool, bool]]:
    """Yield line, dotted name, whether it is a module's import, and whether a `try` guards it."""
    guarded = {
        id(node)
        for attempt in ast.walk(module)
        if isinstance(attempt, ast.Try) and any(map(_catches_absence, attempt.handlers))
        for statement in attempt.body
        for node in ast.walk(statement)
    }
    never_run = {
        id(node)
        for test in ast.walk(module)
        if isinstance(test, ast.If) and ast.unparse(test.test).endswith("TYPE_CHECKING")
        for statement in test.body
        for node in ast.walk(statement)
    }
    aliases: dict[str, str] = {}
    nodes = [node for node in ast.walk(module) if id(node) not in never_run]
    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.partition(".")[0]
                aliases[alias.asname or top] = alias.name if alias.asname else top
                yield node.lineno, alias.name, True, id(node) in guarded
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.lineno, node.module, True, id(node) in guarded
            for alias in node.names:
                aliases[alias.asname or alias.name] = f"{node.module}.{alias.name}"
    for node in nodes:
        if isinstance(node, ast.Attribute | ast.Name):
            first, dot, rest = ast.unparse(node).partition(".")
            if first in aliases:
                yield node.lineno, aliases[first] + dot + rest, False, id(node) in guarded


def _catches_absence(handler: ast.ExceptHandler) -> bool:
    caught = ast.unparse(handler.type) if handler.type else "Exception"
    return any(name in caught for name in ("ImportError", "ModuleNotFoundError", "Exception"))
