"""An author's statement of what certain answers earn."""

import json
from typing import Any

from answertree.author.marking import checked_score
from answertree.author.misuse import Misuse
from answertree.problem import Case, current


def expect(*answers: object, score: float = 1) -> None:
    """State that these answers, one for each part in order, earn `score` on this variant.

    `answertree check` tries them; anywhere else this does nothing. A run ends at its first
    unanswered question, so call this before asking, or in the solution script.
    """
    case = Case(tuple(map(as_typed, answers)), checked_score(score))
    if running := current():
        running.expect(case)


def as_typed(value: object) -> str:
    """Return what a student would type to give `value`.

    >>> as_typed([1, 0.5])
    '[[["1"],["0.5"]]]'
    """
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
