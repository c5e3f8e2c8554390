"""A set of real numbers, written with intervals or with inequalities.

Whatever is typed is brought to spans that are apart and in order, so one set has one reading.
"""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise

from answertree.fields.floats import value_of
from answertree.fields.kinds import slip
from answertree.fields.members import EMPTY_SET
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
)
from answertree.fields.relations import FLIPPED, SIGN, Relation, read_chain
from answertree.fields.syntax import Constant, Negation, Node, Variable, variables_in
from answertree.fields.tex import tex
from answertree.fields.tokens import Dialect


@dataclass(frozen=True, slots=True)
class End:
    tree: Node
    value: float


@dataclass(frozen=True, slots=True)
class Span:
    low: End
    high: End  # the same as `low` for a single point
    has_low: bool
    has_high: bool


Reals = tuple[Span, ...]

_BOTTOM, _TOP = End(Negation(Constant("oo")), -math.inf), End(Constant("oo"), math.inf)
_ALL: Reals = (Span(_BOTTOM, _TOP, False, False),)
_MAX_NESTING = 6

_ALL_REALS = re.compile(r"R|ℝ|IR|(?i:all|(?:all )?real(?:s| numbers))")
_MEMBER_OF = re.compile(r"^\w+ ?(?:∈|\bin\b) ?(?=[(\[\]{Rℝ∅])|^\w+ ?= ?(?=[\[\]{Rℝ∅]|\([^()]*[,;])")
_BUILDER = re.compile(r"\{ ?\w+ ?(?:(?:∈|in) ?[Rℝ] ?)?[|:](.*)\}")
# A French interval may open with `]` and close with `[`.
_SQUARE_INTERVAL = re.compile(r"([\[\]])([^\[\]]*[,;][^\[\]]*)([\[\]])")
_UNION = re.compile(r"∪|(?<=[)\]}∅]) ?(?:[Uu]|union) ?(?=[(\[{∅])| U ")
_INTERSECTION = re.compile(r"∩")
_DIFFERENCE = re.compile(r"[\\∖]|(?<=[Rℝ)\]]) ?- ?(?=\{)|(?<=^[Rℝ]) ?- ?(?=[(\[])")
_LISTED = re.compile(r"(?<=[)\]}]) ?[,;] ?(?=[(\[{])")


def read_reals(typed: str) -> Reals:
    """Read `(-inf, 2] U (3, 5)`, `]2; 5[`, `x <= 2 or 3 < x < 5`, `x != 0` or `R`.

    >>> reals_tex(read_reals("x > 2 or [1, 3]")) == reals_tex(read_reals("1 <= x"))
    True
    """
    text = _MEMBER_OF.sub("", tidy(typed))
    if builder := _BUILDER.fullmatch(text):
        text = builder[1].strip()
    if len(re.findall(r"[,;<>=≤≥≠]", text)) > MAX_MEMBERS:
        raise slip("too_many_entries", limit=MAX_MEMBERS)
    if re.search(r"(?:^|[^\w)\]} ]|[Uu]|or|ou) ?\]|\[ ?(?:$|[^\w(.+\- ]|[Uu] ?[\[\]{])", text):
        text = _SQUARE_INTERVAL.sub(_with_round_brackets, text)
    return _Reader().reals(text, 0)


def _with_round_brackets(found: re.Match[str]) -> str:
    return found[1].replace("]", "(") + found[2] + found[3].replace("[", ")")


class _Reader:
    def __init__(self) -> None:
        self._variable = ""

    def reals(self, text: str, depth: int) -> Reals:
        if depth > _MAX_NESTING:
            raise slip("too_complex")
        for separator, rule in _CONNECTIVES:
            if len(parts := split(text, separator)) > 1:
                return _combined([self.reals(part, depth + 1) for part in parts], rule)
        if _ALL_REALS.fullmatch(text):
            return _ALL
        if EMPTY_SET.fullmatch(text):
            return ()
        if (group := inside(text, "()")) and (SIGN.search(group) or _UNION.search(group)):
            return self.reals(group, depth + 1)
        if SIGN.search(text):
            return self._conditions(text)
        if listed := inside(text, "{}"):
            ends = [_end(each) for piece in separated(listed) for each in both_signs(piece)]
            return _combined([_solutions("=", end) for end in ends], any)
        return _interval(text)

    def _conditions(self, text: str) -> Reals:
        """Read `1 < x < 2`, `x = ±1`, `x != 0, 1` or `x > 0, x != 1`."""
        pieces = separated(text)
        if len(pieces) > 1 and not re.search("[,;] |;", text):  # the commas of `0,5<x<1,5`
            pieces = pieces if all(map(SIGN.search, pieces)) and _twice(text) else [text]
        found: list[Reals] = []
        signs: set[str] = set()
        for piece in pieces:
            if not SIGN.search(piece) and signs in ({"="}, {"≠"}):
                piece = f"{self._variable} {min(signs)} {piece}"
            for signed in both_signs(piece):
                chain = read_chain(signed, Dialect())
                found.append(_combined([self._solved(each) for each in chain], all))
                signs |= {relation.sign for relation in chain}
        if len(found) > 1 and "≠" not in signs and signs != {"="}:
            raise slip("and_or")
        return _combined(found, all if "≠" in signs else any)

    def _solved(self, relation: Relation) -> Reals:
        if not isinstance(relation.left, Variable):
            relation = Relation(relation.right, FLIPPED[relation.sign], relation.left)
        if not isinstance(relation.left, Variable) or variables_in(relation.right):
            raise slip("unsolved")
        self._variable = self._variable or relation.left.name
        if relation.left.name != self._variable:
            raise slip("one_variable")
        return _solutions(relation.sign, _as_end(relation.right))


