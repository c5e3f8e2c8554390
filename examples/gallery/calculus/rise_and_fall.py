"""Blanks of three kinds in one sentence."""

import random

from sympy import Interval, Symbol, expand, integrate, latex, oo

from answertree.author import ask_all, blank

x = Symbol("x")
a, b = sorted(random.sample(range(-6, 7), 2))
sign = random.choice([-1, 1])
f = integrate(expand(6 * sign * (x - a) * (x - b)), x)
outside = Interval.open(-oo, a) | Interval.open(b, oo)

critical = blank.set([a, b], words=["none"], label="critical numbers")
rising = blank.interval(outside if sign > 0 else Interval.open(a, b), weight=2, label="rising")
kind = blank.choice("maximum" if sign > 0 else "minimum", ["minimum", "maximum"], label="extremum")

ask_all(
    f"Let $f(x) = {latex(f)}$. Its critical numbers are {critical}. Its derivative is positive on "
    f"{rising}. At the smallest critical number, $f$ has a local {kind}."
)
