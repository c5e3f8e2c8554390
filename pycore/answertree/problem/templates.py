"""The author's own words in what a line prints or evaluates, read from the script's syntax tree."""

import ast
import re
from collections import defaultdict
from functools import lru_cache

from answertree.problem.program import Program, called_name

Template = list[str | None]  # literal text, and None where a value goes

EVALUATORS = ("eval", "exec", "compile", "sympify", "S", "parse_expr")

_PLACEHOLDER = re.compile(r"\{\w*(?:![rsa])?(?::[^{}]*)?\}|%(?:\(\w+\))?[-+0-9.]*[sdrfgi]")
_DEEPEST = 4  # names and functions followed from the printing line


@lru_cache(maxsize=256)
def constants(program: Program) -> frozenset[str]:
    """Return the script's string constants, and their parts between placeholders."""
    whole = {
        node.value
        for node in ast.walk(program.tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    }
    return frozenset(whole.union(*map(_PLACEHOLDER.split, whole)) - {""})


def literal_spans(program: Program, line: int, text: str) -> list[tuple[int, int]]:
    """Return the parts of `text` that the statement on `line` spells out itself."""
    for template in _templates(program).get(line, []):
        if spans := _align(template, text) or _align(template, text.removesuffix("\n")):
            return spans
    return []


def evaluated_literals(program: Program, line: int, text: str) -> list[str]:
    """Return the parts of `text` that the `eval`, or its kin, on `line` spells out itself."""
    match _evaluated(program).get(line, []):
        case [template]:  # with two, we could not tell whose text this is
            return [text[start:end] for start, end in _align(template, text)]
    return []


@lru_cache(maxsize=256)
def _evaluated(program: Program) -> dict[int, list[Template]]:
    reader = _Reader(program.tree)
    by_line: dict[int, list[Template]] = defaultdict(list)
    for node in ast.walk(program.tree):
        if isinstance(node, ast.Call) and node.args and called_name(node) in EVALUATORS:
            for line in range(node.lineno, (node.end_lineno or node.lineno) + 1):
                by_line[line].append(_joined(reader.read(node.args[0])))
    return by_line


def _align(template: Template, text: str) -> list[tuple[int, int]]:
    spans = []
    position = 0
    for index, literal in enumerate(template):
        if literal is None:
            continue
        last = index == len(template) - 1
        start = text.rfind(literal, position) if last else text.find(literal, position)
        position = start + len(literal)
        if start < 0 or (index == 0 and start > 0) or (last and position < len(text)):
            return []
        spans.append((start, position))
    return spans


@lru_cache(maxsize=256)
def _templates(program: Program) -> dict[int, list[Template]]:
    reader = _Reader(program.tree)
    by_line: dict[int, list[Template]] = defaultdict(list)
    for node in ast.walk(program.tree):
        match node:
            case ast.Assert(msg=ast.expr() as message):
                arguments = [message]
            case ast.Raise(exc=ast.Call(args=arguments)):
                pass
            case ast.Call(
                func=ast.Name(id="print" | "input") | ast.Attribute(attr="write"), args=arguments
            ):
                pass
            case _:
                continue
        # A gap after each argument stands for `sep`.
        parts = [part for argument in arguments for part in (*reader.read(argument), None)]
        for line in range(node.lineno, (node.end_lineno or node.lineno) + 1):
            by_line[line].append(_joined(parts[:-1]))
    return by_line


def _joined(parts: Template) -> Template:
    template: Template = []
    for part in parts:
        if part and template and template[-1]:
            template[-1] += part
        elif part != "":
            template.append(part)
    return template


class _Reader:
    """Follows a name only where the script gives it a single meaning."""

    def __init__(self, tree: ast.Module) -> None:
        self._meanings: dict[str, list[ast.expr | None]] = defaultdict(list)
        assigned: dict[ast.AST, ast.expr] = {}
        for node in ast.walk(tree):  # parents come before their children
            match node:
                case ast.Assign(targets=[target], value=value):
                    assigned[target] = value
                case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                    self._meanings[name].append(assigned.get(node))
                case ast.FunctionDef(name=name):
                    returns = (n.value for n in ast.walk(node) if isinstance(n, ast.Return))
                    self._meanings[f"{name}()"].extend(returns)

    def read(self, node: ast.expr | None, depth: int = 0) -> Template:
        match node:
            case ast.Constant(value=str(text)):
                return [text]
            case ast.JoinedStr(values=values):
                return [part for value in values for part in self.read(value, depth)]
            case ast.FormattedValue(value=value, conversion=-1, format_spec=None):
                return self.read(value, depth)
            case ast.BinOp(left=left, op=ast.Add(), right=right):
                return self.read(left, depth) + self.read(right, depth)
            case (
                ast.BinOp(left=pattern, op=ast.Mod())
                | ast.Call(func=ast.Attribute(value=pattern, attr="format"))
            ):
                text = "".join("{}" if p is None else p for p in self.read(pattern, depth))
                literals = _PLACEHOLDER.split(text)
                return [part for literal in literals for part in (literal, None)][:-1]
            case ast.Name(id=name):
                return self._follow(name, depth)
            case ast.Call(func=ast.Name(id=name)):
                return self._follow(f"{name}()", depth)
        return [None]

    def _follow(self, name: str, depth: int) -> Template:
        meanings = self._meanings.get(name, [])
        if len(meanings) != 1 or depth >= _DEEPEST:
            return [None]
        return self.read(meanings[0], depth + 1)
