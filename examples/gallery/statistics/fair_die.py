"""The chi-squared distribution, with a conclusion that follows the student's own numbers."""

import random

from answertree.author import ask_all, blank, distribution, mark

each = random.choice([10, 15, 20])
rolls = random.choices(range(1, 7), [1, 1, 1, 1, 1, random.choice([1, 2.5])], k=6 * each)
counts = [rolls.count(face) for face in range(1, 7)]
chi2 = sum((count - each) ** 2 / each for count in counts)
cutoff = distribution.chi_squared(5).inv_cdf(0.95)

statistic = blank.number(chi2, absolute=0.01, weight=4, label="statistic")
critical = blank.number(cutoff, absolute=0.01, label="critical value")
verdict = blank.choice("do" if chi2 > cutoff else "do not", ["do", "do not"], label="conclusion")

found, bound, chosen = ask_all(
    f"In {6 * each} rolls of a die, the six faces came up {', '.join(map(str, counts))} times. "
    rf"To two decimal places, $\chi^2 = {statistic}$, and the critical value at 5% is {critical}. "
    f"So we {verdict} have evidence that the die is unfair."
)
if None not in (found, bound):
    mark(verdict, (chosen == "do") == (found.real > bound.real))
