"""Answers worth trying in a field, the likeliest first.

The order is: what the script's checks compare, what it holds, what it printed, what follows from
its matrices, the field's own guesses, and last variations, of which there are many.
"""

import json
import operator
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import chain, count, islice, permutations, product
from numbers import Rational
from typing import Any

from answertree import fields
from answertree.fields import Field, Kind, Unreadable, forms
from answertree.teaching.checking.clues import Clues, is_matrix, is_scalar, unpack

Grid = list[list[str]]

_MOST_COMBINED = 6  # numbers or matrices that are paired with each other
_LARGEST_SIDE = 8
_LARGEST_SOLVED = 4  # eigenvalues of a larger matrix can take sympy minutes


def candidates(field: Field, clues: Clues) -> Iterator[str]:
    """Yield values that `field` can read; some come more than once."""
    if field.kind is Kind.MATRIX:
        likely, others = _matrix_answers(field, clues), _matrix_variations(field, clues)
    elif field.is_choice:
        likely, others = _texts([*clues.compared, *clues.held]), iter(())
    else:
        likely, others = _text_answers(clues), _number_variations(clues)
    # Checks often compare something with zero, and zero is seldom the answer.
    zeros: list[str] = []
    for value in _readable(field, chain(likely, fields.candidates(field))):
        if is_zero(field, value):
            zeros.append(value)
        else:
            yield value
    yield from zeros
    yield from _readable(field, others)


def is_zero(field: Field, value: str) -> bool:
    if field.kind is Kind.MATRIX:
        return bool(value) and not value.strip('[],0"')
    return field.kind is Kind.TEXT and value in ("0", "0.0")


def _readable(field: Field, texts: Iterable[str]) -> Iterator[str]:
    seen: set[str] = set()
    for text in texts:
        if text not in seen:
            seen.add(text)
            try:
                value = fields.read(field, text)
            except Unreadable:
                continue
            if value:
                yield value


def _text_answers(clues: Clues) -> Iterator[str]:
    known = [*clues.compared, *clues.held]
    yield from _texts(value for value in known if not isinstance(value, list))
    yield from _texts(clues.printed)
    yield from _texts(value for value in _derived(clues, _NUMBERS_OF) if is_scalar(value))
    yield from _texts(value for value in known if isinstance(value, list))


def _texts(values: Iterable[Any]) -> Iterator[str]:
    for value in values:
        with suppress(ValueError, OverflowError):  # `str` refuses a number of thousands of digits
            if isinstance(value, bool):
                yield "yes" if value else "no"
            elif isinstance(value, str) or is_scalar(value):
                yield str(value)
                if isinstance(value, Rational) and value.denominator != 1:
                    yield f"{float(value):.10g}"
                elif isinstance(value, float):
                    yield f"{value:.10g}"
            elif isinstance(value, list) and all(map(_is_entry, value)):
                yield from (separator.join(map(str, value)) for separator in (", ", "\n"))


def _is_entry(value: Any) -> bool:
    return isinstance(value, str) or (is_scalar(value) and not isinstance(value, bool))


def _number_variations(clues: Clues) -> Iterator[str]:
    known = [*clues.held, *clues.printed]
    exact = (Fraction(n) for n in known if isinstance(n, Rational))
    numbers = list(dict.fromkeys(n for n in exact if n and abs(n) < 10**12))[:_MOST_COMBINED]
    combined = (
        operation(a, b)
        for operation in (operator.add, operator.mul, operator.sub, operator.truediv)
        for a, b in permutations(numbers, 2)
    )
    near = (varied for n in numbers for varied in (-n, n + 1, n - 1, n * n))
    whole = (sign * n for n in count(1) for sign in (1, -1))
    yield from map(str, islice(whole, 20))
    yield from map(str, chain(near, combined))
    yield from map(str, islice(whole, 2000))


def _matrix_answers(field: Field, clues: Clues) -> Iterator[str]:
    known = [*clues.compared, *clues.held, *clues.printed]
    yield from _typed(field, known)
    yield from _typed(field, _derived(clues, _MATRICES_OF))
    grids = [grid for value in known if (grid := _grid(value))]
    yield from _typed(field, (list(column) for grid in grids for column in zip(*grid, strict=True)))


