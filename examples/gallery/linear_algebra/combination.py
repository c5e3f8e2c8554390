"""Vectors on a plot, and one that the student draws."""

import random

from answertree.author import ask_all, blank, plot

u = random.choice([(2, 1), (3, 1), (2, -1), (3, -1)])
v = random.choice([(-1, 2), (1, 2), (-1, 3), (1, 3)])
a, b = random.choice([(2, 1), (1, 2), (-1, 1), (1, -1), (-2, 1), (1, -2), (2, -1), (-1, 2)])
w = a * u[0] + b * v[0], a * u[1] + b * v[1]

figure = plot(
    plot.vector(u, "u"),
    plot.vector(v, "v"),
    plot.vector(w, "w"),
    x=(-8, 8),
    y=(-8, 8),
    description=f"Three arrows from the origin: u to {u}, v to {v}, and w to {w}.",
)
difference = blank.points([v, u], on=figure, shape="vector", label="u minus v")
first, second = blank.number(a, label="multiple of u"), blank.number(b, label="multiple of v")

ask_all(
    rf"Draw $\mathbf u - \mathbf v$, from any tail to its head. {difference}"
    rf"Then complete: $\mathbf w = {first} \mathbf u + {second} \mathbf v$."
)
