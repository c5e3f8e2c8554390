"""Points on a plot, tapped or typed: `(1, 2), (-1/2, 3)`.

A field's parameters are the most points that it takes, and the shape that they make, if any.
"""

import re
from fractions import Fraction

from answertree.fields.forms import read_expression, read_number, spell_number
from answertree.fields.kinds import Field, Form, Unreadable, clip
from answertree.fields.lookalikes import plain_mathematics
from answertree.fields.record import Record
from answertree.fields.tex import tex
from answertree.messages import say

POINTS = "points"
MOST_POINTS = 30
ARROWS = ("vector", "ray")
Point = tuple[Fraction, Fraction]

_NUMBER = Field(form=Form.NUMBER)
_BRACKETED = re.compile(r"\(([^()]*)\)")
_BETWEEN = re.compile(r"[\s,;{}]*")


def limits(field: Field) -> tuple[int, str]:
    most, shape, *_ = (*field.parameters, "", "")
    return int(most) if most.isdecimal() else 1, shape


def read_points(field: Field, typed: str) -> tuple[Point, ...]:
    """Return the points in `typed`. After a semicolon, a comma is a decimal one.

    >>> read_points(Field(parameters=("2",)), "(1, 2) (0,5; −3)")[1]
    (Fraction(1, 2), Fraction(-3, 1))
    """
    text = plain_mathematics(typed)
    pieces = _BRACKETED.split(text if "(" in text else f"({text})")
    if not all(map(_BETWEEN.fullmatch, pieces[::2])):
        raise Unreadable(say("blanks.not_a_point", text=clip(text)))
    most, shape = limits(field)
    if len(pieces[1::2]) > most:
        raise Unreadable(say("blanks.too_many_points", count=most))
    points = tuple(map(_point, pieces[1::2]))
    if shape and len(set(points)) < 2:
        raise Unreadable(say("blanks.two_points"))
    return points


def _point(text: str) -> Point:
    coordinates = [each.strip() for each in text.split(";" if ";" in text else ",")]
    if len(coordinates) != 2 or not all(coordinates):
        raise Unreadable(say("blanks.not_a_point", text=clip(f"({text})")))
    return read_number(_NUMBER, coordinates[0]), read_number(_NUMBER, coordinates[1])


def points_text(points: tuple[Point, ...]) -> str:
    return ", ".join(f"({spell_number(_NUMBER, x)}, {spell_number(_NUMBER, y)})" for x, y in points)


def _preview(field: Field, text: str) -> str:
    def number(value: Fraction) -> str:
        return tex(read_expression(_NUMBER, spell_number(_NUMBER, value)))

    between = r" \to " if limits(field)[1] in ARROWS else r",\ "
    points = read_points(field, text)
    return between.join(rf"\left({number(x)},\ {number(y)}\right)" for x, y in points)


RECORDS = {
    POINTS: Record(
        lambda field, text: points_text(read_points(field, text)),
        lambda field: ("(0, 0)", "(1, 1)", "(0, 0), (1, 1)", "(0, 0), (1, 0)"),
        preview=_preview,
        signs=lambda field: ("(", ")", ",", "-", "/"),
    )
}
