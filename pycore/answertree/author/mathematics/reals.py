"""Judges a set of real numbers, span by span."""

from typing import Any, Unpack

import sympy

from answertree.author.blank_base import Common, Judgement
from answertree.author.mathematics.collections import means_nothing
from answertree.author.mathematics.precision import Tolerance
from answertree.author.mathematics.second_reading import MathematicalBlank
from answertree.author.mathematics.symbolic import is_rounded, same_value
from answertree.author.mathematics.verdicts import RIGHT, WRONG, because
from answertree.author.mathematics.wary import build_warily
from answertree.author.mathematics.writing import typed
from answertree.author.misuse import Misuse
from answertree.fields import Field
from answertree.fields.intervals import Reals, read_reals
from answertree.fields.mathematics import Shape

_Span = tuple[Any, Any, bool, bool]  # the two ends, and whether each is left out


class IntervalBlank(MathematicalBlank):
    def __init__(self, right: Any, tolerance: Tolerance, **common: Unpack[Common]) -> None:
        self._tolerance = tolerance
        super().__init__(Field(form=Shape.INTERVAL), right, **common)

    def value(self, text: str) -> Any:
        return _as_set(read_reals(text))

    def meaning(self, word: str) -> Any:
        return sympy.EmptySet if means_nothing(word) else word

    def expected(self, given: Any) -> Any:
        if isinstance(given, str):
            return self.value(given)
        if isinstance(given, sympy.Rel | sympy.And | sympy.Or) and len(given.free_symbols) == 1:
            given = given.as_set()
        plain = sympy.Interval | sympy.FiniteSet | type(sympy.EmptySet)
        if not all(isinstance(part, plain) and not part.free_symbols for part in _parts(given)):
            raise Misuse(f'Give intervals with numbers for ends, such as "(0, 1]", not {given!r}.')
        return given

    def judge(self, text: str, value: Any, right: Any) -> Judgement:
        given, wanted = _spans(value), _spans(right)
        if len(given) != len(wanted):
            return WRONG
        ends = [(a[i], b[i]) for a, b in zip(given, wanted, strict=True) for i in (0, 1)]
        if missed := [pair for pair in ends if not same_value(*pair, self._tolerance)]:
            rounded = not self._tolerance and all(is_rounded(*pair) for pair in missed)
            return because("exact") if rounded else WRONG
        same_brackets = [span[2:] for span in given] == [span[2:] for span in wanted]
        return RIGHT if same_brackets else because("ends")

    def write(self, right: Any) -> str:
        words = filter(means_nothing, self.words if right is sympy.EmptySet else ())
        return next(words, typed(right))


def _as_set(reals: Reals) -> Any:
    """The spans are apart already, so sympy need compare no ends."""
    points, parts = [], []
    for span in reals:
        low, high = build_warily(span.low.tree, {}), build_warily(span.high.tree, {})
        if span.low == span.high:
            points.append(low)
        else:
            flags = sympy.sympify((not span.has_low, not span.has_high))
            parts.append(sympy.Basic.__new__(sympy.Interval, low, high, *flags))
    parts += [sympy.FiniteSet(*points)] if points else []
    if len(parts) > 1:
        return sympy.Union(*parts, evaluate=False)
    return parts[0] if parts else sympy.EmptySet


def _parts(reals: Any) -> tuple[Any, ...]:
    return reals.args if isinstance(reals, sympy.Union) else (reals,)


def _spans(reals: Any) -> list[_Span]:
    spans: list[_Span] = []
    for part in _parts(reals):
        if isinstance(part, sympy.Interval):
            spans.append((part.start, part.end, bool(part.left_open), bool(part.right_open)))
        else:
            spans += [(point, point, False, False) for point in part]
    return sorted(spans, key=lambda span: complex(span[0]).real)
