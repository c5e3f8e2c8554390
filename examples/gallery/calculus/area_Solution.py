import random

from sympy import Symbol, expand, factor, integrate, latex

from answertree.author import expect

x = Symbol("x")
a, width = random.randint(-4, 1), random.randint(2, 4)
b = a + width
height = expand((x - a) * (b - x))
primitive = integrate(height, x)
area = primitive.subs(x, b) - primitive.subs(x, a)

print(
    f"The height is the upper curve less the lower: $${latex(height)} = {latex(factor(height))}.$$"
)
print(f"It is zero at ${a}$ and ${b}$, where the curves meet. The area is")
print(rf"$$\left[{latex(primitive)}\right]_{{{a}}}^{{{b}}} = {latex(area)}.$$")

expect({"ends": f"{b}, {a}", "height": height, "area": area})
