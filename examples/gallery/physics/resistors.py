"""Significant figures, and units with prefixes."""

import random

from answertree.author import ask_all, blank

first, second, third = random.sample([1.2, 1.5, 2.2, 3.3, 4.7, 5.6, 6.8], 3)
volts = random.choice([12, 15, 18, 24])
total = first + second * third / (second + third)

resistance = blank.quantity(
    (total, "kΩ"),
    figures=3,
    label="resistance",
    slips=[((first + second + third, "kΩ"), "Two of them are in parallel.")],
)
current = blank.quantity((volts / total, "mA"), figures=3, label="current")

ask_all(
    f"Resistors of ${second:.2f}$ kΩ and ${third:.2f}$ kΩ are in parallel. The pair is in series "
    f"with one of ${first:.2f}$ kΩ, across ${volts:.1f}$ V. To three significant figures, and with "
    f"units, the whole resistance is {resistance}, and the supply's current is {current}."
)
