"""A matrix to read off a picture."""

import random

from answertree.author import ask_all, blank, plot

a, c = random.randint(2, 4), random.randint(-1, 1)
b, d = random.choice([-3, -2, 2, 3]), random.choice([-4, -3, 3, 4])

figure = plot(
    plot.polygon((0, 0), (a, c), (a + b, c + d), (b, d)),
    plot.vector((a, c), "Te_1"),
    plot.vector((b, d), "Te_2"),
    step=1,
    description=f"A parallelogram with sides T e1 = ({a}, {c}) and T e2 = ({b}, {d}).",
)
print(figure)

matrix = blank.matrix(
    [[a, b], [c, d]],
    shape=(2, 2),
    weight=2,
    label="matrix",
    slips=[([[a, c], [b, d]], "The images of the basis vectors are columns, not rows.")],
)
area = blank.number(abs(a * d - b * c), label="area")

ask_all(
    f"A linear map $T$ takes the unit square to this parallelogram. "
    f"It multiplies areas by {area}, and its matrix is: {matrix}"
)
