"""An author's statement of what certain answers earn."""

import json
from typing import Any

from answertree.author.blank_base import Blank
from answertree.author.marking import checked_score
from answertree.author.misuse import Misuse
from answertree.fields.group import joined
from answertree.problem import Case, current


def expect(*answers: object, score: float = 1) -> None:
    """State that these answers, one for each part in order, earn `score` on this variant.

    `answertree check` tries them; anywhere else this does nothing. A run ends at its first
    unanswered question, so call this before asking, or in the solution script. A group's answer is
    a dict from each of its blanks (or a name for it), in order, to a value or the text as typed.
    """
    case = Case(tuple(map(as_typed, answers)), checked_score(score))
    if running := current():
        running.expect(case)


def as_typed(value: object) -> str:
    """Return what a student would type to give `value`.

    >>> as_typed([1, 0.5])
    '[[["1"],["0.5"]]]'
    """
    if isinstance(value, dict) and value and all(isinstance(key, Blank | str) for key in value):
        return joined(
            key.typed(given) if isinstance(key, Blank) else _in_blank(given)
            for key, given in value.items()
        )
    nested = _nested(value)
    if isinstance(nested, str):
        return nested
    match _depth(nested):
        case 1:
            matrices = [[[entry] for entry in nested]]
        case 2:
            matrices = [nested]
        case 3:
            matrices = nested
        case _:
            raise Misuse("An answer is a value, a vector, a matrix or a list of matrices.")
    return json.dumps(matrices, separators=(",", ":"), ensure_ascii=False)


def _in_blank(value: Any) -> str:
    """Return text for a blank of unknown kind: `1, 2` suits a set and a vector alike."""
    if value is None:
        return ""
    nested = _nested(value)
    if isinstance(nested, str):
        return nested
    if _depth(nested) == 1:
        return ", ".join(nested)
    rows = [", ".join(map(_in_blank, row)) for row in nested]
    are_points = isinstance(value, list) and all(isinstance(each, tuple) for each in value)
    return ", ".join(f"({row})" for row in rows) if are_points else "; ".join(rows)


def _nested(value: Any) -> str | list[Any]:
    if hasattr(value, "tolist"):  # a sympy matrix, or numpy's arrays and scalars
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [_nested(item) for item in value]
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, complex):
        return f"{value.real}{value.imag:+}*I"
    if value is None or isinstance(value, set | frozenset | dict):
        raise Misuse(f"A student cannot type {value!r}: give a value, or a list for a vector.")
    return str(value)


def _depth(nested: str | list[Any]) -> int:
    if isinstance(nested, str):
        return 0
    return 1 + max(map(_depth, nested), default=0)
