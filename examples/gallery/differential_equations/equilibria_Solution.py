import random

from answertree.author import expect

low, high = sorted(random.sample(range(-3, 4), 2))
sign = random.choice([-1, 1])
start = random.choice([low - 0.5, low + 0.5, high + 0.5])
stable, unstable = (low, high) if sign > 0 else (high, low)
escapes = (start - unstable) * sign > 0

print(f"The field is level along $y = {low}$ and $y = {high}$, so these are constant solutions.")
print(f"On both sides of ${stable}$ the slopes lead towards it: that one is stable.")
way = f"away from ${unstable}$, without bound" if escapes else f"to ${stable}$"
print(f"No solution crosses an equilibrium. From ${start}$, the slopes lead {way}.")

limit = ("inf" if sign > 0 else "-inf") if escapes else stable
expect({"equilibria": f"{low}, {high}", "stable": stable, "limit": limit})
