"""Two parts, of which the second waits for the first; an antiderivative with its constant."""

import random

from sympy import Abs, Symbol, expand, latex, log

from answertree.author import ask_all, blank

x = Symbol("x", real=True)
a, b = random.sample([-5, -4, -3, -2, -1, 1, 2, 3, 4, 5], 2)
A, B = random.randint(2, 5), random.randint(2, 5)
fraction = rf"\frac{{{latex(A * (x - b) + B * (x - a))}}}{{{latex(expand((x - a) * (x - b)))}}}"

parts = blank.expression(A / (x - a) + B / (x - b), form="partial_fractions", label="fractions")
ask_all(f"Write $${fraction}$$ as partial fractions: {parts}", worth=0.4, require=True)

integral = blank.expression(
    A * log(Abs(x - a)) + B * log(Abs(x - b)), up_to="constant", plus_c=True, label="integral"
)
ask_all(rf"Hence find $$\int {fraction} \, dx.$$ {integral}", worth=0.6)
