"""Judges a vector or a matrix, entry by entry."""

import re
from typing import Any, Unpack

import sympy

from answertree.author.algebra import exact
from answertree.author.blank_base import Blank, Common, Judgement
from answertree.author.comparing import equivalent
from answertree.author.evaluating import approximately
from answertree.author.mathematics.precision import Tolerance
from answertree.author.mathematics.symbolic import (
    Variables,
    as_expression,
    is_rounded,
    names_in,
    same_value,
    without_residue,
)
from answertree.author.mathematics.verdicts import RIGHT, WRONG, because, verdict
from answertree.author.mathematics.writing import typed
from answertree.author.misuse import Misuse
from answertree.fields import Field
from answertree.fields.forms import shape
from answertree.fields.kinds import slip
from answertree.fields.lookalikes import plain_mathematics
from answertree.fields.mathematics import Shape, read_entries
from answertree.fields.matrices import entry_tree
from answertree.fields.pieces import unlabelled
from answertree.fields.vectors import is_along_units

_UNIT_VECTOR = re.compile(r"^[^\[<]*(?<![A-Za-z])[ijk](?![A-Za-z])")


class MatrixBlank(Blank):
    _shape = Shape.GRID

    def __init__(
        self,
        right: Any,
        sizes: tuple[int, ...],
        tolerance: Tolerance,
        up_to: str | None,
        **common: Unpack[Common],
    ) -> None:
        field = Field(parameters=tuple(map(str, sizes)), form=self._shape)
        if sizes and not shape(field):
            raise Misuse(f"A length or shape is made of positive whole numbers, not {sizes}.")
        if up_to not in (None, "factor"):
            raise Misuse(f'`up_to` is "factor" for a vector or a matrix, not {up_to!r}.')
        self._tolerance, self._up_to = tolerance, up_to
        self._variables = Variables(None, right, common.get("example"))
        super().__init__(field, right, **common)

    def value(self, text: str) -> Any:
        rows = read_entries(self.field, text)
        return sympy.Matrix([[self._variables.build(entry_tree(x)) for x in row] for row in rows])

    def expected(self, given: Any) -> Any:
        if isinstance(given, str):
            return self.value(given)
        listed = given.tolist() if hasattr(given, "tolist") else given
        if isinstance(listed, list | tuple | sympy.Tuple | sympy.Point) and len(listed):
            rows = [row if isinstance(row, list | tuple) else [row] for row in listed]
            if len(set(map(len, rows))) == 1 and rows[0]:
                entries = [as_expression(entry) for row in rows for entry in row]
                return sympy.Matrix(len(rows), len(rows[0]), without_residue(entries))
        raise Misuse(f"Give a list of entries, or a list of rows of one length, not {given!r}.")

    def judge(self, text: str, value: Any, right: Any) -> Judgement:
        if value.shape != right.shape:
            return because("size")
        pairs = list(zip(value, right, strict=True))
        if self._up_to:
            return verdict(self._is_multiple(pairs, names_in(right)))
        missed = (pair for pair in pairs if not same_value(*pair, self._tolerance))
        if not (first := next(missed, None)):
            return RIGHT
        rounded = is_rounded(*first) and all(is_rounded(*pair) for pair in missed)
        return because("exact") if rounded and not self._tolerance else WRONG

    def _is_multiple(self, pairs: list[tuple[Any, Any]], names: set[str]) -> bool:
        # By the largest entry, where rounding matters least.
        by_size = sorted(pairs, key=lambda pair: -_size(pair[1]))
        given, wanted = next((p for p in by_size if not equivalent(p[1], 0)), (1, 1))
        scale = exact(wanted) / exact(given)
        if equivalent(given, 0) or not names_in(scale) <= names:
            return False
        return all(same_value(entry * scale, right, self._tolerance) for entry, right in pairs)

    def write(self, right: Any) -> str:
        rows = [", ".join(map(typed, row)) for row in right.tolist()]
        if right.rows == 1 < right.cols:
            return f"[[{rows[0]}]]"
        return f"[{(', ' if right.cols == 1 else '; ').join(rows)}]"


class VectorBlank(MatrixBlank):
    _shape = Shape.COLUMN

    def value(self, text: str) -> Any:
        entries = super().value(text)
        if len(entries) == 1 and _UNIT_VECTOR.search(text):  # it would be read as a complex number
            raise slip("not_a_vector", found="1×1")
        return entries

    def judge(self, text: str, value: Any, right: Any) -> Judgement:
        if (len(value), len(right)) == (2, 3) and is_along_units(
            unlabelled(plain_mathematics(text))
        ):
            value = value.col_join(sympy.zeros(1, 1))
        return super().judge(text, value, right)

    def expected(self, given: Any) -> Any:
        entries = super().expected(given)
        if 1 not in entries.shape:
            raise Misuse(f"A vector has one row or one column, unlike {given!r}.")
        return entries.reshape(len(entries), 1)


def _size(entry: Any) -> float:
    return float(sum(map(abs, approximately(exact(entry)) or ())))
