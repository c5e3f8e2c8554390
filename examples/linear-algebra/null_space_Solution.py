"""The worked solution of null_space.py."""

import random

from sympy import Matrix, eye, latex

from answertree.author import expect

# Start from the reduced form [I F], then hide it by mixing the rows.
rank = random.choice([1, 2, 2, 3])
free = Matrix(rank, 5 - rank, [random.choice([-2, -1, 1, 2, 3]) for _ in range(rank * (5 - rank))])
reduced = eye(rank).row_join(free)
a, b, c = (random.choice([-2, -1, 1, 2]) for _ in range(3))
A = Matrix([[1, 1, 0], [a, a + 1, 0], [b, c, 1]])[:, :rank] * reduced

kernel = (-free).col_join(eye(5 - rank))
basis = [kernel[:, index] for index in range(5 - rank)]
listed = ", ".join(latex(v) for v in basis)
print(
    f"Row reduction turns $$A = {latex(A)}$$ into $${latex(reduced)},$$ leaving out any rows of "
    f"zeros. Counting pivots gives the rank, ${rank}$. The other ${5 - rank}$ columns belong to "
    f"free variables, so the null space has dimension ${5 - rank}$. <p>Set one free variable at a "
    "time to $1$ and the others to $0$, and solve for the pivot variables. That gives the basis "
    f"$${listed}.$$</p>"
)

expect(str(rank), str(5 - rank), str([v.tolist() for v in basis]))
expect(str(rank), str(5 - rank), str(list(basis[0])), score=0.7)  # too few to span
