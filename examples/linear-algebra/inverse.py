"""A verdict needs its evidence: the inverse, or a vector that the matrix sends to zero."""

import json
import random

from sympy import Matrix, eye, latex, sympify


def number(text):
    value = sympify(text, rational=True)
    if not getattr(value, "is_finite", False):  # "2, 5" is a tuple, and "x" a symbol
        raise Exception("Type one number, such as 4 or -3/2.")
    return value


def matrix(text):
    matrices = [Matrix(rows) for rows in json.loads(text)]
    if len(matrices) != 1 or not all(entry.is_finite for entry in matrices[0]):
        raise Exception("Type one matrix of numbers.")
    return matrices[0]


digits = [-5, -4, -3, -2, -1, 1, 2, 3, 4, 5]
a, b, c, d = random.sample(digits, 4)
if random.random() < 0.4:
    factor = random.choice([-3, -2, 2, 3])
    c, d = factor * a, factor * b
A = Matrix([[a, b], [c, d]])
determinant = a * d - b * c

print(rf"Let $$A = {latex(A)}.$$ What is $\det A$?")
if number(input()) != determinant:
    raise Exception("For a matrix with rows $(a, b)$ and $(c, d)$, the determinant is $ad - bc$.")

print("So which kind of matrix is $A$?")
kind = input()  #radio(invertible, singular)
if kind != ("invertible" if determinant else "singular"):
    raise Exception("A matrix is singular exactly when its determinant is zero.")  #score = 0.2

if kind == "invertible":
    print("Find $A^{-1}$. Type it row by row, as in <code>[1/2, 0; -3, 1]</code>.")
    typed = input()  #matrix(2,2)
    B = matrix(typed)  #score = 0.4
    if B.shape != (2, 2):
        raise Exception(r"The inverse is a $2 \times 2$ matrix too.")  #score = 0.4
    if (A * B).expand() != eye(2):
        raise Exception(f"$A$ times your matrix is ${latex(A * B)}$, not $I$.")  #score = 0.4
    print(f"Indeed, $${latex(A)}{latex(B)} = I.$$")
else:
    print("Show it: find a nonzero vector $v$ with $Av = 0$.")
    typed = input()  #matrix(2,1)
    v = Matrix(list(matrix(typed)))  #score = 0.4
    if len(v) != 2 or v.expand().is_zero_matrix:
        raise Exception("The vector needs two entries, not both zero.")  #score = 0.4
    if not (A * v).expand().is_zero_matrix:
        raise Exception(f"Your vector gives $Av = {latex(A * v)}$.")  #score = 0.4
    print("No matrix can undo $A$, since it sends both your vector and $0$ to $0$.")
