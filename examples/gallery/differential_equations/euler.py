"""Blanks in a table, each to a number of decimal places."""

import random

from answertree.author import ask_all, blank

a, start = random.randint(2, 9), random.randint(1, 6)
h = random.choice([0.1, 0.2])

rows, y = [f"<tr><td>$0$</td><td>${start}$</td></tr>"], start
for n in (1, 2, 3):
    y += h * (a * (n - 1) * h - y)
    estimate = blank.number(y, places=3, label=f"y at {n * h:g}")
    rows.append(f"<tr><td>${n * h:g}$</td><td>{estimate}</td></tr>")

ask_all(
    f"Use Euler's method, with step ${h}$, on $$y' = {a}t - y.$$ Give three decimal places."
    f"<table><tr><th>$t$</th><th>$y$</th></tr>{''.join(rows)}</table>"
)
