"""The worked solution of eigenvectors.py."""

import random

from sympy import Matrix, Symbol, diag, eye, latex

from answertree.author import expect

# Built from its eigenvalues and a basis of determinant 1, the matrix has whole entries.
first, second = random.sample([-4, -3, -2, -1, 1, 2, 3, 4, 5, 6], 2)
p, q = random.choice([-2, -1, 1, 2]), random.choice([-2, -1, 1, 2])
if p * q == -1 or abs(p * q) == 4:  # neither triangular nor large
    q = 1 if p > 0 else -1
P = Matrix([[1, p], [q, 1 + p * q]])
A = P * diag(first, second) * Matrix([[1 + p * q, -p], [-q, 1]])

x = Symbol("lambda")
polynomial = latex(x**2 - A.trace() * x + first * second)
print(
    f"The eigenvalues of $$A = {latex(A)}$$ are the roots of "
    rf"$$\det(A - \lambda I) = {polynomial},$$ namely ${first}$ and ${second}$."
)

for value, v in [(first, P[:, 0]), (second, P[:, 1])]:
    print(
        rf"<p>For $\lambda = {value}$, solve $${latex(A - value * eye(2))} v = 0.$$ Each row says "
        f"the same thing, and every nonzero multiple of ${latex(v)}$ satisfies it.</p>"
    )
    expect(str(value), str(list(v)))

expect(str(first), str(list(P[:, 1])), score=0.4)  # the other eigenvalue's vector
