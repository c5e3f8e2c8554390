"""Never published. It asks what least_squares_Exercise.py asks, and gives the score."""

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
design = Matrix([[1, x] for x in xs])
normal, moments = design.T * design, design.T * Matrix(ys)

print(
    f"We want the line $y = c + mx$ that best fits the points {points}. Write the four equations "
    "as $Av = b$, where $v = (c, m)$. Give $A^T A$ and then $A^T b$, as in "
    "<code>[1, 2; 3, 4], [5, 6]</code>."
)
typed = input()  #matrixlist
left, right = matrices(typed, (2, 2), (2, 1))
set_up = (left, right) == (normal, moments)

print("Solve your normal equations $A^T A v = A^T b$. Type <code>[c, m]</code>, as fractions.")
typed = input()  #matrix(2,1)
if set_up:
    (line,) = matrices(typed, (2, 1))  #score = 0.45
    if normal * line != moments:
        raise Exception("The normal equations are right, but their solution is not.")  #score = 0.45
else:
    (line,) = matrices(typed, (2, 1))
    if normal * line == moments:
        raise Exception("The line is right, but the normal equations are not.")  #score = 0.55
    # Follow through on one slip: half of the set-up is right, and the rest is solved correctly.
    if (left == normal or right == moments) and left * line == right and not line.is_zero_matrix:
        raise Exception("You solved your equations, but there is a slip in them.")  #score = 0.4
    raise Exception("Each row of $A$ is $(1, x)$ for one point, and $b$ holds the values of $y$.")
