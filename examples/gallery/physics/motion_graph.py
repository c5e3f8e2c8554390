"""Slopes and areas, read from a graph."""

import random

from answertree.author import ask_all, blank, plot

top = random.randrange(4, 13, 2)
rise, hold, stop = random.randint(2, 4), random.randint(2, 4), random.randint(1, 4)
corners = [(0, 0), (rise, top), (rise + hold, top), (rise + hold + stop, 0)]

figure = plot(
    plot.line(*corners),
    x=(0, 12),
    y=(0, 14),
    step=(1, 2),
    labels=("t (s)", "v (m/s)"),
    description=f"Velocity against time: straight lines through {corners}.",
)
print(figure)

braking = blank.quantity(
    (-top / stop, "m/s^2"),
    label="acceleration",
    slips=[((top / stop, "m/s^2"), "The velocity is falling.")],
)
distance = blank.quantity((top * (rise / 2 + hold + stop / 2), "m"), label="distance")

ask_all(
    "The graph shows a cyclist's velocity. Give each answer with its unit. "
    f"While braking, her acceleration is {braking}. In all, she covers {distance}."
)
