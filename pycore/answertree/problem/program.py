"""A script made ready to run: parsed, compiled and tokenised once, however many runs follow."""

import ast
import re
import warnings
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

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""


@lru_cache(maxsize=256)
def load(code: str) -> Program:
    """Raises SyntaxError if `code` is not Python."""
    code = code.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in code:
        raise SyntaxError("the script contains a null character; save it as UTF-8")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # TeX in plain strings is full of "invalid" escapes
        try:
            tree = ast.parse(code, FILENAME)
            sets_attributes = _prepare(tree)
            bytecode = compile(tree, FILENAME, "exec", dont_inherit=True, optimize=0)
        except (ValueError, RecursionError, MemoryError) as error:
            raise SyntaxError(f"the script cannot be compiled: {error}") from error
        return Program(bytecode, tree, tuple(code.split("\n")), Comments(code), sets_attributes)


def imports(script: Script) -> set[str]:
    """Return the top-level names of the modules that a script imports anywhere."""
    try:
        tree = load(script.code).tree
    except SyntaxError:
        return set()
    names: set[str] = set()
    for node in ast.walk(tree):
        match node:
            case ast.Import(names=aliases):
                names.update(alias.name for alias in aliases)
            case ast.ImportFrom(module=str(module), level=0):
                names.add(module)
            case ast.Call(args=[ast.Constant(value=str(module)), *_]):
                if called_name(node) in ("__import__", "import_module"):
                    names.add(module)
    return {name.partition(".")[0] for name in names if re.match(r"\w", name)}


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
