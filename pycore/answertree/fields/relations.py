"""Equations and inequalities, and lines of working made of them."""

import re
from dataclasses import dataclass
from itertools import pairwise

from answertree.fields.kinds import slip
from answertree.fields.lookalikes import plain
from answertree.fields.pieces import (
    AND,
    OR,
    both_signs,
    expression,
    inside,
    outside_brackets,
    separated,
    split,
    tidy,
)
from answertree.fields.syntax import Node
from answertree.fields.tex import tex
from answertree.fields.tokens import Dialect

MAX_LINES = 20
MAX_RELATIONS = 12  # on one line

_SIGNS = {
    **dict.fromkeys(("<=", "=<", "≤"), "≤"),
    **dict.fromkeys((">=", "≥"), "≥"),
    **dict.fromkeys(("!=", "≠", "<>", "=/="), "≠"),
    **dict.fromkeys(("=", "=="), "="),
    **{"<": "<", ">": ">"},
}
# `n!=6` is an inequality, and `n! = 6` an equation.
SIGN = re.compile("|".join(map(re.escape, sorted(_SIGNS, key=len, reverse=True))))
FLIPPED = {"<": ">", ">": "<", "≤": "≥", "≥": "≤", "=": "=", "≠": "≠"}
_TEX = {"≤": r"\le ", "≥": r"\ge ", "≠": r"\ne "}
_NAMED = re.compile(r"[^\W\d]\w* ?=(?!.*[<>=≤≥≠])")
_LISTING = re.compile(",[^0-9]|;")
_AS_FUNCTION = re.compile(r"^([^\W\d_])\([^\W\d_]\)(?= ?=)")  # `y(t) =` is no product
_THEREFORE = re.compile(r"^(?:<?==?>|[⇒⇔⟹⟺∴]|=) ?")


@dataclass(frozen=True, slots=True)
class Relation:
    left: Node
    sign: str  # a key of FLIPPED
    right: Node

    @property
    def tex(self) -> str:
        return tex(self.left) + _TEX.get(self.sign, self.sign) + tex(self.right)


# Any one of these holds, and each says that all of its relations hold.
Statement = tuple[tuple[Relation, ...], ...]
Line = Node | Statement


def read_chain(text: str, dialect: Dialect) -> tuple[Relation, ...]:
    """Read `a < b`, or `a < b < c` as two relations."""
    text = inside(text, "()") or text
    signs = [_SIGNS[found[0]] for found in outside_brackets(text, SIGN)]
    if not signs:
        expression(SIGN.sub("*", text), dialect)  # a stray bracket may hide the sign
        raise slip("no_equals")
    texts = split(text, SIGN)
    if not all(texts):
        raise slip("missing_side")
    sides = [expression(side, dialect) for side in texts]
    return tuple(map(Relation, sides, signs, sides[1:]))


def read_statement(typed: str, dialect: Dialect) -> Statement:
    """Read relations joined by `and` and `or`. A `±` makes two of one."""
    statement = _statement(_AS_FUNCTION.sub(r"\1", tidy(typed)), dialect)
    for option in statement:
        if any(a.sign == b.sign == "=" and a.right is b.left for a, b in pairwise(option)):
            raise slip("one_equals")
    return statement


def read_lines(typed: str, dialect: Dialect) -> tuple[Line, ...]:
    """Read lines of working. Blank ones do not count."""
    if not tidy(typed):
        raise slip("missing_value")
    texts = [line for line in map(tidy, plain(typed).split("\n")) if line]
    if len(texts) > MAX_LINES:
        raise slip("too_many_lines", limit=MAX_LINES)
    return tuple(_line(_THEREFORE.sub("", text), dialect) for text in texts)


def _line(text: str, dialect: Dialect) -> Line:
    return _statement(text, dialect) if SIGN.search(text) else expression(text, dialect)


def _statement(text: str, dialect: Dialect) -> Statement:
    statement: list[tuple[Relation, ...]] = []
    for option in _each_named(split(text, OR)):
        option = inside(option, "()") or option
        # `x = 1, x = 2` lists solutions, while the comma of `x = 1,5` is a decimal one.
        is_list = len(SIGN.findall(option)) > 1 or outside_brackets(option, _LISTING)
        listed = _each_named(separated(option)) if is_list else [option]
        for each in listed if all(map(SIGN.search, listed)) else [option]:
            for signed in both_signs(each):
                chains = [read_chain(part, dialect) for part in split(signed, AND)]
                statement.append(tuple(relation for chain in chains for relation in chain))
    if sum(map(len, statement)) > MAX_RELATIONS:
        raise slip("too_complex")
    return tuple(statement)


def _each_named(pieces: list[str]) -> list[str]:
    """Spell `x = 2 or 3` as `x = 2 or x = 3`."""
    name = _NAMED.match(pieces[0])
    if not name or not all(pieces) or any(map(SIGN.search, pieces[1:])):
        return pieces
    return [pieces[0], *(name[0] + piece for piece in pieces[1:])]


def lines_tex(lines: tuple[Line, ...]) -> str:
    rows = r" \\ ".join(
        rf"({n}) & \displaystyle {line_tex(line)}" for n, line in enumerate(lines, 1)
    )
    return rf"\begin{{array}}{{rl}}{rows}\end{{array}}"


def line_tex(line: Line) -> str:
    if not isinstance(line, tuple):
        return tex(line)
    options = (r"\;\land\; ".join(relation.tex for relation in option) for option in line)
    return r"\quad\lor\quad ".join(options)
