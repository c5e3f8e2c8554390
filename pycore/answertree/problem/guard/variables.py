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
from answertree.problem.templates import EVALUATORS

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
    if name in found.compared:
        return False
    if not is_variable_name(name):
        # "What is the speed?" names a variable too, so a word must be far from any checking.
        word = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
        named = any(word.search(prompt.question.text) for prompt in running.prompts)
        return named and name not in _exposed(running.program)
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


@lru_cache(maxsize=256)
def _exposed(program: Program) -> set[str]:
    """Return the names that are passed on whole, or alone combined with what an answer gave."""
    tree, answered = program.tree, _from_answers(program.tree)
    functions = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    data = variables(program).bound - answered - functions
    found = set(answered)
    for node in ast.walk(tree):
        match node:
            case (
                ast.Assign(value=whole)
                | ast.Return(value=ast.expr() as whole)
                | ast.For(iter=whole)
                | ast.comprehension(iter=whole)
            ):
                found.update(_bare_names(whole))
            case ast.BinOp() | ast.Compare() | ast.Call() if _names(node) & answered:
                for part in ast.iter_child_nodes(node):
                    if len(others := _names(part) & data) == 1:
                        found |= others
    return found


def _from_answers(tree: ast.Module) -> set[str]:
    """Return the names that may hold something of the student's, as any parameter may."""
    answered = {"input", *EVALUATORS, *(n.arg for n in ast.walk(tree) if isinstance(n, ast.arg))}
    flows: list[tuple[set[str], set[str]]] = []
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name=name):
                flows.append(({name}, _names(node)))
            case ast.Assign(targets=targets, value=value):
                flows += ((_names(target), _names(value)) for target in targets)
            case (
                ast.AugAssign(target=target, value=value)
                | ast.AnnAssign(target=target, value=ast.expr() as value)
                | ast.NamedExpr(target=target, value=value)
                | ast.For(target=target, iter=value)
                | ast.comprehension(target=target, iter=value)
            ):
                flows.append((_names(target), _names(value)))
            case ast.Call(func=ast.Attribute(value=owner, attr="append" | "add" | "extend")):
                flows.append((_names(owner), _names(node)))
    while more := {n for into, read in flows if read & answered for n in into} - answered:
        answered |= more
    return answered


def _names(node: ast.AST) -> set[str]:
    """Return the variables in `node`, but for those that only go into text."""
    if isinstance(node, ast.Name):
        return {node.id}
    if isinstance(node, ast.JoinedStr):
        return set()
    return {name for child in ast.iter_child_nodes(node) for name in _names(child)}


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
        case ast.Tuple(parts) | ast.List(parts) | ast.Set(parts) | ast.Dict(values=parts):
            return [name for part in parts for name in _bare_names(part)]
        case ast.Call(args=[first, *_]) if called_name(node) in _CONVERSIONS:
            return _bare_names(first)
    return []
