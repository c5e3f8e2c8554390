"""A phase portrait, and a vector that is right up to a factor."""

import random

from sympy import Matrix, diag, latex

from answertree.author import ask_all, blank, plot

low = random.choice([-8, -7, -5, -4, -2, -1, 1, 2])
high = low + random.choice([3, 6])
j, k = random.choice([(-1, 2), (2, -1), (1, -2), (-2, 1)])  # the eigenvectors' slopes
directions = Matrix([[1, 1], [j, k]])
A = directions * diag(low, high) * directions.inv()
(a, b), (c, d) = [[int(entry) for entry in row] for row in A.tolist()]

print(rf"The arrows show $\mathbf x' = A \mathbf x$, where $$A = {latex(A)}.$$")
figure = plot(
    plot.flow(lambda x, y: a * x + b * y, lambda x, y: c * x + d * y),
    x=(-4, 4),
    y=(-4, 4),
    description="The direction of A x, at points around the origin.",
)
print(figure)

values = blank.set([low, high], label="eigenvalues")
vector = blank.vector(directions.col(1), up_to="factor", label="eigenvector")
name = "sink" if high < 0 else "source" if low > 0 else "saddle"
kind = blank.choice(name, ["sink", "source", "saddle", "spiral"], label="kind of equilibrium")

ask_all(
    f"The eigenvalues are {values}, so the origin is a {kind}. "
    f"Give an eigenvector for the greater one. {vector}"
)
