"""Checks the code that is about to be evaluated, node by node, against the allow-list."""

import ast
import builtins
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from types import ModuleType

from answertree.problem.guard import vocabulary
from answertree.problem.guard.authorship import Authorship
from answertree.problem.guard.notation import number_cut_by_comma
from answertree.problem.guard.refusals import NotMathematics, TooLarge, UnknownName
from answertree.problem.guard.size import check_size
from answertree.problem.guard.variables import is_offered, variables
from answertree.problem.running import Running

_LONGEST_CODE = 200_000
_MISSING = object()
_NUMERAL = re.compile(r"[-+]?[0-9_.]+(?:[eE][-+]?[0-9]+)?(?:/[0-9]+)?")
_CELL = re.compile(r"(?!.*__)[\w +\-*/^().,]*")

_ALWAYS = (
    *(ast.Expression, ast.Module, ast.Interactive, ast.Expr, ast.Assign, ast.keyword),
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Subscript, ast.Slice),
    *(ast.List, ast.Tuple, ast.Set, ast.Dict),
    *(ast.operator, ast.unaryop, ast.boolop, ast.cmpop, ast.expr_context),
    # Parts of the forms below, which stand or fall with them.
    *(ast.arguments, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp),
)
# For the author alone, as in `eval("lambda x: " + answer)`.
_KEYWORDS: dict[type[ast.AST], str] = {
    ast.Lambda: "lambda",
    ast.FunctionDef: "def",
    ast.Return: "return",
    ast.comprehension: "for",
    ast.For: "for",
    ast.If: "if",
    ast.Import: "import",
    ast.ImportFrom: "import",
    ast.alias: "import",
}


@dataclass(frozen=True, slots=True)
class Scope:
    """What names will mean when the code is evaluated."""

    names: Mapping[str, object]
    is_scripts: bool = False  # the script's own variables, and not names chosen for the answer
    provisional: bool = False  # for `compile`: names are checked again at `eval`


def review(running: Running, text: str, code: str, scope: Scope, mode: str = "eval") -> None:
    """Raise a `Refusal` unless `code`, which was made from `text`, may be evaluated."""
    if not any(running.given):
        return  # no word of the student's has reached the script yet
    if len(code) > _LONGEST_CODE:
        raise TooLarge
    if (number := number_cut_by_comma(text)) and number == number_cut_by_comma(running.given[-1]):
        running.cut_numbers[len(running.given)] = number
    authorship = Authorship(running, text)
    try:
        tree = ast.parse(code.lstrip(" \t"), "<string>", mode)
        if authorship.breaks_out():
            raise NotMathematics
        reviewer = _Reviewer(running, authorship, scope)
        reviewer.visit(tree)
        check_size(tree, reviewer.resolve)
    except (RecursionError, MemoryError):
        raise TooLarge from None
    except (NotMathematics, UnknownName, TooLarge):
        if not authorship.wrote_all():
            raise


