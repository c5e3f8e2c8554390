"""Plots as the options of a choice."""

import random

from answertree.author import ask_all, blank, plot

h, k = random.choice([-4, -3, -2, -1, 1, 2, 3, 4]), random.choice([-4, -3, -2, -1, 1, 2, 3, 4])
sign = random.choice(["", "-"])


def graph(h, k, upwards):
    return plot(
        lambda x: abs(x - h) * (1 if upwards else -1) + k,
        x=(-6, 6),
        y=(-6, 6),
        width=220,
        description=f"A V that opens {'up' if upwards else 'down'}, with its corner at ({h}, {k}).",
    )


graphs = [graph(h, k, not sign), graph(-h, k, not sign), graph(h, k, sign), graph(-h, k, sign)]
which = blank.choice(
    graphs[0],
    graphs,
    shuffle=True,
    label="graph",
    slips={graphs[1]: "For which $x$ is the absolute value zero?"},
)
crossing = blank.number(k - abs(h) if sign else k + abs(h), label="y-intercept")

ask_all(
    f"Which is the graph of $y = {sign}|x {-h:+}| {k:+}$? {which}"
    f"It meets the $y$-axis at $y = {crossing}$."
)
