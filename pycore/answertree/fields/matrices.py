"""A matrix answer: a list of matrices, each a list of rows, stored as compact JSON."""

import json
import re
from fractions import Fraction
from functools import lru_cache

from answertree.fields.bounds import fold
from answertree.fields.grammar import parse
from answertree.fields.kinds import slip
from answertree.fields.layout import Grid, check_rectangular, find_grids
from answertree.fields.lookalikes import plain_mathematics
from answertree.fields.nesting import shallow_json
from answertree.fields.numerals import as_decimal
from answertree.fields.spelling import spell
from answertree.fields.syntax import Negation, Node, Number, Operation, with_children
from answertree.fields.tex import tex
from answertree.fields.tokens import Dialect, equals_sign

Entry = int | str
Matrix = tuple[tuple[Entry, ...], ...]

MAX_ENTRIES = 1_000
MAX_STORED = 10_000  # characters; half of what may be typed, so `as_text` always reads back

_USUAL_DENOMINATORS = 16  # up to here, a fraction is as likely as its decimal
_DIALECT = Dialect(in_matrix=True)
_SMALL_INTEGER = re.compile(r"-?[0-9]{1,18}")
_SMALL_FRACTION = re.compile(r"(-?[0-9]{1,18})/([1-9][0-9]{0,17})")


@lru_cache(maxsize=256)
def read_matrices(typed: str) -> tuple[Matrix, ...]:
    text = plain_mathematics(typed)
    if "=" in text:
        raise equals_sign(text)
    grids = _stored_grids(text) or find_grids(text)
    if not grids:
        raise slip("empty_matrix")
    if sum(len(row) for grid in grids for row in grid) > MAX_ENTRIES:
        raise slip("too_many_entries", limit=MAX_ENTRIES)
    matrices = tuple(tuple(tuple(map(_entry, row)) for row in grid) for grid in grids)
    for grid in grids:
        check_rectangular(grid)
    if len(as_json(matrices)) > MAX_STORED:
        raise slip("too_long", limit=MAX_STORED)
    return matrices


def _stored_grids(text: str) -> list[Grid] | None:
    if not text.startswith("["):
        return None
    try:
        grids = shallow_json(text, parse_int=str, parse_float=str)
    except (ValueError, RecursionError):
        return None
    well_shaped = all(
        isinstance(grid, list)
        and all(isinstance(row, list) and all(isinstance(x, str) for x in row) for row in grid)
        for grid in grids
    )
    return grids if well_shaped else None


@lru_cache(maxsize=2 * MAX_ENTRIES)
def _entry(text: str) -> Entry:
    if _SMALL_INTEGER.fullmatch(text):
        return int(text)
    if small := _SMALL_FRACTION.fullmatch(text):
        return _number(Fraction(int(small[1]), int(small[2])))
    text = plain_mathematics(text)  # JSON's escapes can hide look-alikes
    if not text:
        raise slip("empty_entry")
    if text == "|":
        raise slip("bar")
    value = fold(parse(text, _DIALECT))
    if isinstance(value, Fraction):
        return _number(value)
    stored = spell(value, for_sympy=True)
    entry_tree(stored)  # written out in full, it must still be within the grammar's limits
    return stored


def _number(value: Fraction) -> Entry:
    return value.numerator if value.denominator == 1 else str(value)


def entry_tree(entry: Entry) -> Node:
    return parse(str(entry), _DIALECT)


def transpose_matrix(matrix: Matrix) -> Matrix:
    return tuple(zip(*matrix, strict=True))


def as_json(matrices: tuple[Matrix, ...]) -> str:
    return json.dumps(matrices, separators=(",", ":"), ensure_ascii=False)


def as_text(matrices: tuple[Matrix, ...]) -> str:
    """Write matrices on one line, as a student would type them."""
    return ", ".join(f"[{_inside_brackets(matrix)}]" for matrix in matrices)


def _inside_brackets(matrix: Matrix) -> str:
    rows = [" ".join(map(_entry_text, row)) for row in matrix]
    return (", " if len(matrix[0]) == 1 else "; ").join(rows)


def _entry_text(entry: Entry) -> str:
    return str(entry) if isinstance(entry, int) else spell(_with_decimals(entry_tree(entry)))


def _with_decimals(node: Node) -> Node:
    """Only the value is stored, but nobody types 0.1667 as 1667/10000."""
    match node:
        case Operation("/", Negation(size), under):
            inner = _with_decimals(Operation("/", size, under))
            if isinstance(inner, Number):
                return Negation(inner)
        case Operation("/", Number(top), Number(bottom)) if bottom > _USUAL_DENOMINATORS:
            decimal = as_decimal(top / bottom)
            if decimal and "e" not in decimal and len(decimal) <= len(f"{top}/{bottom}"):
                return Number(top / bottom, decimal=True)
    return with_children(node, _with_decimals)


def as_tex(matrices: tuple[Matrix, ...]) -> str:
    return r",\quad ".join(map(_matrix_tex, matrices))


def _matrix_tex(matrix: Matrix) -> str:
    rows = r" \\ ".join(" & ".join(map(_entry_tex, row)) for row in matrix)
    return rf"\begin{{bmatrix}}{rows}\end{{bmatrix}}"


@lru_cache(maxsize=2 * MAX_ENTRIES)
def _entry_tex(entry: Entry) -> str:
    return str(entry) if isinstance(entry, int) else tex(_with_decimals(entry_tree(entry)))
