"""The worked solution of inverse.py."""

import random

from sympy import Matrix, latex

from answertree.author import expect

digits = [-5, -4, -3, -2, -1, 1, 2, 3, 4, 5]
a, b, c, d = random.sample(digits, 4)
if random.random() < 0.4:
    factor = random.choice([-3, -2, 2, 3])
    c, d = factor * a, factor * b
A = Matrix([[a, b], [c, d]])
determinant = a * d - b * c

print(rf"For $$A = {latex(A)},$$ $\det A = ({a})({d}) - ({b})({c}) = {determinant}$.")
if determinant:
    adjugate = Matrix([[d, -b], [-c, a]])
    print(
        "That is not zero, so $A$ is invertible. Swap the two diagonal entries, change the sign of "
        "the other two, and divide by the determinant: "
        rf"$$A^{{-1}} = \frac{{1}}{{{determinant}}}{latex(adjugate)}.$$"
    )
    expect(str(determinant), "invertible", str((adjugate / determinant).tolist()))
    expect(str(determinant), "singular", score=0.2)
else:
    print(
        "So $A$ is singular: its second row is a multiple of its first. A vector perpendicular to "
        f"the first row is then perpendicular to both, so $$A{latex(Matrix([b, -a]))} = 0.$$"
    )
    expect("0", "singular", str([b, -a]))
    expect("0", "invertible", score=0.2)
