"""The worked solution of elimination.py."""

import random

from sympy import Matrix, latex

from answertree.author import expect


def augmented(rows):
    body = r" \\ ".join(" & ".join(latex(entry) for entry in row) for row in rows.tolist())
    return rf"\left[\begin{{array}}{{rrr|r}}{body}\end{{array}}\right]"


# A = LU with whole multipliers, so that elimination needs no fractions.
m21, m31, m32 = (random.choice([-3, -2, 2, 3]) for _ in range(3))
upper = Matrix(3, 3, [random.choice([-2, -1, 1, 2]) for _ in range(9)]).upper_triangular()
A = Matrix([[1, 0, 0], [m21, 1, 0], [m31, m32, 1]]) * upper
solution = Matrix(random.sample(range(-4, 6), 3))
system = A.row_join(A * solution)

print(f"Start from $${augmented(system)},$$ and clear one column at a time.")
steps = []
for row, pivot, multiplier in [(2, 1, m21), (3, 1, m31), (3, 2, m32)]:
    steps.append(f"R{row} {'-' if multiplier > 0 else '+'} {abs(multiplier)} R{pivot}")
    system[row - 1, :] -= multiplier * system[pivot - 1, :]
    print(f"<code>{steps[-1]}</code> gives $${augmented(system)}.$$")

x, y, z = solution
print(f"The last row gives $z = {z}$, then the middle row $y = {y}$, and the first $x = {x}$.")

expect("\n".join(steps), str([x, y, z]))
expect("\n".join(steps), str([x + 1, y, z]), score=0.45)
