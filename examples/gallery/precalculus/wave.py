"""An axis in multiples of π, and exact answers."""

import random

from sympy import Symbol, pi, sin

from answertree.author import ask_all, blank, plot

x = Symbol("x")
height, middle = random.randint(1, 4), random.randint(-3, 3)
waves = random.randint(1, 4)
period = 2 * pi / waves

figure = plot(
    height * sin(waves * x) + middle,
    x=(0, 2 * pi),
    y=(-8, 8),
    step=(pi / 4, 1),
    description=f"A wave between {middle - height} and {middle + height}. It starts midway, "
    f"rising, and repeats {waves} times between 0 and 2π.",
)
print(figure)

amplitude = blank.number(
    height, label="amplitude", slips={2 * height: "Measure from the middle, not from a trough."}
)
length = blank.number(period, label="period")
formula = blank.expression(height * sin(waves * x) + middle, weight=2, label="formula")

ask_all(
    f"This wave's amplitude is {amplitude}, and its period "
    f"is {length}. A formula for it is $y = {formula}$."
)
