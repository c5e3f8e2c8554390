"""An initial-value problem, and a time with its unit."""

import math
import random

from sympy import Symbol, exp

from answertree.author import ask_all, blank

t = Symbol("t")
room, start = random.randint(16, 24), random.randrange(75, 96, 5)
scale = random.choice([10, 15, 20, 25])

solution = blank.expression(
    room + (start - room) * exp(-t / scale),
    variables=[t],
    weight=2,
    label="solution",
    slips={room + start * exp(-t / scale): "That solves the equation. But what is it at $t = 0$?"},
)
wait = blank.quantity((scale * math.log((start - room) / (50 - room)), "min"), label="time")

ask_all(
    f"Tea is poured at ${start}$ °C. Its temperature $T$, after $t$ minutes, obeys "
    rf"$$T' = -\frac{{T - {room}}}{{{scale}}}.$$ So $T = {solution}$. "
    f"It reaches $50$ °C after {wait}; give the unit too."
)
