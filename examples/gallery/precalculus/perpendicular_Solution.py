import random
from fractions import Fraction

from answertree.author import expect

run, rise = random.choice([(1, 2), (2, 1), (1, 3), (3, 1), (2, 3), (3, 2)])
rise *= random.choice([-1, 1])
p, q = random.sample([-3, -2, -1, 1, 2, 3], 2)
slope = Fraction(-run, rise)
equation = f"y {-q:+} = ({slope})(x {-p:+})"

print(
    f"$L$ has slope ${Fraction(rise, run)}$. Perpendicular slopes multiply to $-1$, "
    f"so ours is ${slope}$."
)
print(f"Through $P = ({p}, {q})$, that gives $${equation}.$$")
print(f"A second point on it is $({p + rise}, {q - run})$.")

expect({"line": f"({p}, {q}), ({p + rise}, {q - run})", "equation": equation})
