"""Judges sets and lists, with credit for each member."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, Unpack

import sympy

from answertree.author.blank_base import Common, Judgement
from answertree.author.mathematics.equations import STATEMENTS, build_line, compare_statements
from answertree.author.mathematics.precision import Tolerance
from answertree.author.mathematics.second_reading import MathematicalBlank
from answertree.author.mathematics.symbolic import (
    Variables,
    as_expression,
    is_rounded,
    same_members,
    same_value,
    without_residue,
)
from answertree.author.mathematics.verdicts import RIGHT, WRONG, because
from answertree.author.misuse import Misuse
from answertree.author.sampling import fingerprint
from answertree.fields import Field, Unreadable
from answertree.fields.kinds import slip
from answertree.fields.mathematics import Shape, members_of
from answertree.fields.members import Bunch, Member, read_members
from answertree.fields.pieces import RELATIONS
from answertree.fields.relations import SIGN
from answertree.fields.tokens import Dialect

_NOTHING = (
    "none, dne, empty, no solution, no solutions, ninguno, ninguna, vacío, sin solución, aucun, "
    "aucune, vide, keine, keiner, leer, keine lösung, 无, 无解, 空集, لا يوجد, لا حل"
)
_NAMED = re.compile(r"(\w+) *=")
_SETS = (sympy.FiniteSet, type(sympy.EmptySet))


def means_nothing(word: str) -> bool:
    """Tell whether one of an author's `words` stands for the empty set."""
    return word.casefold() in _NOTHING.split(", ")


def _has_relations(answer: Any) -> bool:
    """In `x = 1, x = 2` an author names values, and in `x = 1, y = 2` lines."""
    if isinstance(answer, list | tuple | set | frozenset | sympy.FiniteSet):
        return any(
            _has_relations(each) or (isinstance(each, str) and "=" in each) for each in answer
        )
    if not isinstance(answer, str) or not SIGN.search(answer):
        return isinstance(answer, STATEMENTS)
    try:
        read_members(answer, Dialect())
    except Unreadable:
        return True
    return len(set(_NAMED.findall(answer))) > 1


class _MembersBlank(MathematicalBlank):
    _shape: Shape

    def __init__(
        self,
        right: Any,
        variables: Any,
        tolerance: Tolerance,
        partial: bool,
        **common: Unpack[Common],
    ) -> None:
        self._variables = Variables(variables, right, common.get("example"))
        self._tolerance, self._partial = tolerance, partial
        flags = [RELATIONS] if _has_relations(common.get("example", right)) else []
        field = Field(parameters=(*self._variables.parameters, *flags), form=self._shape)
        super().__init__(field, right, **common)

    def _read(self, text: str) -> list[Any]:
        return [self._build(member) for member in members_of(self.field, text)]

    def _build(self, member: Member) -> Any:
        if not isinstance(member, Bunch):
            return build_line(member, self._variables)
        return (sympy.Tuple if member.ordered else sympy.FiniteSet)(
            *map(self._build, member.members)
        )

    def expected(self, given: Any) -> list[Any]:
        if isinstance(given, str):
            return self._read(given)
        is_endless = isinstance(given, sympy.Set) and not isinstance(given, _SETS)
        if is_endless or isinstance(given, dict) or not isinstance(given, Iterable):
            raise Misuse(f"Give the members in a list, such as [1, 2], not {given!r}.")
        members = without_residue([self._member(member) for member in given])
        # Python's sets come in an order that changes from run to run.
        return list(sympy.ordered(members)) if isinstance(given, set | frozenset) else members

    def _member(self, given: Any) -> Any:
        if isinstance(given, str):
            members = self._read(given)
            return members[0] if len(members) == 1 else sympy.FiniteSet(*members)
        if isinstance(given, (set, frozenset, *_SETS)):
            return sympy.FiniteSet(*map(self._member, given))
        if isinstance(given, list | tuple | sympy.Tuple | sympy.MatrixBase | sympy.Point):
            return sympy.Tuple(*without_residue([self._member(each) for each in given]))
        return given if isinstance(given, STATEMENTS) else as_expression(given)

    def write(self, right: Any) -> str:
        if not right:
            return next(filter(means_nothing, self.words), "{}")
        text = ", ".join(map(self._variables.typed, right))
        return f"{{{text}}}" if isinstance(next(iter(right)), _SETS) else text

    def _same(self, given: Any, right: Any) -> bool:
        if isinstance(given, sympy.Tuple) and isinstance(right, sympy.Tuple):
            return len(given) == len(right) and all(map(self._same, given, right))
        if isinstance(given, _SETS) and isinstance(right, _SETS):
            return same_members(given, right, self._same)
        if isinstance(given, STATEMENTS) and isinstance(right, STATEMENTS):
            return compare_statements(given, right) == RIGHT
        are_values = isinstance(given, sympy.Expr) and isinstance(right, sympy.Expr)
        return are_values and same_value(given, right, self._tolerance)

    def _paired(self, given: Sequence[Any], right: Sequence[Any]) -> dict[int, int]:
        """Pair off as many as can be. With a tolerance, one member may fit several."""
        owners: dict[int, int] = {}

        def place(index: int, tried: set[int]) -> bool:
            for at in sorted(range(len(right)), key=lambda at: at in owners):
                if at not in tried and self._same(given[index], right[at]):
                    tried.add(at)
                    if at not in owners or place(owners[at], tried):
                        owners[at] = index
                        return True
            return False

        for index in range(len(given)):
            place(index, set())
        return owners

    def _marks(self, found: int, given: Sequence[Any], right: Sequence[Any]) -> Judgement:
        """A wrong member costs as much as a missing one, so guessing widely does not pay."""
        if found == len(given) == len(right):
            return RIGHT
        score = found / max(len(given), len(right)) if self._partial else 0.0
        values = [
            [each for each in side if isinstance(each, sympy.Expr)] for side in (given, right)
        ]
        rounded = (a for a in values[0] for b in values[1] if is_rounded(a, b))
        if any(not any(self._same(a, b) for b in right) for a in rounded) and not self._tolerance:
            return because("exact", score)
        points = [any(isinstance(each, sympy.Tuple) for each in side) for side in (given, right)]
        if bool(values[0]) != bool(values[1]) and points[0] != points[1] and given and right:
            return because("points" if points[1] else "not_points")
        if not found or not self._partial:
            return WRONG
        if found == len(given):
            return because("missing", score)
        return because("some_right", score, right=found, given=len(given))


