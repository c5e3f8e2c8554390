"""The kinds of blank: `blank.choice("red", ["red", "blue"])`. Put each in the text of `ask_all`."""

from answertree.author.choosing import choice, choices, match, order
from answertree.author.placing import points
from answertree.author.wording import custom, text

__all__ = [
    "choice",
    "choices",
    "custom",
    "match",
    "order",
    "points",
    "text",
]
