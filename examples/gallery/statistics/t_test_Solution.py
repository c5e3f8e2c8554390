import random
from decimal import Decimal
from statistics import mean, stdev

from answertree.author import distribution, expect

true_mean = random.choice([328.5, 330, 331.5])
volumes = [round(random.gauss(true_mean, 3), 1) for _ in range(random.randint(25, 40))]
n, m, s = len(volumes), mean(volumes), stdev(volumes)
t = (m - 330) / (s / n**0.5)
p = 2 * distribution.student_t(n - 1).sf(abs(t))
rounded = Decimal(f"{p:#.2g}")
decision = "reject" if p < 0.05 else "keep"

print(f"The sample has mean ${m:.3f}$ and standard deviation ${s:.3f}$, so")
print(rf"$$t = \frac{{{m:.3f} - 330}}{{{s:.3f} / \sqrt{{{n}}}}} = {t:.3f}.$$")
print(f"With {n - 1} degrees of freedom, both tails together hold $p = {rounded:f}$.")
print(f"That is {'' if p < 0.05 else 'not '}below $0.05$, so we {decision} the null hypothesis.")

expect({"t": f"{t:.3f}", "p": f"{rounded:f}", "decision": decision})
