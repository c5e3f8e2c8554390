"""The worked solution of independence.py."""

import random

from sympy import Matrix, latex

from answertree.author import expect


def small():
    return random.choice([-2, -1, 1, 2])


# The product of two triangular matrices with 1 on the diagonal has independent columns.
lower = Matrix([[1, 0, 0], [small(), 1, 0], [small(), small(), 1]])
V = lower * Matrix([[1, small(), small()], [0, 1, small()], [0, 0, 1]])
independent = random.random() < 0.5
weights = Matrix([small(), small(), small() if independent else -1])
if not independent:
    V[:, 2] = V[:, :2] * weights[:2, :]
target = V * weights

a, b, c = weights
print(f"Put $u$, $v$ and $w$ in the columns of a matrix: $$V = {latex(V)}.$$")
if independent:
    print(
        r"Since $\det V = 1$ is not zero, the columns are independent. Row reduction of "
        f"$${latex(V.row_join(target))}$$ then gives $a = {a}$, $b = {b}$ and $c = {c}$."
    )
else:
    print(
        f"Row reduction gives $${latex(V.rref()[0])}.$$ The third column has no pivot, and says "
        f"that $w = ({a})u + ({b})v$. So the vectors are dependent, with $a = {a}$, $b = {b}$ and "
        "$c = -1$, or any nonzero multiple of these."
    )

expect("true" if independent else "false", str(list(weights)))
