"""Answers that anyone might try in a field without reading the question."""

from collections.abc import Iterator

from answertree.fields import forms
from answertree.fields.kinds import Field, Kind, Unreadable
from answertree.fields.matrices import MAX_ENTRIES, as_json
from answertree.fields.reading import options, read

_NUMBERS = ("0", "1", "-1", "2", "-2", "3", "1/2")
_USUAL_SHAPES = ((2, 1), (3, 1), (2, 2), (3, 3))


def candidates(field: Field) -> tuple[str, ...]:
    """Return distinct canonical values that `field` accepts, the plainest first; never a blank."""
    values = []
    for typed in _guesses(field):
        try:
            values.append(read(field, typed))
        except Unreadable:
            continue
    return tuple(dict.fromkeys(values))


def _guesses(field: Field) -> Iterator[str]:
    match field.control:
        case Kind.CHECKBOX:
            yield from ("false", "true")
        case Kind.RADIO:
            yield from options(field)
        case Kind.MATRIX:
            named = forms.shape(field)
            for rows, columns in (named,) if named else _USUAL_SHAPES:
                if rows * columns <= MAX_ENTRIES:
                    yield from _matrices(rows, columns)
        case _ if field.form:
            yield from (*_NUMBERS, *(field.parameters or ("x",)))
        case _:
            yield from (*_NUMBERS, "x", "yes", "no")


def _matrices(rows: int, columns: int) -> Iterator[str]:
    """Yield zeros, ones, and the identity or each unit vector."""
    places = [(row, column) for row in range(rows) for column in range(columns)]
    diagonal = [(row, column) for row, column in places if row == column]
    units = [[place] for place in places[:6]] if 1 in (rows, columns) else [diagonal]
    for ones in map(set, ([], places, *units)):
        matrix = tuple(tuple(int((r, c) in ones) for c in range(columns)) for r in range(rows))
        yield as_json((matrix,))
