"""Shapes that show data."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from answertree.author.misuse import Misuse
from answertree.author.plotting.axes import round_step
from answertree.author.plotting.canvas import Canvas, Pen, Point
from answertree.author.plotting.shapes import WASH, Layer, Shape
from answertree.author.plotting.tracing import number, pair

_MOST_TICKS = 50


def scatter(points: Iterable[Any], *, color: str | None = None) -> Shape:
    places = [*map(pair, points)]

    def draw(canvas: Canvas, pen: Pen) -> None:
        for place in places:
            canvas.dot(canvas.at(place), pen.color, 3 if len(places) < 100 else 2)

    return Shape(draw, Layer.POINT, color, points=places)


def histogram(
    data: Iterable[Any],
    bins: Iterable[Any] | None = None,
    *,
    density: bool = False,
    color: str | None = None,
) -> Shape:
    """Counts between the edges `bins`. A bin holds its left edge, and the last holds both."""
    values = _sorted(data)
    if isinstance(bins, int):
        raise Misuse(
            f"`bins` lists the edges, as in range(0, 101, 10), and is not a count: {bins}."
        )
    edges = _round_edges(values) if bins is None else [*map(number, bins)]
    if len(edges) < 2 or any(low >= high for low, high in pairwise(edges)):
        raise Misuse(f"A histogram's edges must rise, unlike {edges}.")
    if values[0] < edges[0] or values[-1] > edges[-1]:
        raise Misuse(f"The data run from {values[0]:g} to {values[-1]:g}, beyond the bins.")
    counts = Counter(min(bisect_right(edges, value), len(edges) - 1) - 1 for value in values)
    columns = [
        (low, high, counts[index] / (len(values) * (high - low) if density else 1))
        for index, (low, high) in enumerate(pairwise(edges))
    ]
    width = edges[1] - edges[0]
    is_regular = all(math.isclose(edge / width, round(edge / width)) for edge in edges)
    fits = (edges[-1] - edges[0]) / width <= _MOST_TICKS
    return replace(_columns(columns, color), step=width if is_regular and fits else 0)


def bars(heights: Mapping[Any, Any], *, color: str | None = None) -> Shape:
    """A bar for each key: at that place if all are numbers, and otherwise under that name."""
    if not isinstance(heights, Mapping) or not heights:
        raise Misuse('Give the bars as a dictionary, such as {"red": 3, "blue": 5}.')
    named = any(isinstance(key, str) for key in heights)
    places = [*map(float, range(1, len(heights) + 1))] if named else [*map(number, heights)]
    half = 0.4 * min((high - low for low, high in pairwise(sorted(places))), default=1)
    tops = zip(places, map(number, heights.values()), strict=True)
    shape = _columns([(place - half, place + half, top) for place, top in tops], color)
    if named or len(places) <= 8:
        return replace(shape, ticks=dict(zip(places, map(str, heights), strict=True)))
    return shape


def _columns(columns: list[tuple[float, float, float]], color: str | None) -> Shape:
    outlines: list[list[Point]] = [
        [(left, 0), (left, top), (right, top), (right, 0)] for left, right, top in columns
    ]

    def draw(canvas: Canvas, pen: Pen) -> None:
        placed = [[*map(canvas.at, outline)] for outline in outlines if outline[1][1]]
        canvas.fill(placed, pen.color, 1.5 * WASH)
        canvas.stroke(placed, replace(pen, width=1.3))

    corners = [corner for outline in outlines for corner in outline]
    return Shape(draw, Layer.AREA, color, points=corners, is_chart=True)


def _sorted(data: Iterable[Any]) -> list[float]:
    values = sorted(map(number, data))
    if not values or not math.isfinite(values[-1] - values[0]):
        raise Misuse("A histogram needs some data, all of it finite.")
    return values


def _round_edges(values: list[float]) -> list[float]:
    spread = values[-1] - values[0] or 1.0
    width = round_step(spread / (math.log2(len(values)) + 5))
    first, last = math.floor(values[0] / width + 1e-9), math.floor(values[-1] / width + 1e-9) + 1
    edges = [float(f"{n * width:.12g}") for n in range(first, last + 1)]
    return [min(edges[0], values[0]), *edges[1:]]
