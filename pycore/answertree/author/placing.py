"""A blank that is answered by placing points on a plot."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, Unpack

from answertree.author.blank_base import Blank, Common, Judgement, is_function
from answertree.author.misuse import Misuse
from answertree.fields import Field
from answertree.fields.points import MOST_POINTS, POINTS, Point, limits, points_text, read_points
from answertree.messages import say
from answertree.problem import AskedBlank

_SHAPES = ("line", "vector", "ray")
_Pair = tuple[float, float]


def points(
    right: Any,
    *,
    on: Any,
    shape: str = "",
    most: int | None = None,
    absolute: float | None = None,
    degrees: float = 5,
    **common: Unpack[Common],
) -> Blank:
    """Tap the plot `on`, or type coordinates. The value is a list of `(x, y)`, as fractions.

    With `shape="line"`, any two points on the line through `right`'s two will do; with "vector",
    any tail and head that make the same step; with "ray", an arrow of any length from the first
    point, within `degrees` of the direction to the second. `most` is how many may be placed.
    """
    if not hasattr(on, "step"):
        raise Misuse("Give `on` a figure made by `plot`.")
    if shape and shape not in _SHAPES:
        raise Misuse(f'The shape is "line", "vector" or "ray", not {shape!r}.')
    known = common.get("example") if right is None or is_function(right) else right
    wanted = () if known is None or isinstance(known, str) else _points(known)
    most = 2 if shape else max(len(wanted), 1) if most is None else most
    if not (fewest := max(len(wanted), 1)) <= most <= MOST_POINTS:
        raise Misuse(f"This blank can take from {fewest} to {MOST_POINTS} points, not {most}.")
    if min(absolute or 0, degrees) < 0:
        raise Misuse("A tolerance cannot be negative.")
    # A finger cannot be exact, so a tap goes to the coarsest grid that holds the answer.
    step = tuple(Fraction(str(each)) for each in on.step)
    parts = next((n for n in (1, 2) if wanted and _on_grid(wanted, step, n)), 10)
    snap = (float(step[0] / parts), float(step[1] / parts))
    margins = [float(each) / (4 if parts == 10 else 20) for each in step]
    x, y = margins if absolute is None else [max(absolute, 1e-9)] * 2
    field = Field(parameters=(str(most), shape), form=POINTS)
    return _Points(field, right, str(on), snap, (x, y), degrees, **common)


class _Points(Blank):
    def __init__(
        self,
        field: Field,
        right: Any,
        figure: str,
        snap: _Pair,
        margins: _Pair,
        degrees: float,
        **common: Unpack[Common],
    ) -> None:
        self._figure, self._snap, self._margins = figure, snap, margins
        self._shape, self._degrees = limits(field)[1], degrees
        super().__init__(field, right, **common)

    def asked(self) -> AskedBlank:
        return replace(super().asked(), figure=self._figure, snap=self._snap)

    def value(self, text: str) -> list[Point]:
        return list(read_points(self.field, text))

    def expected(self, given: Any) -> tuple[Point, ...]:
        found = _points(given)
        if not found or (self._shape and len(set(found)) != 2):
            raise Misuse("Give at least one point, and two different ones for a shape.")
        return found

    def judge(self, text: str, value: Any, right: Any) -> Judgement:
        given, wanted = self._scaled(value), self._scaled(right)
        if self._shape == "vector":
            return Judgement(float(_near(given[1] - given[0], wanted[1] - wanted[0])))
        if self._shape == "ray":
            turn = (_direction(value) - _direction(right) + 180) % 360 - 180
            return Judgement(float(_near(given[0], wanted[0]) and abs(turn) <= self._degrees))
        if self._shape == "line":
            return _on_line(given, wanted)
        count, total = _matched(given, wanted), max(len(given), len(wanted))
        partly = say("blanks.points_right", right=count, total=len(given))
        partly = say("blanks.point_missing") if count == len(given) else partly
        return Judgement(count / total, partly if 0 < count < total else None)

    def write(self, right: Any) -> str:
        return points_text(right)

    def _scaled(self, found: Sequence[Point]) -> list[complex]:
        """Return the points in units of the tolerance along each axis."""
        limit = Fraction(10**100)  # far off any plot, and still a float
        bounded = ([max(-limit, min(each, limit)) for each in point] for point in found)
        return [complex(x / self._margins[0], y / self._margins[1]) for x, y in bounded]


def _near(first: complex, second: complex) -> bool:
    return max(abs((first - second).real), abs((first - second).imag)) <= 1 + 1e-9


def _direction(ends: Sequence[Point]) -> float:
    across, up = ends[1][0] - ends[0][0], ends[1][1] - ends[0][1]
    longer = max(abs(across), abs(up))
    return math.degrees(math.atan2(up / longer, across / longer))


def _on_line(given: Sequence[complex], wanted: Sequence[complex]) -> Judgement:
    along = (wanted[1] - wanted[0]) / abs(wanted[1] - wanted[0])
    if any(abs(((point - wanted[0]) / along).imag) > 1 + 1e-9 for point in given):
        return Judgement(0.0)
    # Two points that nearly coincide lie close to every line through them.
    apart = abs(given[1] - given[0]) >= min(8, abs(wanted[1] - wanted[0]))
    return Judgement(1.0) if apart else Judgement(0.0, say("blanks.further_apart"))


def _matched(given: Sequence[complex], wanted: Sequence[complex]) -> int:
    """Count the pairs of a given and a wanted point, the nearest first and each used once."""
    pairs = [(a, b) for a in enumerate(given) for b in enumerate(wanted) if _near(a[1], b[1])]
    taken: dict[int, int] = {}
    for (mine, _), (theirs, _) in sorted(pairs, key=lambda pair: abs(pair[0][1] - pair[1][1])):
        if mine not in taken and theirs not in taken.values():
            taken[mine] = theirs
    return len(taken)


def _on_grid(found: Sequence[Point], step: Sequence[Fraction], parts: int) -> bool:
    return all(
        (each * parts / size).denominator == 1
        for point in found
        for each, size in zip(point, step, strict=True)
    )


def _points(given: Any) -> tuple[Point, ...]:
    try:
        listed = list(given)
        lone = len(listed) == 2 and not hasattr(listed[0], "__len__")
        return tuple((_number(x), _number(y)) for x, y in ([listed] if lone else listed))
    except (TypeError, ValueError):
        raise Misuse(f"Give points as [(1, 2), (3, 4)], not {given!r}.") from None


def _number(given: Any) -> Fraction:
    if hasattr(given, "denominator"):
        return Fraction(str(given))
    if not math.isfinite(float(given)):
        raise ValueError(given)
    return Fraction(f"{float(given):.6g}")
