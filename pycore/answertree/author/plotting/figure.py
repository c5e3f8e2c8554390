"""`plot`: lays out a window with its axes, and draws the shapes in it."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from answertree.author.misuse import Misuse
from answertree.author.plotting import charts, curves, diagrams
from answertree.author.plotting.axes import Ticks, draw_axes, draw_grid, grid_step, is_beside, ticks
from answertree.author.plotting.canvas import Canvas, Pen, Span, escaped, short, text_width
from answertree.author.plotting.shapes import COLORS, RING, Layer, Shape, span
from answertree.author.plotting.tracing import number
from answertree.author.plotting.window import window_across, window_up
from answertree.author.showing import as_markup

_ZOOM = 7 / 6  # CSS pixels to a unit of the viewBox, where there is room
_ASPECT = 0.72
_TALLEST = 1.1
_CYCLE = ("blue", "orange", "green", "purple", "red")


@dataclass(frozen=True, slots=True)
class Figure:
    """A drawing, which stands wherever its `str` is printed."""

    description: str
    x: Span
    y: Span
    step: tuple[float, float]  # between grid lines
    frame: tuple[float, float, float, float]  # the window's left, top, width, height in the viewBox
    svg: str = field(repr=False)

    def __str__(self) -> str:
        return as_markup(self.svg)


class _Plot:
    curve = staticmethod(curves.curve)
    parametric = staticmethod(curves.parametric)
    implicit = staticmethod(curves.implicit)
    circle = staticmethod(curves.circle)
    line = staticmethod(diagrams.line)
    vertical = staticmethod(diagrams.vertical)
    point = staticmethod(diagrams.point)
    text = staticmethod(diagrams.text)
    vector = staticmethod(diagrams.vector)
    distance = staticmethod(diagrams.distance)
    angle = staticmethod(diagrams.angle)
    region = staticmethod(curves.region)
    polygon = staticmethod(diagrams.polygon)
    slopes = staticmethod(curves.slopes)
    flow = staticmethod(curves.flow)
    scatter = staticmethod(charts.scatter)
    histogram = staticmethod(charts.histogram)
    bars = staticmethod(charts.bars)

    def __call__(
        self,
        *items: Any,
        description: str = "",
        x: Any = None,
        y: Any = None,
        step: Any = None,
        labels: tuple[str, str] | None = None,
        equal: bool | None = None,
        grid: bool = True,
        axes: bool = True,
        width: float = 420,
    ) -> Figure:
        """Draw functions, and shapes such as `plot.point(...)`. Print the result to show it.

        `description` is what a screen reader says in its place.
        """
        if not str(description).strip():
            raise Misuse("A plot needs a description=..., for students who cannot see it.")
        if not 120 <= number(width) <= 1200:
            raise Misuse(f"A plot is from 120 to 1200 pixels wide, not {width}.")
        drawn = [item if isinstance(item, Shape) else curves.curve(item) for item in items]
        is_chart = any(shape.is_chart for shape in drawn)
        labels = _labels(labels, is_chart) if axes else ("", "")
        across = window_across(drawn) if x is None else span(x)
        up = window_up(drawn, across) if y is None else span(y)
        if equal is None:
            equal = not axes or any(shape.is_geometric for shape in drawn)
        sideways, upwards = _steps(step)
        sideways = sideways or max((shape.step for shape in drawn if x is None), default=0)
        layout = _Layout(
            across, up, number(width) / _ZOOM, (sideways, upwards), labels, axes, equal
        )
        canvas = layout.canvas
        canvas.holes = [(canvas.at(hole), RING) for shape in drawn for hole in shape.holes]
        named = next((shape.ticks for shape in drawn if shape.ticks), layout.ticks[0])
        if grid and axes:
            draw_grid(canvas, {} if is_chart else named, layout.ticks[1])
        if axes:
            draw_axes(canvas, named, layout.ticks[1], labels, at_edge=is_chart)
        _draw(drawn, canvas)
        return _figure(str(description), layout)


plot = _Plot()


class _Layout:
    def __init__(
        self,
        x: Span,
        y: Span,
        width: float,
        step: tuple[float, float],  # 0 for one of our choosing
        labels: tuple[str, str],
        axes: bool,
        equal: bool,
    ) -> None:
        below = 22 + (17 if labels[0] and not is_beside(labels[0]) else 0) if axes else 6
        top, right = (24 if labels[1] else 9), (18 if axes else 6)
        rough = ticks(y, step[1] or grid_step(y, width * _ASPECT), width * _ASPECT, upright=True)
        wide = max(width - right - _room_for(rough), width / 3)
        ratio = (y[1] - y[0]) / (x[1] - x[0]) if equal else _ASPECT
        tall = max(wide * min(ratio, _TALLEST), 1.0)
        wide = max(tall / ratio, 1.0)
        chosen = grid_step(x, wide), grid_step(y, tall)
        self.step = step[0] or chosen[0], step[1] or chosen[1]
        up = ticks(y, self.step[1], tall, upright=True)
        self.ticks: tuple[Ticks, Ticks] = ticks(x, self.step[0], wide), up
        left = _room_for(up) if axes else 6
        last = [*self.ticks[0].values(), ""][-2:][0]
        self.size = left + wide + max(right, axes * text_width(last) / 2), top + tall + below
        self.canvas = Canvas(x, y, (left, top, left + wide, top + tall))


def _room_for(numbers: Ticks) -> float:
    return max(map(text_width, numbers.values()), default=0) + 9


def _labels(given: Any, is_chart: bool) -> tuple[str, str]:
    if given is None:
        return ("", "") if is_chart else ("x", "y")
    if isinstance(given, str) or len(given) != 2:
        raise Misuse(f'`labels` names both axes, as in ("t", "v"), unlike {given!r}.')
    return str(given[0]), str(given[1])


def _steps(given: Any) -> tuple[float, float]:
    both = given if isinstance(given, tuple | list) else (given, given)
    sizes = [0.0 if size is None else number(size) for size in both]
    if len(sizes) != 2 or not all(0 <= size < math.inf for size in sizes):
        raise Misuse(f"`step` is a positive number, or one for each axis, unlike {given!r}.")
    return sizes[0], sizes[1]


def _draw(drawn: Sequence[Shape], canvas: Canvas) -> None:
    taken: Counter[Layer] = Counter()
    for shape in sorted(drawn, key=lambda shape: shape.layer):
        color = shape.color or _CYCLE[taken[shape.layer] % len(_CYCLE)]
        taken[shape.layer] += shape.color is None
        shape.draw(canvas, Pen(COLORS[color], 1.5 if shape.dashed else 2.2, shape.dashed))


def _figure(description: str, layout: _Layout) -> Figure:
    canvas, (wide, tall) = layout.canvas, layout.size
    left, top, right, bottom = canvas.frame
    frame = left, top, right - left, bottom - top
    window = " ".join(f"{end:.12g}" for end in (*canvas.x, *canvas.y))
    svg = (
        f'<svg data-plot="" data-window="{window}" '
        f'data-frame="{" ".join(f"{n:.6g}" for n in frame)}" role="img" '
        f'aria-label="{escaped(description)}" viewBox="0 0 {short(wide)} {short(tall)}" '
        f'width="{wide * _ZOOM:.0f}" height="{tall * _ZOOM:.0f}" fill="none" '
        f'stroke-linecap="round" stroke-linejoin="round">{canvas.markup()}</svg>'
    )
    return Figure(description, canvas.x, canvas.y, layout.step, frame, svg)
