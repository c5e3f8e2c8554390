"""The judgements that the mathematical blanks give."""

from typing import Any

from answertree.author.blank_base import Judgement, is_function
from answertree.author.misuse import Misuse
from answertree.messages import say

RIGHT, WRONG = Judgement(1.0), Judgement(0.0)


def verdict(is_right: object) -> Judgement:
    return RIGHT if is_right else WRONG


def because(name: str, /, score: float = 0.0, **params: str | int) -> Judgement:
    """Return less than full marks, with the sentence `judging.<name>`."""
    return Judgement(score, say(f"judging.{name}", **params))


def needs_an_answer(right: Any, option: str) -> None:
    """A function or `mark` judges alone, and an option that it would ignore must not pass."""
    if right is None or is_function(right):
        raise Misuse(f"`{option}` needs the right answer itself, not a function or None.")
