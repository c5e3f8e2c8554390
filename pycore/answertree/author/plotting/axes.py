"""The grid, and the numbers along its edges."""

import math
from collections.abc import Mapping
from fractions import Fraction

from answertree.author.misuse import Misuse
from answertree.author.plotting.canvas import FONT, Canvas, Pen, Span, text_width

Ticks = Mapping[float, str]  # a place on an axis, to what is written there, which may be nothing

_CLOSEST_LINES = 17
_MOST_LINES = 200
_GRID = Pen(width=0.6, opacity=0.22, backdrop=True)
_AXIS = Pen(width=1.0)


def round_step(least: float) -> float:
    """Return the first of ..., 0.5, 1, 2, 5, 10, ... that is at least `least`."""
    power = math.floor(math.log10(least))
    return next(s for n in (1, 2, 5, 10) if (s := float(f"{n}e{power}")) >= least * (1 - 1e-9))


def grid_step(span: Span, length: float) -> float:
    width = span[1] - span[0]
    step = round_step(width * _CLOSEST_LINES / length)
    return max(step, 1.0) if width >= 4 else step  # values are mostly read at whole numbers


def ticks(span: Span, step: float, length: float, *, upright: bool = False) -> Ticks:
    """Return a tick at every multiple of `step`, with as many of them numbered as have room."""
    if (span[1] - span[0]) / step > _MOST_LINES:
        raise Misuse(f"A step of {step:g} is too small for a plot from {span[0]:g} to {span[1]:g}.")
    multiples = range(math.ceil(span[0] / step - 1e-9), math.floor(span[1] / step + 1e-9) + 1)
    names = {n: _numeral(n, step) for n in multiples}
    room = FONT + 4 if upright else max(map(text_width, names.values()), default=0) + 7
    apart = step * length / (span[1] - span[0])
    every = next((n for n in (1, 2, 4, 5, 10, 20, 50) if n * apart >= room), 100)
    return {n * step: "" if n % every else name for n, name in names.items()}


def _numeral(multiple: int, step: float) -> str:
    """
    >>> _numeral(3, 0.1), _numeral(-3, math.pi / 2), _numeral(2, 1e7)
    ('0.3', '−3π/2', '2×10^{7}')
    """
    in_pi = Fraction(step / math.pi).limit_denominator(12)
    if multiple and abs(step / math.pi - in_pi) < 1e-9 * in_pi:
        top, bottom = (multiple * in_pi).as_integer_ratio()
        text = {1: "π", -1: "-π"}.get(top, f"{top}π") + (f"/{bottom}" if bottom > 1 else "")
    elif multiple and not 1e-4 <= step < 1e6:
        digits, power = f"{multiple * step:.9e}".split("e")
        text = f"{digits.rstrip('0').rstrip('.')}×10^{{{int(power)}}}"
    else:
        text = f"{round(multiple * step, 10):.10g}"
    return text.replace("-", "−")


def draw_grid(canvas: Canvas, across: Ticks, up: Ticks) -> None:
    lines = [[(x, y) for y in canvas.y] for x in across] + [[(x, y) for x in canvas.x] for y in up]
    canvas.stroke(([*map(canvas.at, line)] for line in lines), _GRID)


def draw_axes(
    canvas: Canvas, across: Ticks, up: Ticks, labels: tuple[str, str], *, at_edge: bool
) -> None:
    """The numbers stand outside the frame, where no curve can cross them."""
    left, top, right, bottom = canvas.frame
    zero = canvas.at((0, 0))
    x = zero[0] if left <= zero[0] <= right and not at_edge else left
    y = zero[1] if top <= zero[1] <= bottom else bottom
    lines = [[(left, y), (right, y)], *([[(x, top), (x, bottom)]] if up else [])]
    for value, name in across.items():
        place = canvas.at((value, 0))[0]
        lines.append([(place, y - 2.5), (place, y + 2.5)])
        if name:
            canvas.write((place, bottom + 12), name)
    for value, name in up.items():
        place = canvas.at((0, value))[1]
        lines.append([(x - 2.5, place), (x + 2.5, place)])
        if name:
            canvas.write((left - 6, place), name, "end")
    canvas.stroke(lines, _AXIS)
    if is_beside(labels[0]):
        canvas.write((right + 5, y), labels[0], "start", FONT + 1)
    elif labels[0]:
        canvas.write(((left + right) / 2, bottom + 29), labels[0])
    if labels[1]:
        canvas.write((max(x, text_width(labels[1]) / 2 + 2), top - 13), labels[1], size=FONT + 1)


def is_beside(label: str) -> bool:
    """Whether the horizontal axis has room for this name at its end."""
    return len(label) == 1
