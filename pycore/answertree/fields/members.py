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
from answertree.fields.syntax import Node
from answertree.fields.tex import tex
from answertree.fields.tokens import Dialect

EMPTY_SET = re.compile(r"[∅Øø]|\{ ?\}")
_MAX_NESTING = 4
_NAMES = re.compile(r"^\((?:\w+[,;] ?)+\w+\) ?= ?|^\w+ ?∈ ?")  # `(x, y) =`, `x ∈`


@dataclass(frozen=True, slots=True)
class Bunch:
    members: tuple["Member", ...]
    ordered: bool  # a point or a list, and not a set


Member = Node | Bunch


def read_members(typed: str, dialect: Dialect) -> tuple[Member, ...]:
    """Read `2, 1`, `{1; 2,5}`, `x = 1 or x = 2`, `1 ± √2` or `(1, 2), (3, 4)`."""
    text = unlabelled(_NAMES.sub("", tidy(typed)))
    if EMPTY_SET.fullmatch(text):
        return ()
    enclosed = inside(text, "{}", "[]")
    return () if enclosed == "" else _members(enclosed or text, dialect, 0)


def _members(text: str, dialect: Dialect, depth: int) -> tuple[Member, ...]:
    if depth > _MAX_NESTING:
        raise slip("too_complex")
    listed = [part for one in split(text, OR) for part in split(one, AND)]
    pieces = [piece for part in listed for piece in separated(part.removesuffix(","))]
    signed = [each for piece in pieces for each in both_signs(unlabelled(piece))]
    if len(signed) > MAX_MEMBERS:
        raise slip("too_many_entries", limit=MAX_MEMBERS)
    return tuple(_member(each, dialect, depth) for each in signed)


def _member(text: str, dialect: Dialect, depth: int) -> Member:
    if EMPTY_SET.fullmatch(text):
        return Bunch((), ordered=False)
    if enclosed := inside(text, "{}"):
        return Bunch(_members(enclosed, dialect, depth + 1), ordered=False)
    enclosed = inside(text, "()", "[]", "<>")
    if enclosed and len(separated(enclosed)) > 1:
        return Bunch(_members(enclosed, dialect, depth + 1), ordered=True)
    return expression(text, dialect)


def members_tex(members: tuple[Member, ...]) -> str:
    return r",\; ".join(map(member_tex, members))


def member_tex(member: Member) -> str:
    if not isinstance(member, Bunch):
        return tex(member)
    if member.ordered:
        return rf"\left({members_tex(member.members)}\right)"
    return rf"\left\{{{members_tex(member.members)}\right\}}" if member.members else r"\varnothing"
