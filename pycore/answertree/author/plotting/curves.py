"""Shapes that come from functions: graphs, the regions between them, and fields."""

import cmath
import math
from dataclasses import replace
from typing import Any

from answertree.author.plotting.axes import grid_step
from answertree.author.plotting.canvas import Canvas, Pen, Point, Span, as_point
from answertree.author.plotting.shapes import (
    WASH,
    Layer,
    Shape,
    arrow,
    domain_of,
    span,
    stroke_labelled,
)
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


def curve(
    function: Any,
    over: Any = None,
    label: str = "",
    *,
    color: str | None = None,
    dashed: bool = False,
) -> Shape:
    """The graph of a Python function, a sympy expression or a constant, `over` an interval."""
    real, domain = real_function(function), domain_of(over)

    def draw(canvas: Canvas, pen: Pen) -> None:
        stroke_labelled(canvas, _graph(real, domain, canvas), pen, label)

    return Shape(draw, Layer.LINE, color, dashed, graphs=[(real, domain)])


def parametric(
    x: Any, y: Any, over: Any, label: str = "", *, color: str | None = None, dashed: bool = False
) -> Shape:
    """The path of (x(t), y(t)), for t `over` an interval."""
    across, up, domain = real_function(x), real_function(y), span(over)

    def path(t: float) -> Point:
        return across(t), up(t)

    def draw(canvas: Canvas, pen: Pen) -> None:
        stroke_labelled(canvas, trace(path, domain, canvas), pen, label)

    points = [point for t in steps(domain, 60) if not math.isnan(sum(point := path(t)))]
    return Shape(draw, Layer.LINE, color, dashed, points)


def implicit(
    equation: Any, label: str = "", *, color: str | None = None, dashed: bool = False
) -> Shape:
    """The curve on which a function of x and y is zero, or a sympy equation holds."""
    real = real_function(equation, 2)

    def draw(canvas: Canvas, pen: Pen) -> None:
        stroke_labelled(canvas, contour(real, canvas), pen, label)

    return Shape(draw, Layer.LINE, color, dashed, is_geometric=True)


def circle(
    centre: Any, radius: Any, label: str = "", *, color: str | None = None, dashed: bool = False
) -> Shape:
    (x, y), r = pair(centre), number(radius)
    around = (lambda t: x + r * math.cos(t)), (lambda t: y + r * math.sin(t))
    shape = parametric(*around, (0, math.tau), label, color=color, dashed=dashed)
    return replace(shape, is_geometric=True)


def region(
    upper: Any, lower: Any = 0, over: Any = None, label: str = "", *, color: str | None = None
) -> Shape:
    """Shading between two graphs, of which either may be infinity."""
    bounds, domain = (real_function(upper), real_function(lower)), domain_of(over)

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
        # Pythons differ in the last bit of a `sum`, and in a symmetric region that picks the side.
        if area := math.fsum(height for _, _, height in columns):
            middle = math.fsum(x * height for x, _, height in columns) / area
            columns.sort(key=lambda column: abs(column[0] - middle))
            canvas.label(label, [(x, y) for x, y, _ in columns[:40:3]], beside=False)

    return Shape(draw, Layer.AREA, color, graphs=[(bound, domain) for bound in bounds])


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
            canvas.fill((arrow(tail, tip, 5.5)[1] for tail, tip in dashes), pen.color, 1)

    return Shape(draw, Layer.FIELD, color)


def _lattice(window: Span, length: float) -> tuple[list[float], float]:
    """Return round places, so that a student can work out the slope there, and their distance."""
    step = grid_step(window, length)
    if step * length / (window[1] - window[0]) >= 26:
        step /= 2
    multiples = range(math.ceil(window[0] / step), math.floor(window[1] / step) + 1)
    return [n * step for n in multiples], step * length / (window[1] - window[0])


def _graph(real: Real, domain: Span, canvas: Canvas) -> list[list[Point]]:
    low, high = max(domain[0], canvas.x[0]), min(domain[1], canvas.x[1])
    return trace(lambda x: (x, real(x)), (low, high), canvas) if low < high else []
