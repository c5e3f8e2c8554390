"""What runs on the teacher's Python and not on the page's."""

import ast
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace

from answertree.files import Problem
from answertree.problem import Script, included_modules, sources
from answertree.problem.syntax import imported_by_call, parsed
from answertree.teaching.checking.findings import Finding, Role, Trouble, Weight, script_of
from answertree.teaching.checking.imports import imports_in, nodes_that_run

_TIME_ZONES = "zoneinfo.ZoneInfo"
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
    "signal.setitimer": "set an alarm",
    "asyncio.run": "wait for a coroutine",
    _TIME_ZONES: "look up a time zone, unless `packages` lists tzdata",
    "socket.socket": "use the network",
    "socket.create_connection": "use the network",
    "urllib.request": "use the network",
    "http.client": "use the network",
}


@dataclass(frozen=True, slots=True)
class Modules:
    """What a script can import in the page."""

    standard: frozenset[str]  # dotted names
    packages: frozenset[str]  # top-level names, with all below them
    core: frozenset[str]  # the parts of `answertree`

    def has(self, name: str) -> bool:
        parts = name.split(".")
        if parts[0] in self.packages:
            return parts[0] != "answertree" or len(parts) == 1 or parts[1] in self.core
        # Some submodules, such as os.path, are made as their parent loads.
        return parts[0] in self.standard


@dataclass(frozen=True, slots=True)
class Obstacle:
    line: int
    weight: Weight
    message: str


def missing_from_the_page(problem: Problem, seed: int, modules: Modules) -> Iterator[Finding]:
    for role in Role:  # once released, the other two scripts run in the page as well
        if script := script_of(problem, role):
            for found in obstacles(script, modules):
                weight = found.weight if role is Role.STUDENT else Weight.WARNING
                yield Finding(Trouble.BROWSER, weight, role, seed, (), found.message, found.message)


def obstacles(script: Script, modules: Modules) -> Iterator[Obstacle]:
    modules = replace(modules, packages=modules.packages | included_modules(script))
    for name, code in sources(script):
        yield from _obstacles_in(code, "" if name == script.name else f"{name}, ", modules)


def _obstacles_in(code: str, file: str, modules: Modules) -> Iterator[Obstacle]:
    seen = set()
    for line, name, imported, guarded in _names_used(code):
        if imported and not modules.has(name):
            name = name if name.startswith("answertree") else name.partition(".")[0]
            message = f"The page's Python has no module {name} ({file}line {line})."
            if guarded:
                message += " The script allows for that, but plain Python may take the other path."
            elif name.partition(".")[0] not in (*sys.stdlib_module_names, "answertree"):
                message += " If it is a package, list it under `packages` in assignment.toml."
        elif use := next((u for n, u in _NEEDS_A_SYSTEM.items() if _within(name, n)), None):
            if imported or (_within(name, _TIME_ZONES) and modules.has("tzdata")):
                continue
            message, name = f"The page's Python cannot {use}: {name} ({file}line {line}).", use
        else:
            continue
        if name not in seen:
            seen.add(name)
            yield Obstacle(line, Weight.WARNING if guarded else Weight.FAULT, message)


def _within(name: str, parent: str) -> bool:
    return name == parent or name.startswith(f"{parent}.")


def _names_used(code: str) -> Iterator[tuple[int, str, bool, bool]]:
    """Yield line, dotted name, whether it is a module's import, and whether a `try` guards it."""
    for found in imports_in(code):
        if found.module:
            yield found.line, found.module, True, found.optional
    nodes = list(nodes_that_run(parsed(code)))
    aliases = dict(alias for node, _ in nodes for alias in _aliases(node))
    for node, guarded in nodes:
        if isinstance(node, ast.Call) and (module := imported_by_call(node)):
            yield node.lineno, module, True, guarded
        if isinstance(node, ast.Attribute | ast.Name):
            first, dot, rest = ast.unparse(node).partition(".")
            if first in aliases:
                yield node.lineno, aliases[first] + dot + rest, False, guarded


def _aliases(node: ast.AST) -> Iterator[tuple[str, str]]:
    """Yield each name that an import binds, with the dotted name that it stands for."""
    if isinstance(node, ast.Import):
        for alias in node.names:
            top = alias.name.partition(".")[0]
            yield alias.asname or top, alias.name if alias.asname else top
    elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
        for alias in node.names:
            yield alias.asname or alias.name, f"{node.module}.{alias.name}"
