"""The worked solution of projection.py."""

import random

from sympy import Matrix, latex, sqrt

from answertree.author import expect

# b is a multiple of a plus a vector perpendicular to a.
a = Matrix(random.sample([-3, -2, -1, 1, 2, 3], 3))
multiple = random.choice([-3, -2, -1, 2, 3])
error = a.cross(Matrix(random.choice([[1, 0, 0], [0, 1, 0], [0, 0, 1]]))) * random.choice([-1, 1])
b = multiple * a + error

distance = sqrt(error.dot(error))
print(
    rf"With $$a = {latex(a)}, \quad b = {latex(b)},$$ the vector $b - ca$ is perpendicular to $a$ "
    "when "
    rf"$$c = \frac{{a \cdot b}}{{a \cdot a}} = \frac{{{a.dot(b)}}}{{{a.dot(a)}}} = {multiple}.$$ "
    f"What is left of $b$ is $$e = b - ca = {latex(error)},$$ and the distance to the line is its "
    f"length, ${latex(distance)}$."
)

expect(str(multiple), str(list(error)), str(distance))
expect(str(multiple), str(list(-error)), score=0.55)
expect(str(multiple), str(list(error)), str(distance**2), score=0.85)
