"""Equations and inequalities, and lines of working made of them."""

import math
import re
from dataclasses import dataclass
from itertools import pairwise, product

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
from answertree.fields.syntax import Constant, Negation, Node, Variable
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
_UNION = re.compile(r" ?∪ ?|(?<=[\w)]) U (?=[\w(]|-\S)")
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
    for option in _each_named(_alternatives(text, dialect)):
        if grouped := _grouped(option, dialect):
            statement += grouped
            continue
        option = inside(option, "()") or option
        # `x = 1, x = 2` lists solutions, while the comma of `x = 1,5` is a decimal one.
        is_list = len(SIGN.findall(option)) > 1 or outside_brackets(option, _LISTING)
        listed = _each_named(separated(option)) if is_list else [option]
        for each in listed if all(map(SIGN.search, listed)) else [option]:
            for signed in both_signs(each):
                statement += _all_of(split(signed, AND), dialect)
    if sum(map(len, statement)) > MAX_RELATIONS:
        raise slip("too_complex")
    return tuple(statement)


def _alternatives(text: str, dialect: Dialect) -> list[str]:
    """Cut at each `or`; and at each `U`, if it stands between inequalities."""
    found = []
    for option in split(text, OR):
        parts = [option] if "U" in (dialect.variables or ()) else split(option, _UNION)
        found += parts if all(re.search("[<>≤≥]", part) for part in parts) else [option]
    return found


def _grouped(text: str, dialect: Dialect) -> Statement | None:
    """Read brackets that hold an `or` or an `and`, whose letters are then no variables."""
    group = inside(text, "()") or ""
    if not SIGN.search(group) or not (outside_brackets(group, OR) or outside_brackets(group, AND)):
        return None
    if len(OR.findall(group)) + len(AND.findall(group)) > MAX_RELATIONS:
        raise slip("too_complex")
    return _statement(group, dialect)


def _all_of(texts: list[str], dialect: Dialect) -> Statement:
    """Spell `(a or b) and c` as `a and c or b and c`."""
    parts = [_grouped(text, dialect) or (read_chain(text, dialect),) for text in texts]
    if math.prod(map(len, parts)) > MAX_RELATIONS:
        raise slip("too_complex")
    options = (tuple(each for chain in chains for each in chain) for chains in product(*parts))
    return tuple(tuple(filter(_says_something, option)) or option for option in options)


def _says_something(relation: Relation) -> bool:
    """The first half of `-inf < x < 1` does not."""
    match relation:
        case Relation(low, "<", high) | Relation(high, ">", low):
            above_bottom = low == Negation(Constant("oo")) and isinstance(high, Variable)
            return not (above_bottom or (isinstance(low, Variable) and high == Constant("oo")))
        case _:
            return True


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