class SetBlank(_MembersBlank):
    _shape = Shape.SET

    def value(self, text: str) -> Any:
        return sympy.FiniteSet(*self._read(text))

    def meaning(self, word: str) -> Any:
        return sympy.EmptySet if means_nothing(word) else word

    def judge(self, text: str, value: Any, right: Any) -> Judgement:
        given, wanted = self._distinct(value), self._distinct(right)
        return self._marks(len(self._paired(given, wanted)), given, wanted)

    def _distinct(self, members: Iterable[Any]) -> list[Any]:
        kept: dict[object, Any] = {}
        for member in members:
            kept.setdefault(fingerprint(member), member)
        return list(kept.values())


class ListBlank(_MembersBlank):
    _shape = Shape.LIST

    def __init__(
        self,
        right: Any,
        variables: Any,
        tolerance: Tolerance,
        partial: bool,
        ordered: bool,
        **common: Unpack[Common],
    ) -> None:
        self._ordered = ordered
        super().__init__(right, variables, tolerance, partial, **common)

    def value(self, text: str) -> list[Any]:
        # Names are dropped, so `y = 1, x = 2` would pass for `x = 1, y = 2`.
        names = _NAMED.findall(text)
        if self._ordered and RELATIONS not in self.field.parameters and names != sorted(names):
            raise slip("equals", text=f"{names[0]} =")
        return self._read(text)

    def meaning(self, word: str) -> Any:
        return [] if means_nothing(word) else word

    def judge(self, text: str, value: list[Any], right: list[Any]) -> Judgement:
        has_points = any(isinstance(member, sympy.Tuple) for member in right)
        if len(value) == 1 and isinstance(value[0], sympy.Tuple) and not has_points:
            value = list(value[0])  # the list itself, in round brackets
        in_place = sum(map(self._same, value, right))
        if in_place == len(value) == len(right):
            return RIGHT
        anywhere = len(self._paired(value, right))
        if not self._ordered:
            return self._marks(anywhere, value, right)
        found = self._marks(in_place, value, right)
        return because("order", found.score or 0) if anywhere == len(value) == len(right) else found
