import random

from sympy import Symbol, latex, pi, sin

from answertree.author import expect

height, middle = random.randint(1, 4), random.randint(-3, 3)
waves = random.randint(1, 4)
formula = height * sin(waves * Symbol("x")) + middle

print(f"The wave runs from ${middle - height}$ to ${middle + height}$.")
print(f"So its middle is ${middle}$, and its amplitude, half that range, is ${height}$.")
print(rf"It fits ${waves}$ into a length of $2\pi$, so its period is ${latex(2 * pi / waves)}$.")
print(f"It starts in the middle and rises, as a sine does: $$y = {latex(formula)}.$$")

expect({"amplitude": height, "period": f"2π/{waves}", "formula": formula})
