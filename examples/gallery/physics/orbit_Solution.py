import csv
import math
import random
from pathlib import Path

from answertree.author import expect

table = Path(__file__).with_name("moons.csv").read_text(encoding="utf-8")
moon = random.choice(list(csv.DictReader(table.splitlines())))
radius, days = int(moon["radius_km"]), float(moon["period_days"])
factor = random.randint(2, 12)
speed, period = math.tau * radius / (86400 * days), days * factor**1.5

print(rf"In one period it covers $2\pi r$, and a day is 86400 s. So $v = {speed:.2f}$ km/s.")
print("By Kepler's third law, $T^2$ is proportional to $r^3$.")
print(rf"So the probe takes ${days} \cdot {factor}^{{3/2}} = {period:.2f}$ days.")

expect({"speed": f"{speed:.2f} km/s", "period": f"{24 * period:.1f} h"})
