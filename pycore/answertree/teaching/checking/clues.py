"""What a run gives away: the values that its checks compare, that it holds, and that it prints."""

import ast
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from numbers import Number
from typing import Any

from answertree.problem import Script
from answertree.problem.running import Stop
from answertree.problem.syntax import names_in, parsed
from answertree.teaching.checking.trials import Trial

_MOST_ITEMS = 12  # taken from one collection
_MOST_OPERANDS = 40
_NUMBER = re.compile(r"(-?)\\[dt]?frac\{(\d{1,12})\}\{([1-9]\d{0,11})\}|-?\d{1,12}(?:\.\d{1,12})?")
_TEX_MATRIX = re.compile(r"\\begin\{(\w*matrix|array)\}(?:\{[lcr|]+\})?(.*?)\\end\{\1\}", re.DOTALL)
_QUOTED_WORD = re.compile(r"""["'“‘](\w[\w ]{0,20})["'”’]|<code>([^<]{1,30})</code>""")
_HAS_EFFECTS = re.compile(r"input|print|open|exit|quit|next|sleep|ask_\w+")
_TAKES_PROSE = {"print", "input", "Exception", "ValueError", "expect", "award", "deduct", "hint"}


@dataclass(frozen=True, slots=True)
class Clues:
    """Numbers, words, expressions and matrices, the likeliest first in each."""

    compared: tuple[Any, ...] = ()
    held: tuple[Any, ...] = ()
    printed: tuple[Any, ...] = ()

    def __add__(self, later: "Clues") -> "Clues":
        return Clues(
            self.compared + later.compared, self.held + later.held, self.printed + later.printed
        )


def clues_in(script: Script, trial: Trial) -> Clues:
    run = trial.run
    own = _assigned(script.code)  # `from sympy import *` brings in a thousand others
    names = [name for name in reversed(list(trial.held)) if name in own]
    held = tuple(value for name in names for value in unpack(trial.held[name]))
    said = [run.message.text, run.closing.text, *(p.question.text for p in run.prompts[-2:])]
    compared = []
    if trial.answers and not trial.stopped:
        asked_at = run.prompts[len(trial.answers) - 1].line
        reached = run.prompts[-1].line if trial.waiting else run.line
        # A run that ends with marks deducted has no failing line.
        compared = _compared(script.code, trial.held, asked_at, reached or len(script.code))
    return Clues(tuple(compared), held, tuple(printed_values(" ".join(said))))


def is_matrix(value: Any) -> bool:
    """Say whether `value` is sympy's or numpy's matrix, without importing either."""
    return hasattr(type(value), "tolist") and len(getattr(value, "shape", ())) in (1, 2)


def is_scalar(value: Any) -> bool:
    if isinstance(value, type) or is_matrix(value):
        return False
    return isinstance(value, Number) or hasattr(type(value), "as_coeff_Mul")


def unpack(value: Any, depth: int = 3) -> Iterator[Any]:
    """Yield `value` if it could be an answer, and then whatever inside it could."""
    if is_matrix(value) or is_scalar(value) or (isinstance(value, str) and len(value) <= 200):
        yield value
    elif depth and isinstance(value, list | tuple | set | frozenset | Mapping):
        if isinstance(value, Mapping):
            items = [*value.keys(), *value.values()]
        elif isinstance(value, list | tuple):
            items = list(value)
            if 0 < len(items) <= _MOST_ITEMS:
                yield items
        else:
            items = sorted(value, key=repr)
        for item in items[:_MOST_ITEMS]:
            yield from unpack(item, depth - 1)
    elif depth and getattr(type(value), "is_FiniteSet", False):
        yield from value.args[:_MOST_ITEMS]


def printed_values(text: str) -> list[Any]:
    r"""Return the matrices, numbers and quoted words in a script's output.

    >>> printed_values(r"Is $\begin{pmatrix}1 \\ 2\end{pmatrix}$ one? Say 'yes'.")
    [[[1], [2]], 1, 2, 'yes']
    """
    matrices = [
        [[_numbers(cell)[:1] or [0] for cell in row.split("&")] for row in body.split(r"\\")]
        for _, body in _TEX_MATRIX.findall(text)
    ]
    grids = [[[cell for (cell,) in row] for row in rows] for rows in matrices]
    words = ["".join(groups) for groups in _QUOTED_WORD.findall(text)]
    return [*grids, *_numbers(re.sub(r"(?s)<svg.*?</svg>", "", text))[:60], *words]


def _numbers(text: str) -> list[Any]:
    numbers: list[Any] = []
    for found in _NUMBER.finditer(text.replace("- \\", "-\\")):
        if found[2]:
            numbers.append(Fraction(f"{found[1]}{found[2]}/{found[3]}"))
        else:
            numbers.append(float(found[0]) if "." in found[0] else int(found[0]))
    return numbers


def _compared(code: str, held: Mapping[str, Any], first: int, last: int) -> list[Any]:
    """Evaluate both sides of each check between two lines, the latest check first.

    In `if int(answer) != a * b`, no variable holds the right answer, but the script names it.
    """
    operands = [
        operand
        for line, operand in reversed(_operands(code))
        if min(first, last) <= line <= max(first, last)
    ]
    values: list[Any] = []
    for operand in operands[:_MOST_OPERANDS]:
        # Much of it fails out of its place, such as on a function's own variables.
        with suppress(Exception, Stop, SystemExit):  # the last two from a function that asks
            values.extend(unpack(eval(operand, dict(held))))
    return values


@lru_cache(maxsize=32)
def _assigned(code: str) -> set[str]:
    nodes = list(ast.walk(parsed(code)))
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return stored | {node.arg for node in nodes if isinstance(node, ast.arg)}


@lru_cache(maxsize=32)
def _operands(code: str) -> list[tuple[int, Any]]:
    """Return compiled operands with their lines, in order."""
    module = parsed(code)
    unsafe = _functions_with_effects(module)
    found = []
    for statement in module.body:
        nodes = [part for node in ast.walk(statement) for part in _sides(node)]
        for node in reversed(nodes):
            if not _uses(node, unsafe):
                with suppress(SyntaxError, ValueError):
                    operand = compile(ast.Expression(node), "<operand>", "eval")
                    found.append((node.lineno, operand))
    return sorted(found, key=lambda entry: entry[0])


def _sides(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Compare(left=left, comparators=others):
            sides = [left, *others]
        case ast.BinOp(op=ast.Sub(), left=left, right=right):  # as in `abs(x - exact) > 0.01`
            sides = [left, right]
        case ast.Call(func=ast.Name(id=name)) if name in _TAKES_PROSE or name == "require":
            sides = []
        case ast.Call(args=[_, _] as arguments):  # as in `close(x, exact)`
            sides = list(arguments)
        case ast.Call(func=ast.Attribute(attr="equals"), args=[other]):
            sides = [other]
        case _:
            sides = []
    return [side for side in sides if not isinstance(side, ast.Starred | ast.JoinedStr)]


def _functions_with_effects(module: ast.Module) -> set[str]:
    functions = [node for node in ast.walk(module) if isinstance(node, ast.FunctionDef)]
    names: set[str] = set()
    while fresh := {f.name for f in functions if f.name not in names and _uses(f, names)}:
        names |= fresh
    return names


def _uses(node: ast.AST, functions: set[str]) -> bool:
    return any(name in functions or _HAS_EFFECTS.fullmatch(name) for name in names_in(node))
