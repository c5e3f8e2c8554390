"""Sets of real numbers, which may be typed as intervals or as inequalities."""

import random

from sympy import Interval, oo

from answertree.author import ask_all, blank, hint

a, b = random.randint(-12, -1), random.randint(1, 12)
left, right = Interval(-oo, a), Interval.open(b, oo)

domain = blank.interval(f"x != {b}", label="domain")
solution = blank.interval(
    left | right,
    weight=2,
    label="solution",
    slips={left | Interval(b, oo): f"Is $f({b})$ defined?"},
)

print(rf"Let $$f(x) = \frac{{x + {-a}}}{{x - {b}}}.$$")
hint("Answer as in <code>(-inf, 1] U (2, 3)</code>, or <code>x <= 1 or 2 < x < 3</code>.")
ask_all(rf"Its domain is {domain}, and $f(x) \ge 0$ on {solution}.")
