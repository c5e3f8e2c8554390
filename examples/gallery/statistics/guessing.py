"""The binomial distribution, as bars."""

import random

from answertree.author import ask_all, blank, distribution, plot

n, options = random.randint(8, 16), random.randint(3, 5)
k = random.randint(3, 5)
score = distribution.binomial(n, 1 / options)

figure = plot(
    plot.bars({count: score.pdf(count) for count in range(n + 1)}),
    labels=("right answers", ""),
    description=f"The probability of each score from 0 to {n}. It peaks early, and trails off.",
)
print(figure)

exactly = blank.number(score.pdf(k), figures=3, label="exactly")
at_least = blank.number(
    score.between(k, n),
    figures=3,
    label="at least",
    slips={score.sf(k): f"“At least {k}” includes {k} itself."},
)

ask_all(
    f"A student guesses at {n} questions, each with {options} options. To three significant "
    f"figures, the probability of exactly {k} right is {exactly}, "
    f"and of at least {k} is {at_least}."
)
