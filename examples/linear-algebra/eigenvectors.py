"""Any eigenvalue is right, and the second part follows the student's choice."""

import json
import random

from sympy import Matrix, diag, eye, latex, sympify


def number(text):
    value = sympify(text, rational=True)
    if not getattr(value, "is_finite", False):  # "2, 5" is a tuple, and "x" a symbol
        raise Exception("Type one number, such as 4 or -3/2.")
    return value


def vector(text):
    entries = [entry for matrix in json.loads(text) for entry in Matrix(matrix)]
    if len(entries) != 2 or not all(entry.is_finite for entry in entries):
        raise Exception("Type one vector of two numbers, such as [1, -2].")
    return Matrix(entries)


# Built from its eigenvalues and a basis of determinant 1, the matrix has whole entries.
first, second = random.sample([-4, -3, -2, -1, 1, 2, 3, 4, 5, 6], 2)
p, q = random.choice([-2, -1, 1, 2]), random.choice([-2, -1, 1, 2])
if p * q == -1 or abs(p * q) == 4:  # neither triangular nor large
    q = 1 if p > 0 else -1
P = Matrix([[1, p], [q, 1 + p * q]])
A = P * diag(first, second) * Matrix([[1 + p * q, -p], [-q, 1]])

print(f"Let $$A = {latex(A)}.$$ Find one eigenvalue of $A$.")
value = number(input())
if value not in (first, second):
    shifted = latex(A - value * eye(2))
    print(rf"For $\lambda = {latex(value)}$, $$A - \lambda I = {shifted}.$$")
    raise Exception("This matrix is invertible, so that is not an eigenvalue.")

print(rf"Now find an eigenvector of $A$ for $\lambda = {value}$.")
typed = input()  #matrix(2,1)
v = vector(typed)  #score = 0.4
if v.expand().is_zero_matrix:
    raise Exception("The zero vector never counts as an eigenvector.")  #score = 0.4
if not (A * v - value * v).expand().is_zero_matrix:
    print(rf"$$Av = {latex(A * v)}, \quad \lambda v = {latex(value * v)}$$")
    raise Exception("For an eigenvector these two would be equal.")  #score = 0.4

print(f"Indeed, $$A{latex(v)} = {latex(A * v)} = {value}{latex(v)}.$$")
