"""The student chooses the row operations, and the script carries them out."""

import json
import random
import re

from sympy import Matrix, Rational, latex


def augmented(rows):
    body = r" \\ ".join(" & ".join(latex(entry) for entry in row) for row in rows.tolist())
    return rf"\left[\begin{{array}}{{rrr|r}}{body}\end{{array}}\right]"


def apply(rows, line):
    step = re.sub(r"[\s*]", "", line.upper().replace("−", "-"))
    if swap := re.fullmatch(r"SWAPR([123]),?R([123])", step):
        rows.row_swap(int(swap[1]) - 1, int(swap[2]) - 1)
        return
    add = re.fullmatch(r"(?:R[123]=)?R([123])([+-])(\d+(?:\.\d+|/[1-9]\d*)?)?R([123])", step)
    if not add or add[1] == add[4] or step[1] != add[1]:
        raise Exception(f"Write “{line.strip()}” in the form R2 - 3 R1, or swap R1 R2.")
    factor = Rational(add[2] + (add[3] or "1"))
    rows[int(add[1]) - 1, :] += factor * rows[int(add[4]) - 1, :]


def vector(text):
    entries = [entry for matrix in json.loads(text) for entry in Matrix(matrix)]
    if len(entries) != 3 or not all(entry.is_finite for entry in entries):
        raise Exception("Type one vector of three numbers, such as [1, 0, -2].")
    return Matrix(entries)


# A = LU with whole multipliers, so that elimination needs no fractions.
m21, m31, m32 = (random.choice([-3, -2, 2, 3]) for _ in range(3))
upper = Matrix(3, 3, [random.choice([-2, -1, 1, 2]) for _ in range(9)]).upper_triangular()
A = Matrix([[1, 0, 0], [m21, 1, 0], [m31, m32, 1]]) * upper
solution = Matrix(random.sample(range(-4, 6), 3))
system = A.row_join(A * solution)

print(
    f"A linear system in $x$, $y$ and $z$ has the augmented matrix $${augmented(system)}.$$ List "
    "row operations, one per line, that leave only zeros below the diagonal. There are two kinds: "
    "<code>R2 - 3 R1</code> takes three times row 1 from row 2, and <code>swap R1 R2</code> "
    "exchanges two rows."
)
steps = input()  #textarea
for line in filter(str.strip, steps.splitlines()):
    apply(system, line)

print(f"Your operations give $${augmented(system)}.$$")
if not system.is_upper:
    raise Exception("There is still a nonzero entry below the diagonal. Add another operation.")

print("Solve from the bottom row up, and type the solution as <code>[x, y, z]</code>.")
typed = input()  #matrix(3,1)
given = vector(typed)  #score = 0.45
for row in (3, 2, 1):
    if system[row - 1, :3].dot(given).expand() != system[row - 1, 3]:
        raise Exception(f"Your values do not satisfy row {row}.")  #score = 0.45

print("Row operations keep the solutions, so these values solve the original system too.")
