"""A data file that the assignment includes."""

import csv
import math
import random
from pathlib import Path

from answertree.author import ask_all, blank

table = Path(__file__).with_name("moons.csv").read_text(encoding="utf-8")
moon = random.choice(list(csv.DictReader(table.splitlines())))
radius, days = int(moon["radius_km"]), float(moon["period_days"])
factor = random.randint(2, 12)

speed = blank.quantity((math.tau * radius / (86400 * days), "km/s"), label="speed")
period = blank.quantity(
    (days * factor**1.5, "day"),
    label="period",
    slips=[((days * factor, "day"), "A wider orbit is also a slower one.")],
)

ask_all(
    f"{moon['name']} circles {moon['planet']} at a radius of {radius} km, once in {days} days. "
    f"Give each answer with its unit. Its speed is {speed}. A probe in an orbit {factor} times as "
    f"wide would have a period of {period}."
)
