"""Optional helpers for problem scripts. They work on the page, in the grader and in plain Python.

    from answertree.author import ask_number, close, expect, require

    expect(9.81)
    g = ask_number("What is $g$, in m/s²?")
    require(close(g, 9.81, relative=0.02), "That is more than 2% off.")

sympy is imported only when a helper that needs it is called.
"""

from answertree.author import blank, distribution
from answertree.author.asking import (
    ask_choice,
    ask_expression,
    ask_fraction,
    ask_integer,
    ask_matrix,
    ask_number,
    ask_vector,
    ask_vectors,
)
from answertree.author.cases import expect
from answertree.author.comparing import close, equivalent
from answertree.author.groups import ask_all, mark
from answertree.author.marking import award, deduct, require
from answertree.author.showing import download, hint, picture, plot

__all__ = [
    "ask_all",
    "ask_choice",
    "ask_expression",
    "ask_fraction",
    "ask_integer",
    "ask_matrix",
    "ask_number",
    "ask_vector",
    "ask_vectors",
    "award",
    "blank",
    "close",
    "deduct",
    "distribution",
    "download",
    "equivalent",
    "expect",
    "hint",
    "mark",
    "picture",
    "plot",
    "require",
]
