"""Judges lines of working: each must follow, and the last must be the goal."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import combinations, pairwise
from typing import Any, Unpack

import sympy

from answertree.author.algebra import exact
from answertree.author.blank_base import Common, Judgement, is_function
from answertree.author.comparing import equivalent
from answertree.author.mathematics.equations import STATEMENTS, build_line, is_solved
from answertree.author.mathematics.second_reading import MathematicalBlank
from answertree.author.mathematics.solutions import Setting, difference, truth
from answertree.author.mathematics.symbolic import Variables, as_expression
from answertree.author.mathematics.verdicts import RIGHT, because
from answertree.author.mathematics.written_forms import FORMS
from answertree.author.misuse import Misuse
from answertree.author.sampling import constant_ratio
from answertree.fields import Field, Unreadable
from answertree.fields.mathematics import Shape
from answertree.fields.pieces import dialect_of
from answertree.fields.relations import Line, Relation, Statement, read_lines
from answertree.fields.syntax import (
    Call,
    Constant,
    Negation,
    Node,
    Number,
    Operation,
    Variable,
    identity,
    split_subscript,
    variables_in,
    walk,
    with_children,
)
from answertree.messages.catalogue import english

_MAX_ROOTS = 4


@dataclass(frozen=True, slots=True)
class _Given:
    text: str
    line: Line


class StepsBlank(MathematicalBlank):
    def __init__(
        self,
        start: Any,
        goal: Any,
        variables: Any,
        between: tuple[float, float] | None,
        **common: Unpack[Common],
    ) -> None:
        if goal is None or is_function(goal):
            raise Misuse("Steps need a goal: an expression, an equation or an inequality.")
        self._variables = Variables(variables, start, goal)
        self._low, self._high = map(float, between or (-math.inf, math.inf))
        self.field = Field(parameters=self._variables.parameters, form=Shape.STEPS)
        try:
            self._start = self._given(start)
        except Unreadable as slip:
            raise Misuse(f"{start!r} cannot start these steps: {english(slip.message)}") from None
        super().__init__(self.field, goal, **common)

    def value(self, text: str) -> list[Any]:
        return [
            build_line(line, self._variables) for line in read_lines(text, dialect_of(self.field))
        ]

    def expected(self, given: Any) -> _Given:
        goal = self._given(given)
        if isinstance(goal.line, tuple) != isinstance(self._start.line, tuple):
            raise Misuse("The start and the goal are both expressions, or both relations.")
        return goal

    def write(self, right: _Given) -> str:
        # With the start, so that `check` finds out if the goal does not follow from it.
        return f"{self._start.text}\n{right.text}"

    def judge(self, text: str, value: list[Any], right: _Given) -> Judgement:
        lines = [self._unnumbered(line) for line in read_lines(text, dialect_of(self.field))]
        for number, line in enumerate(lines, 1):
            if not self._follows(line, right.line):
                return because("first_line") if number == 1 else because("line", line=number)
        return RIGHT if self._arrives(lines[-1], right.line) else because("unfinished")

    def _unnumbered(self, line: Line) -> Line:
        """Read `x1 = 2, x2 = 3` as the solutions for `x`."""
        own = {name for side in _sides(self._start.line) for name in variables_in(side)}

        def renamed(side: Node) -> Node:
            if not isinstance(side, Variable) or side.name in own:
                return side
            stem = split_subscript(side.name)[0]
            return Variable(stem) if stem in own else side

        return _with_sides(line, renamed) if isinstance(line, tuple) else line

    def _given(self, given: Any) -> _Given:
        if not isinstance(given, str):
            is_statement = isinstance(given, STATEMENTS)
            given = self._variables.typed(given if is_statement else exact(as_expression(given)))
        lines = read_lines(given, dialect_of(self.field))
        if len(lines) != 1:
            raise Misuse(f"A start or a goal is one line, unlike {given!r}.")
        return _Given(given, lines[0])

    def _follows(self, line: Line, goal: Line) -> bool:
        if not isinstance(goal, tuple):
            sides = _equal_sides(line)
            return bool(sides) and all(self._equal(side, goal) for side in sides)
        if not isinstance(line, tuple):
            return False
        if any(node == Constant("I") for side in _sides(goal) for node in walk(side)):
            return self._has_same_roots(line, goal)
        return all(self._keeps_solutions(line, goal, each) for each in self._settings(goal))

    def _equal(self, given: Node, right: Node) -> bool:
        return equivalent(self._variables.build(given), self._variables.build(right))

    def _has_same_roots(self, line: Statement, goal: Statement) -> bool:
        """Complex solutions do not show on the real line, so compare the polynomials."""
        if any(len(option) > 1 or option[0].sign != "=" for option in line):
            return False
        build = self._variables.build
        first, second = (
            exact(sympy.Mul(*(build(each.left) - build(each.right) for each, *_ in statement)))
            for statement in (line, goal)
        )
        return bool(constant_ratio(first, second))

    def _keeps_solutions(self, line: Statement, goal: Statement, setting: Setting) -> bool:
        found = difference(line, goal, setting)
        if found.lost or found.gained_stretch:
            return False
        # Squaring, or clearing a denominator or a logarithm, may bring in solutions to discard.
        start = self._start.line
        assert isinstance(start, tuple)
        if any(relation.sign != "=" for option in start for relation in option):
            return not found
        holds = truth(start, setting)
        conjugates = [truth(each, setting) for each in _conjugates(start) if line != start]
        return all(
            holds(x) is None or any(other(x) for other in conjugates) for x in found.gained_points
        )

    def _settings(self, goal: Statement) -> Iterator[Setting]:
        subject = _subject(goal)
        sides = (*_sides(goal), *_sides(self._start.line))
        others = sorted({name for side in sides for name in variables_in(side)} - {subject})
        symbol = self._variables.build(Variable(subject))
        least = math.ulp(0) if symbol.is_positive else 0 if symbol.is_nonnegative else -math.inf
        for shift in (0.618, 0.271) if others else (0,):
            values = {name: 0.6 + 3 * (shift * (at + 1) % 1) for at, name in enumerate(others)}
            yield Setting(subject, values, max(self._low, least), self._high)

    def _arrives(self, last: Line, goal: Line) -> bool:
        if not isinstance(goal, tuple):
            start = self._start.line
            assert not isinstance(start, tuple)
            return _is_as_far_on(_equal_sides(last)[-1], goal, start)
        assert isinstance(last, tuple)
        last = tuple(map(_ends_of_chain, last))
        subject = _subject(goal)
        if not is_solved(goal, subject):
            given, wanted = _sides(last), _sides(goal)
            return len(given) == len(wanted) and any(
                all(
                    self._equal(a, b) and _is_as_far_on(a, b)
                    for a, b in zip(o, wanted, strict=True)
                )
                for o in (given, given[::-1])
            )
        simplified = FORMS["simplified"].holds
        must_simplify = all(simplified(side, side, subject) for side in _sides(goal))
        return (
            is_solved(last, subject)
            and not any(difference(last, goal, setting) for setting in self._settings(goal))
            and (not must_simplify or all(simplified(side, side, subject) for side in _sides(last)))
        )


def _sides(line: Line) -> list[Node]:
    if not isinstance(line, tuple):
        return [line]
    return [side for option in line for each in option for side in (each.left, each.right)]


def _equal_sides(line: Line) -> list[Node]:
    """Return the expressions of `a` or of `a = b = c`; none for any other line."""
    if isinstance(line, tuple) and (len(line) > 1 or any(each.sign != "=" for each in line[0])):
        return []
    return _sides(line)


def _subject(goal: Statement) -> str:
    first: Relation = goal[0][0]
    alone = [side.name for side in (first.left, first.right) if isinstance(side, Variable)]
    names = sorted({name for side in _sides(goal) for name in variables_in(side)})
    return next(iter([*alone, *(name for name in names if name == "x"), *names]), "x")


def _with_sides(statement: Statement, change: Callable[[Node], Node]) -> Statement:
    return tuple(
        tuple(Relation(change(each.left), each.sign, change(each.right)) for each in option)
        for option in statement
    )


def _ends_of_chain(option: tuple[Relation, ...]) -> tuple[Relation, ...]:
    """`x = 4/2 = 2` ends as `x = 2`."""
    is_chain = all(a.sign == b.sign == "=" and a.right == b.left for a, b in pairwise(option))
    return (Relation(option[0].left, option[0].sign, option[-1].right),) if is_chain else option


def _conjugates(start: Statement) -> Iterator[Statement]:
    """Yield `start` with some of its roots negated: squaring brings in the solutions of these."""
    nodes = (node for side in _sides(start) for node in walk(side))
    roots = list(dict.fromkeys(filter(_is_root, nodes)))[:_MAX_ROOTS]
    for count in range(1, len(roots) + 1):
        for chosen in combinations(roots, count):
            yield _with_sides(start, partial(_negated, chosen))


def _negated(chosen: tuple[Node, ...], node: Node) -> Node:
    changed = with_children(node, partial(_negated, chosen))
    return Negation(changed) if node in chosen else changed


def _is_root(node: Node) -> bool:
    match node:
        case Call("sqrt" | "Abs") | Operation("^", _, Operation("/") | Number(decimal=True)):
            return bool(variables_in(node))
        case _:
            return False


@lru_cache(maxsize=64)
def _is_as_far_on(given: Node, goal: Node, start: Node | None = None) -> bool:
    """It has each form that the work was to bring about; failing any, it is no longer."""
    main = identity(_subject(((Relation(goal, "=", goal),),)))
    reached = [form for form in FORMS.values() if form.holds(goal, goal, main)]
    new = [form for form in reached if start is None or not form.holds(start, goal, main)]
    if not new:
        return given != start and len(list(walk(given))) <= len(list(walk(goal)))
    return all(form.holds(given, goal, main) for form in new)