def _twice(text: str) -> bool:
    return len(re.findall(r"\b[A-Za-z]\b", text)) > 1


Rule = Callable[[Iterable[bool]], bool]


def _only_first(memberships: Iterable[bool]) -> bool:
    first, *rest = memberships
    return first and not any(rest)


_CONNECTIVES: tuple[tuple[re.Pattern[str], Rule], ...] = (
    *((OR, any), (AND, all), (_UNION, any), (_LISTED, any)),
    *((_INTERSECTION, all), (_DIFFERENCE, _only_first)),
)


def _interval(text: str) -> Reals:
    ends = separated(inside(text, "()", "(]", "[)", "[]") or "")
    if len(ends) != 2:
        raise slip("interval")
    span = Span(_end(ends[0]), _end(ends[1]), text[0] == "[", text[-1] == "]")
    if _meet(span.low, span.high) and span.has_low and span.has_high:
        return _solutions("=", span.low)
    if _meet(span.low, span.high) or span.low.value > span.high.value:
        raise slip("backwards", text=text)
    if (span.has_low and span.low.value == -math.inf) or (
        span.has_high and span.high.value == math.inf
    ):
        raise slip("closed_infinity")
    return (span,)


def _end(text: str) -> End:
    return _as_end(expression(text, Dialect(variables=())))


def _as_end(tree: Node) -> End:
    value = value_of(tree)
    if not isinstance(value, float):
        raise slip("not_real")
    return End(tree, value) if math.isfinite(value) else (_TOP if value > 0 else _BOTTOM)


def _solutions(sign: str, end: End) -> Reals:
    if sign == "=" and math.isinf(end.value):
        raise slip("not_real")
    closed = sign in "≤≥"
    if closed and math.isinf(end.value):
        raise slip("closed_infinity")
    below, above = Span(_BOTTOM, end, False, closed), Span(end, _TOP, closed, False)
    spans = {"=": [Span(end, end, True, True)], "≠": [below, above]}.get(sign)
    return _combined([tuple(spans or [below if sign in "<≤" else above])], any)


def _meet(first: End, second: End) -> bool:
    return math.isclose(first.value, second.value, rel_tol=1e-13)


def _combined(sets: list[Reals], rule: Rule) -> Reals:
    """Apply `rule` at each end of any span, and in each gap between those ends."""
    ends = [_BOTTOM]
    every = (end for reals in sets for span in reals for end in (span.low, span.high))
    for end in sorted([*every, _TOP], key=lambda end: end.value):
        if not _meet(end, ends[-1]):
            ends.append(end)
    places = [_places(reals, ends) for reals in sets]
    spans: list[Span] = []
    start: tuple[End, bool] | None = None
    for index, (end, _) in enumerate(pairwise([*ends, _TOP])):
        here = math.isfinite(end.value) and rule(2 * index in each for each in places)
        after = end.value < math.inf and rule(2 * index + 1 in each for each in places)
        if start and not (here and after):
            spans.append(Span(start[0], end, start[1], here))
            start = (end, False) if after else None
        elif not start and after:
            start = (end, here)
        elif not start and here:
            spans.append(Span(end, end, True, True))
    return tuple(spans)


def _places(reals: Reals, ends: list[End]) -> set[int]:
    """Number the ends 0, 2, 4... and the gaps 1, 3, 5..., and return those that are covered."""

    def place(end: End) -> int:
        return 2 * max(index for index, each in enumerate(ends) if each.value <= end.value)

    return {
        covered
        for span in reals
        for covered in range(place(span.low) + (not span.has_low), place(span.high) + span.has_high)
    }


def reals_tex(reals: Reals) -> str:
    return r"\cup ".join(map(_span_tex, reals)) or r"\varnothing"


def _span_tex(span: Span) -> str:
    low, high = tex(span.low.tree), tex(span.high.tree)
    if span.low == span.high:
        return rf"\left\{{{low}\right\}}"
    return rf"\left{'(['[span.has_low]}{low},\; {high}\right{')]'[span.has_high]}"
