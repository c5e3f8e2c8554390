import random

from answertree.author import expect, plot

a, b = random.randint(-12, -1), random.randint(1, 12)

print(f"The denominator is zero at ${b}$, so the domain is every number but that.")
print(
    f"A quotient is positive where both parts have one sign: left of ${a}$, and right of ${b}$. "
    rf"It is zero at ${a}$. So $f(x) \ge 0$ on $(-\infty, {a}] \cup ({b}, \infty)$."
)
figure = plot(
    lambda x: (x - a) / (x - b),
    plot.vertical(b),
    plot.point((a, 0)),
    x=(-20, 20),
    y=(-4, 5),
    description=f"The graph is below the x-axis only between {a} and the asymptote at {b}.",
)
print(figure)


expect({"domain": f"(-inf, {b}) U ({b}, inf)", "solution": f"x <= {a} or x > {b}"})
