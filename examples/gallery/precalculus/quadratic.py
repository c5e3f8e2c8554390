"""One expression in two forms, and a set."""

import random

from sympy import Symbol, expand, latex

from answertree.author import ask_all, blank

x = Symbol("x")
h, d = random.choice([-7, -6, -5, -4, -3, -2, 2, 3, 4, 5, 6, 7]), random.randint(8, 16)
roots = [h - d, h + d]

factored = blank.expression((x - h + d) * (x - h - d), form="factored", label="factored")
square = blank.expression((x - h) ** 2 - d**2, form="completed_square", label="as a square")
zeros = blank.set(
    roots, label="zeros", slips=[([-r for r in roots], "$x - r$ is zero at $r$, not at $-r$.")]
)

ask_all(
    f"Let $p(x) = {latex(expand((x - h) ** 2 - d**2))}$."
    f"<ol><li>Factor it: $p(x) = {factored}$</li>"
    f"<li>Complete the square: $p(x) = {square}$</li>"
    f"<li>List its zeros: {zeros}</li></ol>"
)
