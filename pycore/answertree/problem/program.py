"""A script made ready to run: parsed, compiled and tokenised once, however many runs follow.

The modules that it includes are numbered as further lines of it, and share its filename. So tags,
the guard and verdicts treat all of an author's code alike.
"""

import ast
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType

from answertree.problem.comments import Comments
from answertree.problem.results import Script

FILENAME = "<problem>"  # marks the script's own frames, whatever its file is called
CHECKPOINT = "__checkpoint__"  # a builtin that raises again if the run has been stopped


@dataclass(frozen=True, slots=True, eq=False)
class Program:
    bytecode: CodeType
    tree: ast.Module
    lines: tuple[str, ...]
    comments: Comments
    sets_attributes: bool  # so it may change a module that the next run will use
    modules: Mapping[str, CodeType]  # those included, by the names that import them
    offsets: Mapping[str, int]  # an included file's name, to the number of lines before its own

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    def place(self, number: int) -> tuple[str, int]:
        """Return the included file that has this line, or "" for the script, and its line there."""
        for name, offset in reversed(list(self.offsets.items())):
            if number > offset:
                return name, number - offset
        return "", number


@lru_cache(maxsize=256)
def load(code: str, files: tuple[tuple[str, str], ...] = ()) -> Program:
    """Raises SyntaxError, whose `filename` is FILENAME or an included file's, if not Python."""
    lines: list[str] = []
    offsets: dict[str, int] = {}
    compiled: dict[str, CodeType] = {}
    statements: list[ast.stmt] = []
    sets_attributes = False
    for name, text in [(FILENAME, code), *(file for file in files if module_name(file[0]))]:
        text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        offsets[name] = len(lines)
        tree, compiled[name], sets = _compile(text, name, len(lines))
        lines += text.split("\n")
        statements[:0] = tree.body  # the script's own come last, as they end last
        sets_attributes |= sets
    del offsets[FILENAME]
    return Program(
        compiled.pop(FILENAME),
        ast.Module(statements, []),
        tuple(lines),
        Comments("\n".join(lines)),
        sets_attributes,
        {module_name(name): bytecode for name, bytecode in compiled.items()},
        offsets,
    )


def _compile(code: str, name: str, offset: int) -> tuple[ast.Module, CodeType, bool]:
    if "\0" in code:
        raise SyntaxError("the script contains a null character; save it as UTF-8")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # TeX in plain strings is full of "invalid" escapes
        try:
            tree = ast.parse(code, name)
            if offset:
                compile(tree, name, "exec", dont_inherit=True)  # for errors on its own lines
                ast.increment_lineno(tree, offset)
            sets_attributes = _prepare(tree)
            bytecode = compile(tree, FILENAME, "exec", dont_inherit=True, optimize=0)
        except (ValueError, RecursionError, MemoryError) as error:
            raise SyntaxError(f"the script cannot be compiled: {error}") from error
    return tree, bytecode, sets_attributes


def module_name(file: str) -> str:
    """Return the name that imports an included file, or "" if it is not Python.

    >>> module_name("lib/units.py"), module_name("lib/__init__.py"), module_name("data.csv")
    ('lib.units', 'lib', '')
    """
    if not file.endswith(".py"):
        return ""
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def sources(script: Script) -> list[tuple[str, str]]:
    """Return the name and code of the script, and then of each module that it includes."""
    return [(script.name, script.code), *(file for file in script.files if module_name(file[0]))]


def included_modules(script: Script) -> set[str]:
    """Return the top-level names that a script imports from its own files."""
    return {module_name(name).partition(".")[0] for name, _ in script.files} - {""}


def called_name(call: ast.Call) -> str:
    """Return "f" for both `f(x)` and `module.f(x)`."""
    match call.func:
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name
    return ""


def _prepare(tree: ast.Module) -> bool:
    """Put a checkpoint wherever the script could swallow the exception that stops it.

    Returns whether the script sets attributes, which the same walk finds out.
    """
    sets_attributes = False
    for node in list(ast.walk(tree)):
        match node:
            case ast.ExceptHandler():
                node.body.insert(0, _checkpoint(node))
            case ast.Try(finalbody=[first, *_]) | ast.TryStar(finalbody=[first, *_]):
                node.finalbody.insert(0, _checkpoint(first))
            case ast.While() | ast.For() if any(isinstance(n, ast.With) for n in ast.walk(node)):
                node.body.insert(0, _checkpoint(node))  # `with suppress(BaseException)`
            case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Name(id="setattr"):
                sets_attributes = True
    return sets_attributes


def _checkpoint(place: ast.AST) -> ast.stmt:
    call = ast.Expr(ast.Call(ast.Name(CHECKPOINT, ast.Load()), [], []))
    return ast.fix_missing_locations(ast.copy_location(call, place))
