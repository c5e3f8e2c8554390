"""An implicit curve, and a second blank that is judged by the student's first."""

import random

from sympy import Eq, Rational, latex, symbols

from answertree.author import ask_all, blank, mark, plot

x, y = symbols("x y")
k = random.randint(2, 5)
p, q = random.choice([-3, -2, -1, 1, 2, 3]), random.choice([-2, -1, 1, 2])
curve = Eq(x**2 + k * y**2, p**2 + k * q**2)

figure = plot(
    plot.implicit(curve),
    plot.point((p, q), "P"),
    x=(-6, 6),
    y=(-4, 4),
    description=f"An ellipse about the origin, through P at ({p}, {q}).",
)
print(figure)

slope = blank.number(Rational(-p, k * q), label="slope")
line = blank.equation(Eq(p * x + k * q * y, curve.rhs), label="tangent")

m, _ = ask_all(
    f"The curve ${latex(curve)}$ passes through $P = ({p}, {q})$. Its slope there is {slope}, "
    f"and its tangent there has the equation {line}."
)
# A line through P with the student's own slope earns its marks, so one slip is paid for once.
if m is not None:
    mark(line, right=Eq(y - q, m * (x - p)))
