"""A list that keeps its repeats, complex numbers, and a word to type."""

import random

from sympy import I, Symbol, exp, expand, sin

from answertree.author import ask_all, blank

t = Symbol("t", real=True)
a, b = random.randint(4, 9), random.randint(1, 3)
speed = random.randint(1, 6)
name, roots, shape = random.choice(
    [
        ("overdamped", [-a - b, -a + b], (exp(b * t) - exp(-b * t)) / (2 * b)),
        ("critically damped", [-a, -a], t),
        ("underdamped", [-a - b * I, -a + b * I], sin(b * t) / b),
    ]
)
stiffness = expand(roots[0] * roots[1])

found = blank.list(roots, ordered=False, label="roots")
damping = blank.text(name, spaces=False, label="kind of damping")
motion = blank.expression(speed * exp(-a * t) * shape, variables=[t], weight=2, label="solution")

ask_all(
    f"A spring obeys $$y'' + {2 * a}y' + {stiffness}y = 0.$$ List both roots of its characteristic "
    f"equation, even if they are equal: {found}. Is it overdamped, underdamped or critically "
    f"damped? {damping} If $y(0) = 0$ and $y'(0) = {speed}$, then $y(t) = {motion}$."
)
