"""A slope field, and infinity as an answer."""

import random

from sympy import oo

from answertree.author import ask_all, blank, plot

low, high = sorted(random.sample(range(-3, 4), 2))
sign = random.choice([-1, 1])
start = random.choice([low - 0.5, low + 0.5, high + 0.5])
stable, unstable = (low, high) if sign > 0 else (high, low)
escapes = (start - unstable) * sign > 0
inside, outside = ("fall", "rise") if sign > 0 else ("rise", "fall")

figure = plot(
    plot.slopes(lambda t, y: sign * (y - low) * (y - high)),
    x=(0, 8),
    y=(-4, 4),
    labels=("t", "y"),
    description=f"The slopes are level at y = {low} and y = {high}. They {inside} between those, "
    f"and {outside} ever more steeply outside.",
)
print(figure)

level = blank.set([low, high], label="equilibria")
attracting = blank.number(stable, label="the stable one")
limit = blank.number(sign * oo if escapes else stable, label="limit")

ask_all(
    f"This is the slope field of $y' = f(y)$. Its equilibria are $y = {level}$, and the stable one "
    f"is {attracting}. If $y(0) = {start}$, then as $t$ grows, $y$ tends to {limit} "
    "(which may be <code>inf</code> or <code>-inf</code>)."
)
