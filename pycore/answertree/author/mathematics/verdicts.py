"""The judgements that the mathematical blanks give."""

from answertree.author.blank_base import Judgement
from answertree.messages import say

RIGHT, WRONG = Judgement(1.0), Judgement(0.0)


def verdict(is_right: object) -> Judgement:
    return RIGHT if is_right else WRONG


def because(name: str, /, score: float = 0.0, **params: str | int) -> Judgement:
    """Return less than full marks, with the sentence `judging.<name>`."""
    return Judgement(score, say(f"judging.{name}", **params))
