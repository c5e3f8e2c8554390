"""What a plot can hold. Each shape is a function of the canvas, with what the window must show."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from answertree.author.misuse import Misuse
from answertree.author.plotting.axes import Ticks
from answertree.author.plotting.canvas import INK, Canvas, Pen, Point, Span, along, as_point
from answertree.author.plotting.tracing import (
    Real,
    pair,
)

# Middle tones, each with a contrast of 3:1 or more on white and on the dark page.
COLORS = {
    "blue": "#3b7ddd",
    "orange": "#d2691e",
    "green": "#2e9158",
    "purple": "#a364d9",
    "red": "#e0526b",
    "gray": "#838b9d",
    "black": INK,
}
WASH = 0.25
RING = 4.0

_EVERYWHERE = (-math.inf, math.inf)


class Layer(IntEnum):
    FIELD = 0
    AREA = 1
    LINE = 2
    POINT = 3


@dataclass(frozen=True, slots=True)
class Shape:
    draw: Callable[[Canvas, Pen], None]
    layer: Layer
    color: str | None  # None takes the next colour in its layer
    dashed: bool = False
    points: Sequence[Point] = ()  # for the window to hold
    graphs: Sequence[tuple[Real, Span]] = ()  # likewise, as far as it can
    is_geometric: bool = False  # lengths and angles matter, so both axes want one scale
    is_chart: bool = False  # of data, so the axes are not x and y
    ticks: Ticks = field(default_factory=dict)  # its own, for the horizontal axis
    step: float = 0  # or the distance that it would like between them
    holes: Sequence[Point] = ()  # through which no line is drawn

    def __post_init__(self) -> None:
        if self.color is not None and self.color not in COLORS:
            raise Misuse(f"A plot's colours are {', '.join(COLORS)}; not {self.color!r}.")
        if not all(math.isfinite(x + y) for x, y in self.points):
            raise Misuse("A point of a plot cannot be infinite.")


def span(given: Any) -> Span:
    low, high = domain_of(given)
    if not math.isfinite(high - low):
        raise Misuse(f"A plot needs a finite interval here, not {given!r}.")
    return low, high


def domain_of(over: Any) -> Span:
    low, high = _EVERYWHERE if over is None else pair(over)
    if not low < high:
        raise Misuse(f"An interval of a plot runs from less to more, unlike {over!r}.")
    return low, high


def stroke_labelled(
    canvas: Canvas, lines: Iterable[Sequence[Point]], pen: Pen, label: str, near: float = 0.85
) -> None:
    """Draw, with the label as `near` to that share of the way along as there is room."""
    visible = canvas.stroke(lines, pen)
    if label:
        places = [place for piece in visible for place in along(piece, 12)]
        order = sorted(range(len(places)), key=lambda n: abs(n - near * (len(places) - 1)))
        canvas.label(label, [places[n] for n in order[:30]])


def arrow(tail: Point, tip: Point, size: float) -> tuple[list[Point], list[Point]]:
    """Return the shaft, which stops short so as to leave the point sharp, and the head."""
    end = complex(*tip)
    way = end - complex(*tail)
    back = way / abs(way) * min(size, abs(way)) if way else 0j
    head = [tip, as_point(end - back * (1 + 0.4j)), as_point(end - back * (1 - 0.4j))]
    return [tail, as_point(end - 0.8 * back)], head
