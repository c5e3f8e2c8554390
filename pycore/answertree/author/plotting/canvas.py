"""Turns the author's coordinates into markup.

Everything is clipped here, and drawn in the text's own colour or in a middle tone. So a figure
needs no ids and no styles, passes any sanitiser, and reads on a light page as on a dark one.
"""

import html
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

Point = tuple[float, float]
Span = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom

INK = "currentColor"
FONT = 13.0
LETTER = 0.6 * FONT  # the width of a digit, near enough

_CELL = 5  # the grain at which the canvas knows where there is ink
_SCRIPT = re.compile(r"([_^])(?:\{([^{}]*)\}|(-?\w))")
_SIDES = ((1, -1), (-1, -1), (1, 1), (-1, 1), (0, -1), (1, 0), (-1, 0), (0, 1))


@dataclass(frozen=True, slots=True)
class Pen:
    color: str = INK
    width: float = 2.0
    dashed: bool = False
    opacity: float = 1.0
    backdrop: bool = False  # a label may lie over it

    def __str__(self) -> str:
        dashes = ' stroke-dasharray="5 5"' if self.dashed else ""
        faint = f' stroke-opacity="{self.opacity:g}"' if self.opacity < 1 else ""
        return f'stroke="{self.color}" stroke-width="{self.width:g}"{dashes}{faint}'


class Canvas:
    """Drawing takes points in the units of the `viewBox`, which `at` gives."""

    def __init__(self, x: Span, y: Span, frame: Box) -> None:
        self.x, self.y, self.frame = x, y, frame
        left, top, right, bottom = frame
        self.scale = (right - left) / (x[1] - x[0]), (top - bottom) / (y[1] - y[0])
        self.holes: list[tuple[Point, float]] = []  # the centre and radius of each
        self._parts: list[str] = []
        self._inked: set[tuple[int, int]] = set()
        self._labels: list[tuple[str, Sequence[Point], bool]] = []

    def at(self, point: Point) -> Point:
        return (
            self.frame[0] + (point[0] - self.x[0]) * self.scale[0],
            self.frame[3] + (point[1] - self.y[0]) * self.scale[1],
        )

    def shows(self, point: Point, *, margin: float = 0.01) -> bool:
        left, top, right, bottom = self.frame
        x, y = point
        return left - margin <= x <= right + margin and top - margin <= y <= bottom + margin

    def stroke(self, lines: Iterable[Sequence[Point]], pen: Pen) -> list[list[Point]]:
        """Draw what the frame holds of `lines`, and return that."""
        visible = [piece for line in lines for piece in _clipped_line(line, self.frame)]
        for hole in self.holes:
            visible = [piece for line in visible for piece in _around_hole(line, *hole)]
        if visible:
            self._parts.append(f'<path d="{"".join(map(_path, visible))}" {pen}/>')
        if not pen.backdrop:
            self._inked.update(_cell(point) for piece in visible for point in along(piece, _CELL))
        return visible

    def fill(self, outlines: Iterable[Sequence[Point]], color: str, opacity: float) -> None:
        visible = filter(None, (_clipped_area(outline, self.frame) for outline in outlines))
        if path := "".join(f"{_path(outline)}Z" for outline in visible):
            self._parts.append(f'<path d="{path}" fill="{color}" fill-opacity="{opacity:g}"/>')

    def dot(self, point: Point, color: str, radius: float, *, hollow: bool = False) -> None:
        if self.shows(point):
            x, y = point
            paint = Pen(color, 1.6) if hollow else f'fill="{color}"'
            self._parts.append(f'<circle cx="{short(x)}" cy="{short(y)}" r="{radius:g}" {paint}/>')
            self._inked.add(_cell(point))

    def write(self, point: Point, text: str, anchor: str = "middle", size: float = FONT) -> None:
        """Write `text` with its middle at the height of `point`."""
        self._parts.append(
            f'<text x="{short(point[0])}" y="{short(point[1] + 0.35 * size)}" font-size="{size:g}" '
            f'text-anchor="{anchor}" fill="{INK}">{_lettering(text)}</text>'
        )

    def label(self, text: str, places: Sequence[Point], *, beside: bool = True) -> None:
        """Write `text` at the first of `places` with room for it, once all else is drawn."""
        if text and (visible := [place for place in places if self.shows(place)]):
            self._labels.append((text, visible, beside))

    def markup(self) -> str:
        for text, places, beside in sorted(self._labels, key=lambda label: len(label[1])):
            self._place(text, places, beside)
        return "".join(self._parts)

    def _place(self, text: str, places: Sequence[Point], beside: bool) -> None:
        across, down = text_width(text) / 2, FONT / 2
        sides = _SIDES if beside else ((0, 0),)
        best, least = places[0], math.inf
        for (x, y), (right, below) in ((place, side) for place in places for side in sides):
            gap = 5 if right and below else 9
            middle = x + right * (across + gap), y + below * (down + gap)
            corners = ((middle[0] + s * across, middle[1] + s * down) for s in (-1, 1))
            cost = len(_cells(middle, across, down) & self._inked)
            cost += 100 * sum(not self.shows(corner, margin=2) for corner in corners)
            if cost < least:
                best, least = middle, cost
            if not cost:
                break
        self._inked |= _cells(best, across + 2, down)
        self.write(best, text, size=FONT + 1)


