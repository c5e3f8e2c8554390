"""Points on a plot, tapped or typed: `(1, 2), (-1/2, 3)`.

A field's parameters are the most points that it takes, and the shape that they make, if any.
"""

import math
import re
from fractions import Fraction

from answertree.fields.amounts import Amount, read_amount
from answertree.fields.forms import spell_number
from answertree.fields.kinds import Field, Form, Unreadable, clip, slip
from answertree.fields.lookalikes import plain_mathematics
from answertree.fields.pieces import split
from answertree.fields.record import Record
from answertree.messages import say

POINTS = "points"
MOST_POINTS = 30
ARROWS = ("vector", "ray")
Point = tuple[Fraction, Fraction]

_NUMBER = Field(form=Form.NUMBER)
_BRACKETED = re.compile(r"\(((?:[^()]|\([^()]*\))*+)\)")
_BETWEEN = re.compile(r"[\s,;{}]*")


def limits(field: Field) -> tuple[int, str]:
    most, shape, *_ = (*field.parameters, "", "")
    return int(most) if most.isdecimal() else 1, shape


def read_points(field: Field, typed: str) -> tuple[Point, ...]:
    """Return the points in `typed`. After a semicolon, a comma is a decimal one.

    >>> read_points(Field(parameters=("2",)), "(1, 2) (0,5; −3)")[1]
    (Fraction(1, 2), Fraction(-3, 1))
    """
    points = tuple((_real(x), _real(y)) for x, y in _coordinates(field, typed))
    if limits(field)[1] and len(set(points)) < 2:
        raise Unreadable(say("blanks.two_points"))
    return points


def _coordinates(field: Field, typed: str) -> list[list[Amount]]:
    text = plain_mathematics(typed)
    pieces = _BRACKETED.split(text)
    if len(pieces) == 1 or not all(map(_BETWEEN.fullmatch, pieces[::2])):
        pieces = ["", text]  # one point without its brackets, or no point at all
    if len(pieces[1::2]) > (most := limits(field)[0]):
        raise Unreadable(say("blanks.too_many_points", count=most))
    pairs = [split(each, re.compile(";" if ";" in each else ",")) for each in pieces[1::2]]
    if not all(len(pair) == 2 and all(pair) for pair in pairs):
        raise Unreadable(say("blanks.not_a_point", text=clip(text)))
    return [list(map(read_amount, pair)) for pair in pairs]


def _real(amount: Amount) -> Fraction:
    if isinstance(amount.value, complex) or abs(amount.value) == math.inf:
        raise slip("no_value")
    return Fraction(amount.value)


def _read(field: Field, text: str) -> str:
    read_points(field, text)
    return text


def points_text(points: tuple[Point, ...]) -> str:
    return ", ".join(f"({spell_number(_NUMBER, x)}, {spell_number(_NUMBER, y)})" for x, y in points)


def _preview(field: Field, text: str) -> str:
    between = r" \to " if limits(field)[1] in ARROWS else r",\ "
    return between.join(rf"\left({x.tex},\ {y.tex}\right)" for x, y in _coordinates(field, text))


RECORDS = {
    POINTS: Record(
        _read,
        lambda field: ("(0, 0)", "(1, 1)", "(0, 0), (1, 1)", "(0, 0), (1, 0)"),
        preview=_preview,
        signs=lambda field: ("(", ")", ",", "-", "/"),
    )
}
