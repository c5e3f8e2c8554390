"""The normal distribution and its inverse, with tolerances that allow for a printed table."""

import math
import random

from answertree.author import ask_all, blank, distribution, plot

mean, sd = random.randrange(480, 521, 5), random.randint(6, 12)
limit, percent = mean + random.randint(4, 12), random.choice([5, 10, 20])
mass = distribution.normal(mean, sd)

figure = plot(
    plot.region(mass.pdf, over=(limit, math.inf)),
    mass.pdf,
    x=(mean - 4 * sd, mean + 4 * sd),
    labels=("grams", ""),
    description=f"A bell curve about {mean}, shaded to the right of {limit}.",
)
print(figure)

heavy = blank.number(
    mass.sf(limit),
    absolute=0.003,
    label="probability",
    slips={mass.cdf(limit): "That is the area to the left."},
)
cutoff = blank.number(mass.inv_cdf(percent / 100), absolute=0.2, label="mass")

ask_all(
    f"The mass of a loaf is normal, with mean ${mean}$ g and standard deviation ${sd}$ g. "
    f"The probability that one is over ${limit}$ g is {heavy}. The lightest {percent}% are under "
    f"{cutoff} g. Give three decimal places for the first, and one for the second."
)