def as_point(place: complex) -> Point:
    return place.real, place.imag


def short(length: float) -> str:
    return f"{round(length, 1) + 0.0:g}"


def escaped(text: str) -> str:
    """Dollars too, which would open a formula."""
    return html.escape(re.sub(r"\s+", " ", text)).replace("$", "&#36;")


def text_width(text: str) -> float:
    letters = _SCRIPT.sub(lambda script: script[2] or script[3] or "", text)
    return sum(FONT if letter > "\u2e7f" else LETTER for letter in letters)


def along(line: Sequence[Point], spacing: float) -> Iterator[Point]:
    """Yield points of `line`, no further apart than `spacing`."""
    for (x0, y0), (x1, y1) in pairwise(line):
        steps = int(math.hypot(x1 - x0, y1 - y0) / spacing) + 1
        for step in range(steps):
            yield x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps
    yield line[-1]


def _lettering(text: str) -> str:
    """Set `F_N` and `x^{10}` as they are meant, and a lone letter in italics."""
    if primed := re.fullmatch("([a-zA-Z])([′'″]+)", text):  # an italic f would hide its prime
        return f'{_lettering(primed[1])}<tspan dx="3">{primed[2].replace(chr(39), "′")}</tspan>'
    pieces, position, shifted = [], 0, 0
    for script in [*_SCRIPT.finditer(text), None]:
        if plain := text[position : script.start() if script else None]:
            style = ' font-style="italic"' if re.fullmatch("[a-zA-Z]", plain) else ""
            style += f' dy="{-shifted}"' if shifted else ""
            pieces.append(f"<tspan{style}>{escaped(plain)}</tspan>" if style else escaped(plain))
            shifted = 0
        if script:
            shift = 4 if script[1] == "_" else -5
            small = escaped(script[2] or script[3] or "")
            pieces.append(f'<tspan dy="{shift - shifted}" font-size="10">{small}</tspan>')
            position, shifted = script.end(), shift
    return "".join(pieces)


def _path(line: Sequence[Point]) -> str:
    return "M" + " ".join(f"{short(x)} {short(y)}" for x, y in line)


def _cell(point: Point) -> tuple[int, int]:
    return int(point[0] // _CELL), int(point[1] // _CELL)


def _cells(middle: Point, across: float, down: float) -> set[tuple[int, int]]:
    left, top = _cell((middle[0] - across, middle[1] - down))
    right, bottom = _cell((middle[0] + across, middle[1] + down))
    return {(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)}


def _edges(frame: Box) -> tuple[tuple[int, float, int], ...]:
    """Return each edge's axis and place, and the direction in which the frame lies from it."""
    left, top, right, bottom = frame
    return (0, left - 0.01, 1), (1, top - 0.01, 1), (0, right + 0.01, -1), (1, bottom + 0.01, -1)


def _crossing(start: Point, end: Point, axis: int, place: float) -> Point:
    share = (place - start[axis]) / (end[axis] - start[axis])
    other = start[1 - axis] + share * (end[1 - axis] - start[1 - axis])
    return (other, place) if axis else (place, other)


def _clipped_line(line: Sequence[Point], frame: Box) -> list[list[Point]]:
    pieces = [list(line)]
    for axis, place, inwards in _edges(frame):
        if all((point[axis] - place) * inwards >= 0 for point in line):
            continue
        whole, pieces = pieces, []
        for piece in whole:
            was_inside = False
            for index, point in enumerate(piece):
                inside = (point[axis] - place) * inwards >= 0
                if inside and not was_inside:
                    pieces.append([])
                if index and inside != was_inside:
                    pieces[-1].append(_crossing(piece[index - 1], point, axis, place))
                if inside:
                    pieces[-1].append(point)
                was_inside = inside
    return [piece for piece in pieces if len(piece) > 1]


def _around_hole(line: Sequence[Point], centre: Point, radius: float) -> list[list[Point]]:
    """Cut a gap, since a ring cannot be filled with the colour of an unknown page."""
    pieces = [[line[0]] if math.dist(line[0], centre) >= radius else []]
    for start, end in pairwise(line):
        origin, way = complex(*start), complex(*end) - complex(*start)
        nearest = (complex(*centre) - origin) / way if way else 0j  # in lengths of the segment
        squared = (radius / abs(way)) ** 2 - nearest.imag**2 if way else 0
        if squared > 0:
            enters, leaves = nearest.real - math.sqrt(squared), nearest.real + math.sqrt(squared)
            if 0 <= enters < 1:
                pieces[-1].append(as_point(origin + enters * way))
            if 0 <= leaves < 1:
                pieces.append([as_point(origin + leaves * way)])
        if math.dist(end, centre) >= radius:
            pieces[-1].append(end)
    return [piece for piece in pieces if len(piece) > 1]


def _clipped_area(outline: Sequence[Point], frame: Box) -> list[Point]:
    corners = list(outline)
    for axis, place, inwards in _edges(frame):
        whole, corners = corners, []
        for before, point in pairwise([*whole[-1:], *whole]):
            inside = (point[axis] - place) * inwards >= 0
            if inside != ((before[axis] - place) * inwards >= 0):
                corners.append(_crossing(before, point, axis, place))
            if inside:
                corners.append(point)
    return corners
