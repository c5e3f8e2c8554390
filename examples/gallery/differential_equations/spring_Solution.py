import random

from sympy import I, Symbol, exp, latex, sin

from answertree.author import expect

t = Symbol("t")
a, b = random.randint(4, 9), random.randint(1, 3)
speed = random.randint(1, 6)
name, offset, shape = random.choice(
    [
        ("overdamped", b, exp(b * t) - exp(-b * t)),
        ("critically damped", 0, t),
        ("underdamped", b * I, sin(b * t)),
    ]
)
form = (exp(-a * t) * shape).expand()
motion = speed * form / form.diff(t).subs(t, 0)

print(f"Put $y = e^{{rt}}$, and complete the square: $(r + {a})^2 = {offset**2}$.")
print(f"The roots are ${latex(-a - offset)}$ and ${latex(-a + offset)}$, so it is {name}.")
print(f"The solutions with $y(0) = 0$ are the multiples of ${latex(form)}$.")
print(f"The one with $y'(0) = {speed}$ is $$y = {latex(motion)}.$$")

expect({"roots": f"{-a + offset}, {-a - offset}", "name": name.title(), "motion": motion})
