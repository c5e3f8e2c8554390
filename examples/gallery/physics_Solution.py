import math
import random

from answertree.author import expect

angle = math.radians(random.randint(25, 40))
friction = random.randint(10, 30) / 100
length = random.randint(15, 60) / 10
a = 9.81 * (math.sin(angle) - friction * math.cos(angle))
v = math.sqrt(2 * a * length)

print(r"The ramp pushes back with $N = mg \cos\theta$, so friction is $\mu mg \cos\theta$.")
print(r"Gravity pulls along the ramp with $mg \sin\theta$. Subtract, and divide by $m$:")
print(rf"$$a = g(\sin\theta - \mu \cos\theta) = {a:.2f} \text{{ m/s}}^2.$$")
print(rf"From rest, $v = \sqrt{{2aL}} = {v:.2f}$ m/s.")

expect(round(a, 2), round(v, 2))
