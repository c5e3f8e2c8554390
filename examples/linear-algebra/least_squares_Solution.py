"""Published only with `answertree build --release solutions`."""

import random

from sympy import Matrix, latex

from answertree.author import expect

xs = sorted(random.sample(range(-2, 5), 4))
ys = [random.randint(-3, 9) for _ in xs]
points = ", ".join(f"$({x}, {y})$" for x, y in zip(xs, ys, strict=True))

A, b = Matrix([[1, x] for x in xs]), Matrix(ys)
gram, projected = A.T * A, A.T * b
best = gram.LUsolve(projected)
print(
    f"Each of the points {points} asks that $c + mx = y$, so "
    rf"$$A = {latex(A)}, \quad b = {latex(b)}.$$ The best line leaves an error $b - Av$ that is "
    "perpendicular to both columns of $A$. That is what the normal equations say: "
    f"$${latex(gram)} v = {latex(projected)}.$$ Their solution is $c = {latex(best[0])}$ and "
    f"$m = {latex(best[1])}$."
)

equations = str([gram.tolist(), projected.tolist()])
expect(equations, str(list(best)))
expect(equations, str([best[0] + 1, best[1]]), score=0.45)
