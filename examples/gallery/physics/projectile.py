"""Quantities in any unit of the right dimension, and a diagram."""

import math
import random

from answertree.author import ask_all, blank, plot

G = 9.81
speed, angle = random.randint(12, 30), random.choice([25, 30, 35, 40, 50, 55, 60])
across, up = speed * math.cos(math.radians(angle)), speed * math.sin(math.radians(angle))
time = 2 * up / G
reach = across * time

figure = plot(
    plot.curve(lambda x: x * up / across * (1 - x / reach), (0, reach), dashed=True, color="gray"),
    plot.vector((across * time / 4, up * time / 4), "v"),
    plot.angle((0, 0), 0, angle, "θ"),
    plot.distance((0, 0), (reach, 0), "R"),
    axes=False,
    width=340,
    description="A ball leaves level ground at an angle theta, and lands a distance R away.",
)
print(figure)

flight = blank.quantity(
    (time, "s"), label="time of flight", slips={f"{time / 2} s": "It must also come down."}
)
distance = blank.quantity((reach, "m"), label="range")

ask_all(
    rf"A ball is kicked at $v = {speed}$ m/s, at $\theta = {angle}^\circ$. Take $g = {G}$ m/s². "
    f"Give each answer with its unit. It is in the air for {flight}, and $R = {distance}$."
)
