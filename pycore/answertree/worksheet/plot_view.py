"""A student's points, as paths to lay over the plot that they were placed on."""

import re
from fractions import Fraction
from functools import lru_cache

from answertree.fields import Field, Unreadable
from answertree.fields.points import ARROWS, MOST_POINTS, limits, read_points
from answertree.problem import AskedBlank
from answertree.worksheet.group_protocol import Plot

_BARB = 11 * complex(-0.9, 0.42)  # one side of an arrowhead that points along the x-axis


@lru_cache(maxsize=64)
def plot_view(blank: AskedBlank, text: str) -> Plot:
    most, shape = limits(blank.field)
    left, top, width, height = _numbers(blank.figure, "data-frame")
    x_min, x_max, y_min, y_max = _numbers(blank.figure, "data-window")
    try:  # the first of a line's two points is drawn too
        points = read_points(Field(parameters=(str(MOST_POINTS),)), text) if text.strip() else ()
    except Unreadable:
        points = ()
    places = spots = [
        complex(left + _share(x, x_min, x_max) * width, top + _share(y, y_max, y_min) * height)
        for x, y in points
    ]
    ends = places if len(places) == 2 and places[0] != places[1] else None
    stroke = ""
    if ends and shape in ARROWS:
        along = (ends[1] - ends[0]) / abs(ends[1] - ends[0])
        barbs = [ends[1] + along * _BARB, ends[1], ends[1] + along * _BARB.conjugate()]
        stroke, places = _path(ends) + _path(barbs), places[:1]
    elif ends and shape == "line":
        stroke = _path(
            _across(ends[0], ends[1], complex(left, top), complex(left + width, top + height))
        )
    return {
        "html": blank.figure,
        "snap": list(blank.snap),
        "most": most,
        "box": _attribute(blank.figure, "viewBox"),
        "dots": "".join(_path([place, place]) for place in places),
        "stroke": stroke,
        "read": {"text": text, "places": [[place.real, place.imag] for place in spots]},
    }


def figure_with(blank: AskedBlank, text: str) -> str:
    """Return a blank's plot with the points of `text` drawn in; "" if it has no plot."""
    if not blank.figure:
        return ""
    view = plot_view(blank, text)
    paths = "".join(
        f'<path d="{path}" fill="none" stroke="currentColor" stroke-width="{width}"/>'
        for path, width in ((view["stroke"], 2.5), (view["dots"], 11))
        if path
    )
    return f"{blank.figure.removesuffix('</svg>')}{paths}</svg>"


def _share(value: Fraction, start: float, end: float) -> float:
    far = 1000 * abs(end - start)  # off the plot, and still a float
    bounded = max(Fraction(start - far), min(value, Fraction(start + far)))
    return (float(bounded) - start) / (end - start)


def _across(first: complex, second: complex, low: complex, high: complex) -> list[complex]:
    """Return the ends of the part of a line that lies in a rectangle."""
    step = second - first
    spans = [
        sorted(((a - start) / size, (b - start) / size))
        for start, size, a, b in (
            (first.real, step.real, low.real, high.real),
            (first.imag, step.imag, low.imag, high.imag),
        )
        if size
    ]
    enters, leaves = max(span[0] for span in spans), min(span[1] for span in spans)
    return [first + enters * step, first + leaves * step] if enters < leaves else []


def _path(places: list[complex]) -> str:
    corners = "L".join(f"{place.real:.1f} {place.imag:.1f}" for place in places)
    return corners and f"M{corners}"


def _attribute(figure: str, name: str) -> str:
    found = re.search(f'{name}="([^"]*)"', figure)
    return found[1] if found else ""


def _numbers(figure: str, name: str) -> list[float]:
    return [float(number) for number in _attribute(figure, name).split()]
