"""Compares what two statements say of one variable, by trying both wherever either may change.

Solving exactly can take minutes, and fails on `2^x = x + 5`. Floats find each place where the two
sides of a relation meet, part or cease to exist; between those places nothing changes.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

from answertree.author.mathematics.terms import terms
from answertree.fields.floats import NO_VALUE, as_formula
from answertree.fields.relations import Relation, Statement
from answertree.fields.syntax import Variable, variables_in

Gap = Callable[[float], float | None]

_STEPS = 240
_REACH = 10.0  # the fine search covers ±sinh of this, about 11,000
_FAR = [sign * 2e4 * 3.0**power for sign in (1, -1) for power in range(30)]
_MAX_PLACES = 24
_NEAR = 1e-4  # a triple root is found no more closely than this


@dataclass(frozen=True, slots=True)
class Setting:
    subject: str
    others: Mapping[str, float]  # the values at which the other variables are held
    low: float = -math.inf
    high: float = math.inf


@dataclass(frozen=True, slots=True)
class Difference:
    lost: bool  # the goal holds somewhere and the statement does not
    gained_points: tuple[float, ...]
    gained_stretch: bool

    def __bool__(self) -> bool:
        return self.lost or self.gained_stretch or bool(self.gained_points)


def difference(statement: Statement, goal: Statement, setting: Setting) -> Difference:
    places: list[float] = []
    for relation in (each for option in (*goal, *statement) for each in option):
        # The goal's come first. They are exact, and stand for the same place found roughly.
        meets = _truth(replace(relation, sign="="), setting)
        known = [x for x in places if meets(x) is not False]
        for place in _places(relation, setting):
            near = (math.isclose(place, x, rel_tol=_NEAR, abs_tol=_NEAR / 10) for x in known)
            if setting.low <= place <= setting.high and not any(near):
                places.append(place)
    places = sorted(set(places))
    first, last = (places[0], places[-1]) if places else (0.0, 0.0)
    bounds = max(first - 1.7 - abs(first), setting.low), min(last + 1.9 + abs(last), setting.high)
    between = [a + (b - a) * 0.437 for a, b in pairwise((bounds[0], *places, bounds[1])) if a < b]
    gaps = [_gap(each, setting) for option in (*goal, *statement) for each in option]
    said, meant = truth(statement, setting), truth(goal, setting)
    solutions = {x for x in places if meant(x)}
    places, between = (
        [x for x in listed if not any(math.isnan(gap(x) or 0) for gap in gaps)]
        for listed in (places, between)
    )
    # What floats cannot hold, such as `x = ∞`, must not pass for want of a point to try.
    untried = not between or not solutions.issubset(places)
    return Difference(
        lost=untried or any(meant(x) and not said(x) for x in places + between),
        gained_points=tuple(x for x in places if said(x) and not meant(x)),
        gained_stretch=any(said(x) and not meant(x) for x in between),
    )


def truth(statement: Statement, setting: Setting) -> Callable[[float], bool | None]:
    """Return whether the statement holds at a value; None where it means nothing."""
    options = [[_truth(relation, setting) for relation in option] for option in statement]

    def holds(x: float) -> bool | None:
        found = [[relation(x) for relation in option] for option in options]
        return any(map(all, found)) or (None if all(None in each for each in found) else False)

    return holds


def _truth(relation: Relation, setting: Setting) -> Callable[[float], bool | None]:
    gap = _gap(relation, setting)
    scale = _scale(relation, setting)

    def holds(x: float) -> bool | None:
        if (value := gap(x)) is None or math.isnan(value):
            return None
        step = 1e-6 * abs(x) or 1e-9
        around = [abs(each) for each in (gap(x - step), gap(x + step)) if each is not None]
        if abs(value) <= max(1e-13 * scale(x), 1e-5 * min(around, default=0)):
            return relation.sign in "=≤≥"
        if around and abs(value) > 1e4 * max(around):  # a pole, missed by a rounding error
            return None
        return relation.sign in ("≠>≥" if value > 0 else "≠<≤")

    return holds


def _scale(relation: Relation, setting: Setting) -> Callable[[float], float]:
    """Return the size of the terms, beside which a small gap is only rounding."""
    parts = [as_formula(term) for side in (relation.left, relation.right) for term in terms(side)]
    return lambda x: sum(abs(part({**setting.others, setting.subject: x})) for part in parts)


def _gap(relation: Relation, setting: Setting) -> Gap:
    """Its value is None where there is none, and NaN where floats cannot hold it."""
    left, right, point = as_formula(relation.left), as_formula(relation.right), {**setting.others}

    def gap(x: float) -> float | None:
        point[setting.subject] = x
        try:
            value = float(left(point) - right(point))
        except OverflowError:
            return math.nan
        except (*NO_VALUE, KeyError):
            return None
        return value if math.isfinite(value) else math.nan

    return gap


def _places(relation: Relation, setting: Setting) -> list[float]:
    gap = _gap(relation, setting)
    for side, other, sign in (
        (relation.left, relation.right, -1),
        (relation.right, relation.left, 1),
    ):
        if side == Variable(setting.subject) and setting.subject not in variables_in(other):
            return [] if (value := gap(0.0)) is None or math.isnan(value) else [sign * value]
    low, high = (max(-_REACH, min(_REACH, math.asinh(x))) for x in (setting.low, setting.high))
    grid = [math.sinh(low + (high - low) * step / _STEPS) for step in range(_STEPS + 1)]
    scale = _scale(relation, setting)
    far = [x for x in _FAR if setting.low < x < setting.high and abs(gap(x) or 0) > 0]
    grid = sorted(grid + [x for x in far if abs(gap(x) or 0) > 1e-6 * scale(x)])
    searches = sorted(_searches(gap, grid), key=lambda search: abs(search[1]))
    return [find(gap, a, b) for find, a, b in searches[:_MAX_PLACES]]


_Search = tuple[Callable[[Gap, float, float], float], float, float]


def _searches(gap: Gap, grid: list[float]) -> Iterator[_Search]:
    found = {x: value for x in grid if not math.isnan((value := gap(x)) or 0)}
    grid, values = list(found), list(found.values())
    for index, (before, after) in enumerate(pairwise(values)):
        # Not at a zero that goes on, which is how `e^x` underflows.
        if _side(before) != _side(after) and 0 not in (before, after):
            yield _change, grid[index], grid[index + 1]
    for index in range(1, len(grid) - 1):
        a, b, c = values[index - 1 : index + 2]
        if b == 0 and a != 0 and c != 0:
            yield _change, grid[index], grid[index]
        elif a and b and c and _side(a) == _side(b) == _side(c) and abs(a) > abs(b) <= abs(c):
            yield _lowest, grid[index - 1], grid[index + 1]


def _side(value: float | None) -> bool | None:
    return None if value is None else value > 0


def _change(gap: Gap, low: float, high: float) -> float:
    side = _side(gap(low))
    for _ in range(56):
        middle = (low + high) / 2
        low, high = (middle, high) if _side(gap(middle)) == side else (low, middle)
    return _tidy(low)


def _lowest(gap: Gap, low: float, high: float) -> float:
    for _ in range(50):
        left, right = low + (high - low) * 0.45, low + (high - low) * 0.55
        low, high = (low, right) if abs(gap(left) or 0) < abs(gap(right) or 0) else (left, high)
    return _tidy(low)


def _tidy(x: float) -> float:
    """Land on 2 and not beside it, since a hole at 2 shows only there."""
    return round(x, 4) if abs(round(x, 4) - x) < 1e-11 else x
