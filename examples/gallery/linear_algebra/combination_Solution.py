import random

from sympy import Symbol, latex

from answertree.author import expect

u = random.choice([(2, 1), (3, 1), (2, -1), (3, -1)])
v = random.choice([(-1, 2), (1, 2), (-1, 3), (1, 3)])
a, b = random.choice([(2, 1), (1, 2), (-1, 1), (1, -1), (-2, 1), (1, -2), (2, -1), (-1, 2)])
difference = u[0] - v[0], u[1] - v[1]

print(
    rf"$\mathbf u - \mathbf v = {difference}$ runs from the head of $\mathbf v$ to that of "
    r"$\mathbf u$."
)
print(r"Each component of $a \mathbf u + b \mathbf v = \mathbf w$ is an equation:")
for first, second in zip(u, v, strict=True):
    left = first * Symbol("a") + second * Symbol("b")
    print(f"$${latex(left)} = {a * first + b * second}$$")
print(f"Their solution is $a = {a}$, $b = {b}$.")

expect({"difference": f"(0, 0), {difference}", "a": a, "b": b})
