"""The kinds of blank: `blank.choice("red", ["red", "blue"])`. Put each in the text of `ask_all`."""

from answertree.author.choosing import choice, choices, match, order
from answertree.author.mathematics import (
    equation,
    expression,
    interval,
    matrix,
    number,
    quantity,
    steps,
    vector,
)
from answertree.author.mathematics import list_ as list
from answertree.author.mathematics import set_ as set
from answertree.author.placing import points
from answertree.author.wording import custom, text

__all__ = [
    "choice",
    "choices",
    "custom",
    "equation",
    "expression",
    "interval",
    "list",
    "match",
    "matrix",
    "number",
    "order",
    "points",
    "quantity",
    "set",
    "steps",
    "text",
    "vector",
]
