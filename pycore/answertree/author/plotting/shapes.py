"""What a plot can hold. Each shape is a function of the canvas, with what the window must show."""

import cmath
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any

from answertree.author.misuse import Misuse
from answertree.author.plotting.axes import Ticks, grid_step
from answertree.author.plotting.canvas import INK, Canvas, Pen, Point, Span, along, as_point
from answertree.author.plotting.tracing import (
    Real,
    contour,
    number,
    pair,
    real_function,
    simplified,
    steps,
    trace,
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


def curve(
    function: Any,
    over: Any = None,
    label: str = "",
    *,
    color: str | None = None,
    dashed: bool = False,
) -> Shape:
    """The graph of a Python function, a sympy expression or a constant, `over` an interval."""
    real, domain = real_function(function), _domain(over)

    def draw(canvas: Canvas, pen: Pen) -> None:
        _stroke(canvas, _graph(real, domain, canvas), pen, label)

    return Shape(draw, Layer.LINE, color, dashed, graphs=[(real, domain)])


def parametric(
    x: Any, y: Any, over: Any, label: str = "", *, color: str | None = None, dashed: bool = False
) -> Shape:
    """The path of (x(t), y(t)), for t `over` an interval."""
    across, up, domain = real_function(x), real_function(y), span(over)

    def path(t: float) -> Point:
        return across(t), up(t)

    def draw(canvas: Canvas, pen: Pen) -> None:
        _stroke(canvas, trace(path, domain, canvas), pen, label)

    points = [point for t in steps(domain, 60) if not math.isnan(sum(point := path(t)))]
    return Shape(draw, Layer.LINE, color, dashed, points)


def implicit(
    equation: Any, label: str = "", *, color: str | None = None, dashed: bool = False
) -> Shape:
    """The curve on which a function of x and y is zero, or a sympy equation holds."""
    real = real_function(equation, 2)

    def draw(canvas: Canvas, pen: Pen) -> None:
        _stroke(canvas, contour(real, canvas), pen, label)

    return Shape(draw, Layer.LINE, color, dashed, is_geometric=True)


def circle(
    centre: Any, radius: Any, label: str = "", *, color: str | None = None, dashed: bool = False
) -> Shape:
    (x, y), r = pair(centre), number(radius)
    around = (lambda t: x + r * math.cos(t)), (lambda t: y + r * math.sin(t))
    shape = parametric(*around, (0, math.tau), label, color=color, dashed=dashed)
    return replace(shape, is_geometric=True)


def line(*points: Any, label: str = "", color: str | None = None, dashed: bool = False) -> Shape:
    """Straight segments from each point to the next."""
    corners = [*map(pair, points)]
    if len(corners) < 2:
        raise Misuse("A line needs two points or more, as in plot.line((0, 0), (1, 2)).")

    def draw(canvas: Canvas, pen: Pen) -> None:
        _stroke(canvas, [[*map(canvas.at, corners)]], pen, label, near=0.5)

    return Shape(draw, Layer.LINE, color, dashed, corners)


def vertical(x: Any, label: str = "", *, color: str = "gray", dashed: bool = True) -> Shape:
    """A line from top to bottom, such as an asymptote."""
    place = number(x)

    def draw(canvas: Canvas, pen: Pen) -> None:
        _stroke(canvas, [[canvas.at((place, y)) for y in canvas.y]], pen, label)

    return Shape(draw, Layer.LINE, color, dashed)


def point(at: Any, label: str = "", *, hollow: bool = False, color: str = "black") -> Shape:
    """A dot, or with `hollow` a ring, for a point that a graph leaves out."""
    place = pair(at)

    def draw(canvas: Canvas, pen: Pen) -> None:
        canvas.dot(canvas.at(place), pen.color, RING, hollow=hollow)
        canvas.label(label, [canvas.at(place)])

    return Shape(draw, Layer.POINT, color, points=[place], holes=[place] if hollow else [])


def text(at: Any, words: str) -> Shape:
    place = pair(at)

    def draw(canvas: Canvas, pen: Pen) -> None:
        canvas.label(str(words), [canvas.at(place)], beside=False)

    return Shape(draw, Layer.POINT, "black", points=[place])


def vector(
    components: Any,
    label: str = "",
    *,
    start: Any = (0, 0),
    color: str | None = None,
    dashed: bool = False,
) -> Shape:
    tail, (across, up) = pair(start), pair(components)
    tip = tail[0] + across, tail[1] + up

    def draw(canvas: Canvas, pen: Pen) -> None:
        shaft, head = _arrow(canvas.at(tail), canvas.at(tip), 11)
        _stroke(canvas, [shaft], pen, label, near=0.7)
        canvas.fill([head], pen.color, 1)

    return Shape(draw, Layer.LINE, color, dashed, [tail, tip], is_geometric=True)


def distance(start: Any, end: Any, label: str = "", *, color: str = "black") -> Shape:
    """A thin arrow with two heads, to mark a length in a diagram."""
    ends = pair(start), pair(end)

    def draw(canvas: Canvas, pen: Pen) -> None:
        first, second = map(canvas.at, ends)
        _stroke(canvas, [[first, second]], replace(pen, width=1), label, near=0.5)
        canvas.fill([_arrow(first, second, 8)[1], _arrow(second, first, 8)[1]], pen.color, 1)

    return Shape(draw, Layer.LINE, color, points=ends)


def angle(vertex: Any, start: Any, end: Any, label: str = "", *, color: str = "black") -> Shape:
    """A small arc between two directions, in degrees anticlockwise from the right."""
    place, turns = pair(vertex), span(sorted(map(math.radians, pair((start, end)))))

    def draw(canvas: Canvas, pen: Pen) -> None:
        def towards(turn: float, reach: float) -> Point:
            way = complex(math.cos(turn) * canvas.scale[0], math.sin(turn) * canvas.scale[1])
            return as_point(complex(*canvas.at(place)) + way / abs(way) * reach)

        canvas.stroke([[towards(turn, 26) for turn in steps(turns, 16)]], replace(pen, width=1))
        places = [towards(sum(turns) / 2, reach) for reach in (38, 46, 54)]
        canvas.label(label, places, beside=False)

    return Shape(draw, Layer.LINE, color, points=[place], is_geometric=True)


def region(
    upper: Any, lower: Any = 0, over: Any = None, label: str = "", *, color: str | None = None
) -> Shape:
    """Shading between two graphs, of which either may be infinity."""
    bounds, domain = (real_function(upper), real_function(lower)), _domain(over)

    def draw(canvas: Canvas, pen: Pen) -> None:
        low, high = canvas.y
        runs: list[list[tuple[Point, Point]]] = [[]]
        visible = max(domain[0], canvas.x[0]), min(domain[1], canvas.x[1])
        for x in steps(visible, 100) if visible[0] < visible[1] else []:
            heights = [bound(x) for bound in bounds]
            if any(map(math.isnan, heights)):
                runs.append([])
            else:
                first, second = (canvas.at((x, max(low, min(y, high)))) for y in heights)
                runs[-1].append((first, second))
        outlines = ([a for a, _ in run] + [b for _, b in reversed(run)] for run in runs if run)
        canvas.fill(map(simplified, outlines), pen.color, WASH)
        columns = [(a[0], (a[1] + b[1]) / 2, abs(a[1] - b[1])) for run in runs for a, b in run]
        if area := sum(height for _, _, height in columns):
            middle = sum(x * height for x, _, height in columns) / area
            columns.sort(key=lambda column: abs(column[0] - middle))
            canvas.label(label, [(x, y) for x, y, _ in columns[:40:3]], beside=False)

    return Shape(draw, Layer.AREA, color, graphs=[(bound, domain) for bound in bounds])


def polygon(*points: Any, label: str = "", color: str | None = None) -> Shape:
    corners = [*map(pair, points)]
    if len(corners) < 3:
        raise Misuse("A polygon needs three points or more.")

    def draw(canvas: Canvas, pen: Pen) -> None:
        outline = [*map(canvas.at, corners)]
        canvas.fill([outline], pen.color, WASH)
        canvas.stroke([[*outline, outline[0]]], replace(pen, width=1.5))
        x, y = (sum(values) / len(outline) for values in zip(*outline, strict=True))
        canvas.label(label, [(x, y)], beside=False)

    return Shape(draw, Layer.AREA, color, points=corners)


def slopes(derivative: Any, *, color: str = "gray") -> Shape:
    """The slope field of y' = f(x, y)."""
    return _field(lambda x, y: 1.0, real_function(derivative, 2), color, heads=False)


def flow(across: Any, up: Any, *, color: str = "gray") -> Shape:
    """The directions of the vector field (P(x, y), Q(x, y)), as in a phase portrait."""
    return _field(real_function(across, 2), real_function(up, 2), color, heads=True)


def _field(across: Real, up: Real, color: str, *, heads: bool) -> Shape:
    def draw(canvas: Canvas, pen: Pen) -> None:
        left, top, right, bottom = canvas.frame
        (xs, gap_x), (ys, gap_y) = (
            _lattice(canvas.x, right - left),
            _lattice(canvas.y, bottom - top),
        )
        reach = 0.36 * min(gap_x, gap_y, 30)
        dashes = []
        for x, y in ((x, y) for x in xs for y in ys):
            way = complex(across(x, y) * canvas.scale[0], up(x, y) * canvas.scale[1])
            if way and cmath.isfinite(way):
                middle, half = complex(*canvas.at((x, y))), way / abs(way) * reach
                dashes.append([as_point(middle - half), as_point(middle + half)])
        canvas.stroke(dashes, replace(pen, width=1.3, backdrop=True))
        if heads:
            canvas.fill((_arrow(tail, tip, 5.5)[1] for tail, tip in dashes), pen.color, 1)

    return Shape(draw, Layer.FIELD, color)


def _lattice(window: Span, length: float) -> tuple[list[float], float]:
    """Return round places, so that a student can work out the slope there, and their distance."""
    step = grid_step(window, length)
    if step * length / (window[1] - window[0]) >= 26:
        step /= 2
    multiples = range(math.ceil(window[0] / step), math.floor(window[1] / step) + 1)
    return [n * step for n in multiples], step * length / (window[1] - window[0])


def span(given: Any) -> Span:
    low, high = _domain(given)
    if not math.isfinite(high - low):
        raise Misuse(f"A plot needs a finite interval here, not {given!r}.")
    return low, high


def _domain(over: Any) -> Span:
    low, high = _EVERYWHERE if over is None else pair(over)
    if not low < high:
        raise Misuse(f"An interval of a plot runs from less to more, unlike {over!r}.")
    return low, high


def _graph(real: Real, domain: Span, canvas: Canvas) -> list[list[Point]]:
    low, high = max(domain[0], canvas.x[0]), min(domain[1], canvas.x[1])
    return trace(lambda x: (x, real(x)), (low, high), canvas) if low < high else []


def _stroke(
    canvas: Canvas, lines: Iterable[Sequence[Point]], pen: Pen, label: str, near: float = 0.85
) -> None:
    """Draw, with the label as `near` to that share of the way along as there is room."""
    visible = canvas.stroke(lines, pen)
    if label:
        places = [place for piece in visible for place in along(piece, 12)]
        order = sorted(range(len(places)), key=lambda n: abs(n - near * (len(places) - 1)))
        canvas.label(label, [places[n] for n in order[:30]])


def _arrow(tail: Point, tip: Point, size: float) -> tuple[list[Point], list[Point]]:
    """Return the shaft, which stops short so as to leave the point sharp, and the head."""
    end = complex(*tip)
    way = end - complex(*tail)
    back = way / abs(way) * min(size, abs(way)) if way else 0j
    head = [tip, as_point(end - back * (1 + 0.4j)), as_point(end - back * (1 - 0.4j))]
    return [tail, as_point(end - 0.8 * back)], head
