"""Shapes that are given by their points: lines, arrows, angles and labels."""

import math
from dataclasses import replace
from typing import Any

from answertree.author.misuse import Misuse
from answertree.author.plotting.canvas import Canvas, Pen, Point, as_point
from answertree.author.plotting.shapes import RING, WASH, Layer, Shape, arrow, span, stroke_labelled
from answertree.author.plotting.tracing import (
    number,
    pair,
    steps,
)


def line(*points: Any, label: str = "", color: str | None = None, dashed: bool = False) -> Shape:
    """Straight segments from each point to the next."""
    corners = [*map(pair, points)]
    if len(corners) < 2:
        raise Misuse("A line needs two points or more, as in plot.line((0, 0), (1, 2)).")

    def draw(canvas: Canvas, pen: Pen) -> None:
        stroke_labelled(canvas, [[*map(canvas.at, corners)]], pen, label, near=0.5)

    return Shape(draw, Layer.LINE, color, dashed, corners)


def vertical(x: Any, label: str = "", *, color: str = "gray", dashed: bool = True) -> Shape:
    """A line from top to bottom, such as an asymptote."""
    place = number(x)

    def draw(canvas: Canvas, pen: Pen) -> None:
        stroke_labelled(canvas, [[canvas.at((place, y)) for y in canvas.y]], pen, label)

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
        shaft, head = arrow(canvas.at(tail), canvas.at(tip), 11)
        stroke_labelled(canvas, [shaft], pen, label, near=0.7)
        canvas.fill([head], pen.color, 1)

    return Shape(draw, Layer.LINE, color, dashed, [tail, tip], is_geometric=True)


def distance(start: Any, end: Any, label: str = "", *, color: str = "black") -> Shape:
    """A thin arrow with two heads, to mark a length in a diagram."""
    ends = pair(start), pair(end)

    def draw(canvas: Canvas, pen: Pen) -> None:
        first, second = map(canvas.at, ends)
        stroke_labelled(canvas, [[first, second]], replace(pen, width=1), label, near=0.5)
        canvas.fill([arrow(first, second, 8)[1], arrow(second, first, 8)[1]], pen.color, 1)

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
