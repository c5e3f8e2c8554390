"""A problem that branches: the student picks the order of the cases, and how to write each."""

import random

from sympy import Symbol, latex

from answertree.author import ask_choice, ask_expression, award, equivalent, expect, require

n, k = Symbol("n"), Symbol("k")
a = random.choice([1, 3, 5, 7])
b = random.choice([-9, -7, -5, -3, 3, 5, 7, 9])
c = random.choice([-8, -6, -4, -2, 2, 4, 6, 8])
claim = a * n**2 + b * n + c


def half(form):
    return (claim.subs(n, form) / 2).expand()


def prove(parity, earned):
    form = ask_expression(
        f"Suppose that $n$ is {parity}. Write $n$ in terms of an integer $k$.", variables=[k]
    )
    offsets = [(form - step * k).expand() for step in (2, -2)]
    require(
        any(offset.is_even if parity == "even" else offset.is_odd for offset in offsets),
        f"As $k$ runs through the integers, this must give all {parity} numbers and no others.",
    )
    award(earned + 0.1)

    quotient = ask_expression(
        f"With $n = {latex(form)}$, we have ${latex(claim)} = 2q$. Find $q$ in terms of $k$.",
        variables=[k],
    )
    require(equivalent(quotient, half(form)), "Substitute for $n$, expand, and take out a $2$.")
    award(earned + 0.45)
    print(f"Here $q = {latex(half(form))}$ is an integer, which settles the {parity} case.")


expect("n is even", 2 * k, half(2 * k), 2 * k + 1, half(2 * k + 1))
expect("n is odd", 2 * k - 1, half(2 * k - 1), 2 * k, half(2 * k))
expect("n is odd", 2 * k + 1, half(2 * k + 1), score=0.45)

print(f"Prove that $${latex(claim)}$$ is even for every integer $n$.")
if ask_choice("Which case will you take first?", ["n is even", "n is odd"]) == "n is even":
    prove("even", earned=0)
    prove("odd", earned=0.45)
else:
    prove("odd", earned=0)
    prove("even", earned=0.45)

print("Every integer is even or odd, so the proof is complete.")
