"""A line that the student draws, and its equation in any arrangement."""

import random

from sympy import Eq, symbols

from answertree.author import ask_all, blank, plot

x, y = symbols("x y")
run, rise = random.choice([(1, 2), (2, 1), (1, 3), (3, 1), (2, 3), (3, 2)])
rise *= random.choice([-1, 1])
p, q = random.sample([-3, -2, -1, 1, 2, 3], 2)

figure = plot(
    plot.curve(rise * x / run, label="L"),
    plot.point((p, q), "P"),
    x=(-7, 7),
    y=(-7, 7),
    equal=True,
    description=f"The line L runs through the origin and ({run}, {rise}). P is at ({p}, {q}).",
)
drawn = blank.points([(p, q), (p - rise, q + run)], on=figure, shape="line", label="the line")
equation = blank.equation(Eq(run * (x - p) + rise * (y - q), 0), label="its equation")

ask_all(
    f"Draw the line through $P$ that is perpendicular to $L$. {drawn} Its equation is {equation}."
)
