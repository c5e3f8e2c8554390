"""A shaded region, and a number that may be typed as a fraction or a decimal."""

import random

from sympy import Rational, Symbol, expand, latex

from answertree.author import ask_all, blank, plot

x = Symbol("x")
a, width = random.randint(-4, 1), random.randint(2, 4)
line = random.choice([-1, 1]) * x + random.randint(-1, 3)
b = a + width
parabola = expand(line - (x - a) * (x - b))

figure = plot(
    plot.region(parabola, line, (a, b), "R"),
    parabola,
    line,
    x=(a - 1.5, b + 1.5),
    grid=False,
    description="A parabola that opens downwards and a line enclose the region R.",
)
print(figure)

ends = blank.set([a, b], label="where they meet")
height = blank.expression(
    parabola - line, label="height", slips={line - parabola: "Which curve is on top?"}
)
area = blank.number(Rational(width**3, 6), weight=2, label="area")

ask_all(
    f"$R$ lies between $y = {latex(parabola)}$ and $y = {latex(line)}$. They meet at $x = {ends}$. "
    f"At any $x$ between, its height is {height}. Its area is {area}."
)
