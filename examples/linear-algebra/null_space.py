"""Any basis is right, so the script tests the three things that make one."""

import json
import random

from sympy import Matrix, eye, latex, sympify


def number(text):
    value = sympify(text, rational=True)
    if not getattr(value, "is_finite", False):  # "2, 5" is a tuple, and "x" a symbol
        raise Exception("Type one number, such as 4 or -3/2.")
    return value


def columns(text):
    vectors = [Matrix(list(Matrix(rows))) for rows in json.loads(text)]
    if not all(len(v) == 5 and all(entry.is_finite for entry in v) for v in vectors):
        raise Exception("Each vector needs five numbers, one for each column of $A$.")
    return Matrix.hstack(*vectors)


# Start from the reduced form [I F], then hide it by mixing the rows.
rank = random.choice([1, 2, 2, 3])
free = Matrix(rank, 5 - rank, [random.choice([-2, -1, 1, 2, 3]) for _ in range(rank * (5 - rank))])
reduced = eye(rank).row_join(free)
a, b, c = (random.choice([-2, -1, 1, 2]) for _ in range(3))
A = Matrix([[1, 1, 0], [a, a + 1, 0], [b, c, 1]])[:, :rank] * reduced

print(f"Let $$A = {latex(A)}.$$ What is the rank of $A$?")
if number(input()) != rank:
    raise Exception("Reduce $A$ to echelon form and count the pivots.")

print("What is the dimension of its null space?")
typed = input()
if number(typed) != 5 - rank:  #score = 0.15
    raise Exception("Rank and nullity add up to the number of columns.")  #score = 0.15

print("Give a basis of the null space. Type each vector in its own brackets.")
typed = input()  #matrixlist
basis = columns(typed)  #score = 0.3
for index in range(basis.cols):
    image = (A * basis[:, index]).expand()
    if not image.is_zero_matrix:
        raise Exception(f"$A$ sends vector {index + 1} to ${latex(image)}$, not $0$.")  #score = 0.3
if any(basis[:, index].expand().is_zero_matrix for index in range(basis.cols)):
    raise Exception("A basis never holds the zero vector.")  #score = 0.3
if basis.rank() < basis.cols:
    raise Exception("These lie in the null space, but they are not independent.")  #score = 0.6
if basis.cols < 5 - rank:
    raise Exception(f"A good start, but a basis needs {5 - rank} vectors.")  #score = 0.7

print("Your vectors lie in the null space, are independent, and are enough to span it.")