def _matrix_variations(field: Field, clues: Clues) -> Iterator[str]:
    matrices = _sympy_matrices(clues)
    grids = [grid for value in [*clues.held, *clues.printed] if (grid := _grid(value))]
    yield from _typed(field, (row for grid in grids for row in grid))
    yield from _typed(field, ([*map(list, zip(*grid, strict=True))] for grid in grids))
    for operation in (operator.mul, _solve, operator.add, operator.sub, _both):
        for a, b in permutations(matrices, 2):
            yield from _typed(field, _attempt(operation, a, b))
    sides = [max(hint)] if (hint := forms.shape(field)) else [len(grid) for grid in grids]
    lengths = [side for side in dict.fromkeys(sides) if 1 < side <= 4] or [2]
    for size in range(1, 10):
        for length in lengths:
            vectors = product(range(size, -size - 1, -1), repeat=length)
            yield from _typed(field, (list(v) for v in vectors if max(map(abs, v)) == size))
        if hint and min(hint) > 1:
            return


def _solve(a: Any, b: Any) -> Any:
    return a.LUsolve(b)


def _both(a: Any, b: Any) -> list[Any]:
    return [a, b]


def _typed(field: Field, values: Iterable[Any]) -> Iterator[str]:
    """Spell each matrix, or list of matrices, that has the shape which the field hints at."""
    hint = forms.shape(field)
    for value in values:
        several = isinstance(value, list) and value and all(map(is_matrix, value))
        grids = [_grid(item) for item in (value if several else [value])]
        if all(grid and hint in (None, (len(grid), len(grid[0]))) for grid in grids):
            yield json.dumps(grids, ensure_ascii=False)
        column = grids[0] if not several and grids[0] and len(grids[0][0]) == 1 else None
        if column and hint in (None, (1, len(column))):  # a vector may be wanted as a row
            yield json.dumps([[[cell for (cell,) in column]]], ensure_ascii=False)


def _grid(value: Any) -> Grid | None:
    """Return the cells of a matrix, or of a flat list as one column."""
    if is_matrix(value):
        value = value.tolist() if max(value.shape) <= _LARGEST_SIDE else None
    if not isinstance(value, list) or not value:
        return None
    rows = [list(row) if isinstance(row, list | tuple) else [row] for row in value]
    if not all(row and len(row) == len(rows[0]) and all(map(_is_entry, row)) for row in rows):
        return None
    with suppress(ValueError):
        return [[str(cell) for cell in row] for row in rows]
    return None


def _small(matrix: Any) -> Any:
    if max(matrix.shape) > _LARGEST_SOLVED or not all(entry.is_Rational for entry in matrix):
        raise ValueError("too slow to solve")
    return matrix


def _exact_eigenvalues(matrix: Any) -> list[Any]:
    """Return those that need no more than a square root."""
    _, factors = _small(matrix).charpoly().factor_list()
    return [root for factor, _ in factors if factor.degree() <= 2 for root in factor.all_roots()]


def _eigenvectors(matrix: Any) -> list[Any]:
    identity = matrix.eye(matrix.rows)
    return [(matrix - value * identity).nullspace() for value in _exact_eigenvalues(matrix)]


_NUMBERS_OF: tuple[Callable[[Any], Any], ...] = (
    _exact_eigenvalues,
    lambda matrix: _small(matrix).det(),
    lambda matrix: matrix.trace(),
    lambda matrix: matrix.norm(),
)
_MATRICES_OF: tuple[Callable[[Any], Any], ...] = (
    _eigenvectors,
    lambda matrix: matrix.nullspace(),
    lambda matrix: _small(matrix).inv(),
    lambda matrix: matrix.rref()[0],
    lambda matrix: -matrix,
)


def _sympy_matrices(clues: Clues) -> list[Any]:
    found: list[Any] = []
    for value in reversed(clues.held):  # the oldest are the problem's own, not echoes of an answer
        if is_matrix(value) and hasattr(value, "nullspace") and max(value.shape) <= _LARGEST_SIDE:
            found += [] if value in found else [value]
    return found[:_MOST_COMBINED]


def _derived(clues: Clues, derivations: Iterable[Callable[[Any], Any]]) -> Iterator[Any]:
    matrices = _sympy_matrices(clues)[::-1]
    for derive in derivations:
        for matrix in matrices:
            for value in _attempt(derive, matrix):
                yield from unpack(value)


def _attempt(function: Callable[..., Any], *arguments: Any) -> list[Any]:
    try:
        return [function(*arguments)]
    except Exception:  # not square, singular, of unlike shapes: sympy has an error for each
        return []
