"""Published. It checks the form of each answer, and nothing that would give the result away."""

import json
import random

from sympy import Matrix


def matrices(text, *shapes):
    given = [Matrix(rows) for rows in json.loads(text)]
    given = [m.T if m.rows == 1 else m for m in given]  # a row will do for a vector
    if [m.shape for m in given] != list(shapes) or not all(e.is_finite for m in given for e in m):
        sizes = " and then ".join(rf"a ${r} \times {c}$ matrix" for r, c in shapes)
        raise Exception(f"Type {sizes}, with numbers as entries.")
    return given


xs = sorted(random.sample(range(-2, 5), 4))
ys = [random.randint(-3, 9) for _ in xs]
points = ", ".join(f"$({x}, {y})$" for x, y in zip(xs, ys, strict=True))

print(
    f"We want the line $y = c + mx$ that best fits the points {points}. Write the four equations "
    "as $Av = b$, where $v = (c, m)$. Give $A^T A$ and then $A^T b$, as in "
    "<code>[1, 2; 3, 4], [5, 6]</code>."
)
typed = input()  #matrixlist
matrices(typed, (2, 2), (2, 1))

print("Solve your normal equations $A^T A v = A^T b$. Type <code>[c, m]</code>, as fractions.")
typed = input()  #matrix(2,1)
matrices(typed, (2, 1))
