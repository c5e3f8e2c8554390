"""The part of the plane to show, where the author has not said."""

import math
from collections.abc import Sequence

from answertree.author.plotting.axes import grid_step
from answertree.author.plotting.canvas import Span
from answertree.author.plotting.shapes import Shape
from answertree.author.plotting.tracing import Real, steps

_USUAL = (-5.0, 5.0)
_SAMPLES = 61


def window_across(drawn: Sequence[Shape]) -> Span:
    domains = [domain for shape in drawn for _, domain in shape.graphs]
    values = [x for shape in drawn for x, _ in shape.points]
    values += [end for domain in domains for end in domain if math.isfinite(end)]
    if not values or (len(values) < 3 and any(math.isinf(high - low) for low, high in domains)):
        return min(_USUAL[0], min(values, default=0) - 1), max(
            _USUAL[1], max(values, default=0) + 1
        )
    if any(shape.is_chart for shape in drawn):
        margin = (max(values) - min(values)) * 0.03
        return min(values) - margin, max(values) + margin
    return _around(values)


def window_up(drawn: Sequence[Shape], across: Span) -> Span:
    values = [y for shape in drawn for _, y in shape.points]
    for function, (start, end) in (graph for shape in drawn for graph in shape.graphs):
        visible = max(start, across[0]), min(end, across[1])
        values += _extremes(function, visible) if visible[0] < visible[1] else []
    if not values:
        half = (across[1] - across[0]) / 2
        return -half, half
    low, high = _around(values)
    stands_on_axis = min(values) == 0 and any(shape.is_chart for shape in drawn)
    return 0.0 if stands_on_axis else low, high


def _extremes(function: Real, span: Span) -> list[float]:
    """Return the least and greatest heights, or short of them where the graph has a pole."""
    graph = _by_height(function, steps(span, _SAMPLES))
    if not graph:
        return []
    low, high = graph[len(graph) // 10][0], graph[-1 - len(graph) // 10][0]
    extremes = []
    for end, usual in ((0, low), (-1, high)):
        (height, x), reach = graph[end], (span[1] - span[0]) / _SAMPLES
        for _ in range(4):  # a peak levels off as we close in, and a pole does not
            near = steps((max(x - reach, span[0]), min(x + reach, span[1])), 7)
            (height, x), reach = _by_height(function, [x, *near])[end], reach / 3.5
        is_pole = abs(height - usual) > 5 * abs(graph[end][0] - usual) + 4 * (high - low)
        extremes.append(
            usual + math.copysign(high - low, height - usual) / 2 if is_pole else height
        )
    return extremes


def _by_height(function: Real, places: list[float]) -> list[tuple[float, float]]:
    return sorted((y, x) for x in places if math.isfinite(y := function(x)))


def _around(values: Sequence[float]) -> Span:
    """Return round ends that leave some room, and take in zero if that is near."""
    low, high = min(values), max(values)
    if high - low <= 1e-9 * abs(high):
        low, high = low - max(1, abs(low) / 2), high + max(1, abs(high) / 2)
    reach = (high - low) / 2
    start, end = (0 if 0 < low < reach else low), (0 if -reach < high < 0 else high)
    step = grid_step((start, end), 240)
    margin = (end - start) / 40
    first = start if start == 0 != low else math.floor((start - margin) / step) * step
    return first, end if end == 0 != high else math.ceil((end + margin) / step) * step
