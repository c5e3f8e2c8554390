"""Independent vectors give coordinates; dependent ones give a relation."""

import json
import random

from sympy import Matrix, latex


def vector(text):
    entries = [entry for matrix in json.loads(text) for entry in Matrix(matrix)]
    if len(entries) != 3 or not all(entry.is_finite for entry in entries):
        raise Exception("Type one vector of three numbers, such as [1, 0, -2].")
    return Matrix(entries)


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

print(
    rf"Let $$u = {latex(V[:, 0])},\ v = {latex(V[:, 1])},\ w = {latex(V[:, 2])}.$$ Are these "
    "vectors linearly independent? Tick the box for yes, or leave it clear for no."
)
ticked = input()  #checkbox
if ticked != ("true" if independent else "false"):
    raise Exception("Put them in the columns of a matrix. Does every column get a pivot?")

if independent:
    print(rf"Then they are a basis of $\mathbb{{R}}^3$. Solve $$au + bv + cw = {latex(target)},$$")
else:
    print("Then show it. Find numbers, not all zero, with $$au + bv + cw = 0,$$")
print("and type them as <code>[a, b, c]</code>.")
typed = input()  #matrix(3,1)
given = vector(typed)  #score = 0.2
if given.expand().is_zero_matrix and not independent:
    raise Exception("That works for any three vectors, so it shows nothing.")  #score = 0.2
if (V * given).expand() != target:
    raise Exception(f"Your numbers give $au + bv + cw = {latex(V * given)}$.")  #score = 0.2

if independent:
    print("Those are the coordinates of the vector in this basis, and no others would do.")
else:
    print("So one of the vectors is a combination of the other two, and all lie in one plane.")
