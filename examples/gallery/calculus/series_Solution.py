import random

from answertree.author import expect

centre, radius = random.choice([-6, -5, -4, -3, -2, -1, 1, 2, 3, 4, 5, 6]), random.randint(2, 9)
low, high = centre - radius, centre + radius

print(f"The ratio of one term to the last tends to $|x {-centre:+}| / {radius}$ in size.")
print(f"So the series converges for ${low} < x < {high}$, and diverges further out.")
print(
    rf"At ${low}$ it is $\sum (-1)^n / n$, which converges. At ${high}$ it is $\sum 1/n$, "
    "which does not."
)
print(f"The interval is $[{low}, {high})$.")

ends = f"At $x = {low}$ -> alternating harmonic; At $x = {high}$ -> harmonic"
expect({"ends": ends, "interval": f"[{low}, {high})"})
