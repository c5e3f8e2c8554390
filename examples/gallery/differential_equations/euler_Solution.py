import random

from answertree.author import expect

a, y = random.randint(2, 9), random.randint(1, 6)
h = random.choice([0.1, 0.2])

print("Each step adds the step length, times the slope at the point where it starts.")
estimates = {}
for n in (1, 2, 3):
    t, before = (n - 1) * h, y
    y += h * (a * t - y)
    estimates[f"y{n}"] = f"{y:.3f}"
    print(rf"$$y_{n} = {before:g} + {h}\,({a} \cdot {t:g} - {before:g}) = {y:.3f}$$")

expect(estimates)
