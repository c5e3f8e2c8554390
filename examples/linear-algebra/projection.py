"""Three short steps, the last with an exact answer that has many spellings."""

import json
import random

from sympy import Matrix, latex, sqrt, sympify


def number(text):
    value = sympify(text, rational=True)
    if not getattr(value, "is_finite", False):  # "2, 5" is a tuple, and "x" a symbol
        raise Exception("Type one number, such as 4 or -3/2.")
    return value


def vector(text):
    entries = [entry for matrix in json.loads(text) for entry in Matrix(matrix)]
    if len(entries) != 3 or not all(entry.is_finite for entry in entries):
        raise Exception("Type one vector of three numbers, such as [1, 0, -2].")
    return Matrix(entries)


# b is a multiple of a plus a vector perpendicular to a.
a = Matrix(random.sample([-3, -2, -1, 1, 2, 3], 3))
multiple = random.choice([-3, -2, -1, 2, 3])
error = a.cross(Matrix(random.choice([[1, 0, 0], [0, 1, 0], [0, 0, 1]]))) * random.choice([-1, 1])
b = multiple * a + error

print(
    rf"Let $$a = {latex(a)}, \quad b = {latex(b)}.$$ The point closest to $b$ on the line through "
    "$0$ and $a$ is $p = ca$. What is $c$?"
)
c = number(input())
if c != multiple:
    product = latex(a.dot(b - c * a))
    print(rf"With $c = {latex(c)}$, $a \cdot (b - ca) = {product}$.")
    raise Exception("At the closest point, $b - ca$ is perpendicular to $a$.")

print("Find $e = b - p$, the part of $b$ that is perpendicular to the line.")
typed = input()  #matrix(3,1)
e = vector(typed)  #score = 0.35
if e == -error:
    raise Exception("That is $p - b$, which points the other way.")  #score = 0.55
if e != error:
    raise Exception(f"Check by adding: $p + e = {latex(c * a + e)}$ should be $b$.")  #score = 0.35

print("How far is $b$ from the line? Give the exact value, such as <code>sqrt(7)</code>.")
typed = input()
distance = number(typed)  #score = 0.7
if distance == error.dot(error):
    raise Exception("That is the square of the distance.")  #score = 0.85
if (distance - sqrt(error.dot(error))).expand() != 0:
    raise Exception("The distance is the exact length of $e$.")  #score = 0.7

squares = f"{b.dot(b)} = {c**2 * a.dot(a)} + {e.dot(e)}"
print(rf"Pythagoras agrees: $\|b\|^2 = \|p\|^2 + \|e\|^2$, since ${squares}$.")
