import random

from sympy import Symbol, factor, latex

from answertree.author import expect

x = Symbol("x")
a, b = sorted(random.sample(range(-6, 7), 2))
sign = random.choice([-1, 1])
rising, kind = (f"x < {a} or x > {b}", "maximum") if sign > 0 else (f"{a} < x < {b}", "minimum")

print(
    f"$$f'(x) = {latex(factor(6 * sign * (x - a) * (x - b)))},$$ which is zero at ${a}$ and ${b}$."
)
print(f"Its graph is a parabola that opens {'up' if sign > 0 else 'down'}.")
print(f"So it is positive {'outside' if sign > 0 else 'between'} those numbers.")
print(f"At ${a}$ it turns {'negative' if sign > 0 else 'positive'}, so $f$ has a {kind} there.")

expect({"critical": f"{a}, {b}", "rising": rising, "kind": kind})
