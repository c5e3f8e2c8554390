"""Pairs to match, and an interval whose ends matter."""

import random

from sympy import Interval

from answertree.author import ask_all, blank

centre, radius = random.choice([-6, -5, -4, -3, -2, -1, 1, 2, 3, 4, 5, 6]), random.randint(2, 9)
low, high = centre - radius, centre + radius

ends = blank.match(
    {f"At $x = {low}$": "alternating harmonic", f"At $x = {high}$": "harmonic"},
    distractors=["geometric", "telescoping"],
    label="the series at two points",
)
interval = blank.interval(
    Interval.Ropen(low, high),
    weight=2,
    label="interval of convergence",
    slips={Interval.open(low, high): "The ratio test says nothing about the ends. Try each."},
)

ask_all(
    rf"Consider $$\sum_{{n=1}}^\infty \frac{{(x {-centre:+})^n}}{{n \, {radius}^n}}.$$"
    f"Which series does it become? {ends} Its interval of convergence is {interval}."
)
