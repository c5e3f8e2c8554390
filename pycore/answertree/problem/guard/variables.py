"""Which of a script's own variables an evaluated answer is evidently meant to use.

In `for x in points: eval(answer)`, an answer may say `x`. In `eval(answer) == x`, it may not.
"""

import ast
import re
from dataclasses import dataclass
from functools import lru_cache

from answertree.problem.guard.vocabulary import is_variable_name
from answertree.problem.markup import formulas
from answertree.problem.program import Program, called_name
from answertree.problem.running import Running

_CUSTOMARY = ("x", "y", "z", "t")
_COMPARERS = ("isclose", "allclose", "close", "equivalent", "equals", "array_equal", "Eq")
_OF_A_DIFFERENCE = ("abs", "fabs", "Abs", "simplify", "expand", "norm")
_CONVERSIONS = ("float", "int", "round", "str", "sorted", "set", "list", "N", "S", "sympify")


@dataclass(frozen=True, slots=True)
class Variables:
    bound: frozenset[str]  # every name that the script assigns or defines
    varied: frozenset[str]  # loop variables and parameters
    compared: frozenset[str]  # checked against something, as a right answer is
    shares_scope: bool  # calls `globals()` or `locals()`, so any dictionary may be its scope


def is_offered(running: Running, name: str) -> bool:
    found = variables(running.program)
    if not is_variable_name(name) or name in found.compared:
        return False
    if name in found.varied or name in _CUSTOMARY:
        return True
    shown = (tex for prompt in running.prompts for tex, _ in formulas(prompt.question.text))
    return any(name in re.findall(r"[^\W\d_]+(?:_?[0-9]+)?", tex) for tex in shown)


@lru_cache(maxsize=256)
def variables(program: Program) -> Variables:
    bound: set[str] = set()
    varied: set[str] = set()
    compared: set[str] = set()
    shares_scope = False
    for node in ast.walk(program.tree):
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.FunctionDef(name=name):
                bound.add(name)
            case ast.arg(arg=name):
                bound.add(name)
                varied.add(name)
            case ast.For(target=target) | ast.comprehension(target=target):
                varied.update(n.id for n in ast.walk(target) if isinstance(n, ast.Name))
            case ast.Call(func=ast.Name(id="globals" | "locals" | "vars"), args=[]):
                shares_scope = True
        compared.update(_compared_in(node))
    return Variables(frozenset(bound), frozenset(varied), frozenset(compared), shares_scope)


def _compared_in(node: ast.AST) -> list[str]:
    match node:
        case ast.Compare(left=left, comparators=others):
            sides = [left, *others]
        case ast.Call(args=sides) if called_name(node) in _COMPARERS:
            pass
        case ast.Call(args=[ast.BinOp(left=left, op=ast.Sub(), right=right), *_]):
            sides = [left, right] if called_name(node) in _OF_A_DIFFERENCE else []
        case _:
            return []
    if sides and all(isinstance(side, ast.Constant) for side in sides[1:]):
        return []  # `x > 0` is about x, and not about an answer
    return [name for side in sides for name in _bare_names(side)]


def _bare_names(node: ast.expr) -> list[str]:
    match node:
        case ast.Name(id=name) | ast.Subscript(value=ast.Name(id=name)):
            return [name]
        case ast.Tuple(elts=parts) | ast.List(elts=parts) | ast.Set(elts=parts):
            return [name for part in parts for name in _bare_names(part)]
        case ast.Call(args=[first, *_]) if called_name(node) in _CONVERSIONS:
            return _bare_names(first)
    return []
