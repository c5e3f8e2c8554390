import random

from sympy import Rational, latex

from answertree.author import expect

k = random.randint(2, 5)
p, q = random.choice([-3, -2, -1, 1, 2, 3]), random.choice([-2, -1, 1, 2])
m = Rational(-p, k * q)

print(rf"Differentiate both sides: $2x + {2 * k}yy' = 0$, so $y' = -\dfrac{{x}}{{{k}y}}$.")
print(f"At $P$, that is ${latex(m)}$. The tangent is $$y {-q:+} = {latex(m)}(x {-p:+}).$$")

expect({"slope": m, "tangent": f"y {-q:+} = ({m})(x {-p:+})"})
expect({"slope": -m, "tangent": f"y {-q:+} = ({-m})(x {-p:+})"}, score=0.5)
