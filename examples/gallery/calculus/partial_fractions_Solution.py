import random

from answertree.author import expect

a, b = random.sample([-5, -4, -3, -2, -1, 1, 2, 3, 4, 5], 2)
A, B = random.randint(2, 5), random.randint(2, 5)
u, v = f"x {-a:+}", f"x {-b:+}"

print(rf"The denominator is $({u})({v})$, so try $\frac{{A}}{{{u}}} + \frac{{B}}{{{v}}}$.")
print(f"The numerator must then be $A({v}) + B({u})$.")
print(f"Put $x = {a}$ to find $A = {A}$, and $x = {b}$ to find $B = {B}$.")
print(rf"Each part integrates to a logarithm: $${A} \ln|{u}| + {B} \ln|{v}| + C.$$")

parts = {"parts": f"{A}/({u}) + {B}/({v})"}
expect(parts, {"integral": f"{A} ln|{u}| + {B} ln|{v}| + C"})
expect(parts, {"integral": "x + C"}, score=0.4)
