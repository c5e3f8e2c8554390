"""Sets and lists: values, points and inner sets, with commas or semicolons between them."""

import re
from dataclasses import dataclass

from answertree.fields.kinds import slip
from answertree.fields.pieces import (
    AND,
    MAX_MEMBERS,
    OR,
    both_signs,
    expression,
    inside,
    separated,
    split,
    tidy,
    unlabelled,
)
from answertree.fields.relations import SIGN, Line, line_tex, read_statement
from answertree.fields.tokens import Dialect

EMPTY_SET = re.compile(r"[∅Øø]|\{ ?\}")
_MAX_NESTING = 4
_NAMES = re.compile(r"^\((?:\w+[,;] ?)+\w+\) ?= ?|^\w+ ?∈ ?")  # `(x, y) =`, `x ∈`


@dataclass(frozen=True, slots=True)
class Bunch:
    members: tuple["Member", ...]
    ordered: bool  # a point or a list, and not a set


Member = Line | Bunch


def read_members(typed: str, dialect: Dialect, *, relations: bool = False) -> tuple[Member, ...]:
    """Read `2, 1`, `{1; 2,5}`, `x = 1 or x = 2`, `1 ± √2` or `(1, 2), (3, 4)`.

    With `relations`, `x = 1` is an equation, such as an asymptote, and not the value 1.
    """
    text = tidy(typed) if relations else unlabelled(_NAMES.sub("", tidy(typed)))
    enclosed = inside(text, "{}", "[]")
    if enclosed == "" or EMPTY_SET.fullmatch(text):
        return ()
    return _Reader(dialect, relations).members(enclosed or text, 0)


@dataclass(frozen=True, slots=True)
class _Reader:
    dialect: Dialect
    relations: bool

    def members(self, text: str, depth: int) -> tuple[Member, ...]:
        if depth > _MAX_NESTING:
            raise slip("too_complex")
        listed = [text]
        if not (self.relations and re.search("[<>≤≥]", text)):  # whose `and` joins conditions
            listed = [part for one in split(text, OR) for part in split(one, AND)]
        pieces = [piece for part in listed for piece in separated(part.removesuffix(","))]
        bare = pieces if self.relations else map(unlabelled, pieces)
        signed = [each for piece in bare for each in both_signs(piece)]
        if len(signed) > MAX_MEMBERS:
            raise slip("too_many_entries", limit=MAX_MEMBERS)
        return tuple(self._member(each, depth) for each in signed)

    def _member(self, text: str, depth: int) -> Member:
        if EMPTY_SET.fullmatch(text):
            return Bunch((), ordered=False)
        if enclosed := inside(text, "{}"):
            return Bunch(self.members(enclosed, depth + 1), ordered=False)
        enclosed = inside(text, "()", "[]", "<>")
        if enclosed and len(separated(enclosed)) > 1:
            return Bunch(self.members(enclosed, depth + 1), ordered=True)
        if self.relations and SIGN.search(text):
            return read_statement(text, self.dialect)
        return expression(text, self.dialect)


def members_tex(members: tuple[Member, ...]) -> str:
    return r",\; ".join(map(member_tex, members))


def member_tex(member: Member) -> str:
    if not isinstance(member, Bunch):
        return line_tex(member)
    if member.ordered:
        return rf"\left({members_tex(member.members)}\right)"
    return rf"\left\{{{members_tex(member.members)}\right\}}" if member.members else r"\varnothing"
