"""A data file of the student's own, and the t distribution."""

import random
from statistics import mean, stdev

from answertree.author import ask_all, blank, distribution, download

true_mean = random.choice([328.5, 330, 331.5])
volumes = [round(random.gauss(true_mean, 3), 1) for _ in range(random.randint(25, 40))]
n = len(volumes)
t = (mean(volumes) - 330) / (stdev(volumes) / n**0.5)
p = 2 * distribution.student_t(n - 1).sf(abs(t))

print(f"Cans should hold 330 ml. This file has the volumes of {n}, chosen at random.")
download("cans.csv", "ml\n" + "\n".join(map(str, volumes)))
statistic = blank.number(t, absolute=0.02, weight=2, label="t")
p_value = blank.number(p, figures=2, relative=0.02, weight=2, label="p-value")
decision = blank.choice("reject" if p < 0.05 else "keep", ["reject", "keep"], label="decision")

ask_all(
    rf"Test $\mu = 330$ against $\mu \ne 330$. To three decimal places, $t = {statistic}$. To two "
    f"significant figures, $p = {p_value}$. At the 5% level, we {decision} the null hypothesis."
)
