import random

from sympy import Rational, Symbol, exp, latex

from answertree.author import expect

x = Symbol("x")
a = random.choice([-4, -3, -2, 2, 3, 4])
b = random.choice([-7, -5, -1, 1, 5, 7])
k = random.choice([-3, -2, 2, 3])
slope = a + k * (a * x + b)
point, kind = Rational(-(a + b * k), a * k), "a minimum" if a * k > 0 else "a maximum"

print(f"The first factor has derivative ${a}$, and the second has ${latex(k * exp(k * x))}$.")
print(f"By the product rule, $$f'(x) = {latex(slope * exp(k * x))}.$$")
print(f"An exponential is never zero, so $f'(x) = 0$ only at $x = {latex(point)}$.")
print(f"There ${latex(slope)}$ turns {'positive' if a * k > 0 else 'negative'}, so $f$ has {kind}.")

expect(slope * exp(k * x), point, kind)