class _Reviewer:
    def __init__(self, running: Running, authorship: Authorship, scope: Scope) -> None:
        self._running = running
        self._author = authorship
        self._scope = scope
        self._script = variables(running.program)
        self._parameters: set[str] = set()

    def visit(self, node: ast.AST) -> None:
        match node:
            case ast.Constant(value=str(text)):
                _require(self._author.wrote(text))
            case ast.Constant(value=value):
                _require(not isinstance(value, bytes))
            case ast.Name(id=name):
                stored = not isinstance(node.ctx, ast.Load)
                allowed = self._may_assign(name) if stored else self._may_read(name)
                if not allowed and not self._author.wrote(name):
                    raise UnknownName(name)
            case ast.Call():
                self._call(node)
            case ast.Attribute():
                self._attribute(node)
            case ast.arg(arg=name):
                self._parameters.add(name)
                self._children(node)
            case ast.Expression(body=ast.List() as cells):
                self._cells(cells)
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                for loop in node.generators:
                    names = ast.walk(loop.target)
                    self._parameters.update(n.id for n in names if isinstance(n, ast.Name))
                self._children(node)
            case _:
                keyword = _KEYWORDS.get(type(node))
                _require(self._author.wrote(keyword) if keyword else isinstance(node, _ALWAYS))
                self._children(node)

    def resolve(self, node: ast.expr) -> object:
        match node:
            case ast.Name(id=name):
                return self._lookup(name)
            case ast.Attribute(value=ast.Name(id=name), attr=attribute):
                if vocabulary.is_mathematical_module(module := self._lookup(name)):
                    return vars(module).get(attribute, _MISSING)
        return _MISSING

    def _children(self, node: ast.AST) -> None:
        for child in ast.iter_child_nodes(node):
            self.visit(child)

    def _cells(self, node: ast.List) -> None:
        """Let a matrix answer, or a part of one, keep the quotes round its cells."""
        for part in node.elts:
            match part:
                case ast.List():
                    self._cells(part)
                case ast.Constant(value=str(text)) if _CELL.fullmatch(text):
                    pass
                case _:
                    self.visit(part)

    def _lookup(self, name: str) -> object:
        value = self._scope.names.get(name, _MISSING)
        return vars(builtins).get(name, _MISSING) if value is _MISSING else value

    def _may_read(self, name: str) -> bool:
        if name in self._parameters:
            return True
        value = self._lookup(name)
        if value is _MISSING:  # a function's body may be evaluated later, when it has a value
            standard = name in vocabulary.ELEMENTARY | vocabulary.CONSTANTS
            return (
                self._scope.provisional
                or (standard and name not in self._script.bound)
                or (name in self._script.bound and is_offered(self._running, name))
            )
        if vocabulary.is_mathematical_function(name, value) or vocabulary.means_itself(name, value):
            return True
        lambdified = getattr(value, "__name__", "") == "_lambdifygenerated"
        own_function = lambdified or (
            callable(value) and vocabulary.library_of(value) == "__main__"
        )
        if not self._scope.is_scripts:
            return own_function or vocabulary.is_quantity(value) or _is_unknown_function(value)
        if own_function:
            return name in vocabulary.ELEMENTARY
        return vocabulary.is_quantity(value) and is_offered(self._running, name)

    def _may_assign(self, name: str) -> bool:
        if name in self._parameters or self._scope.provisional:
            return True
        unused = self._lookup(name) is _MISSING and name not in self._script.bound
        return vocabulary.is_variable_name(name) and (unused or not self._scope.is_scripts)

    def _attribute(self, node: ast.Attribute) -> None:
        """Allow `math.sqrt` and the like, and otherwise only what the author wrote."""
        reading = isinstance(node.ctx, ast.Load)
        if reading and isinstance(node.value, ast.Name) and not node.attr.startswith("_"):
            value = self.resolve(node)
            if vocabulary.is_mathematical_function(node.attr, value):
                return
            if vocabulary.means_itself(node.attr, value):
                return
            if vocabulary.is_sympy_notation(self._lookup(node.value.id), node.attr):
                return
            if self._scope.provisional and node.value.id in vocabulary.MODULE_NAMES:
                return
        _require(self._author.wrote(node.attr))
        self.visit(node.value)

    def _call(self, node: ast.Call) -> None:
        match node.args:
            case [ast.Constant(value=str(text)), *rest] if self._takes_text(node.func, text):
                for argument in (*rest, *node.keywords):
                    self.visit(argument)
            case _:
                self._children(node)

    def _takes_text(self, function: ast.expr, text: str) -> bool:
        """Whether this is a call such as sympy's parser writes: `Symbol('x')`, `Float('0.5')`."""
        sympy, callee = sys.modules.get("sympy"), self.resolve(function)
        if not sympy or not isinstance(callee, type):
            return False
        if callee in (sympy.Float, sympy.Rational, sympy.Integer, sympy.Number):
            return _NUMERAL.fullmatch(text) is not None
        if callee is sympy.Symbol:
            return text.isidentifier() and "__" not in text
        if callee is not sympy.Function:
            return False
        if not may_name_a_function(text, self._author):
            raise UnknownName(text)
        return True


def may_name_a_function(name: str, authorship: Authorship) -> bool:
    """`lambdify` turns a function that sympy does not know into a call of that name."""
    if not name.isidentifier() or (hasattr(builtins, name) and name != "abs"):
        return False
    return (
        vocabulary.is_variable_name(name)
        or len(name) <= 2
        or name.lower() in vocabulary.ELEMENTARY
        or authorship.declared(name)
    )


def _is_unknown_function(value: object) -> bool:
    module: ModuleType | None = sys.modules.get("sympy.core.function")
    return module is not None and isinstance(value, module.UndefinedFunction)


def _require(allowed: bool) -> None:
    if not allowed:
        raise NotMathematics
