"""Working, line by line. The first line that does not follow is marked."""

import random

from answertree.author import ask_all, blank

root = random.choice([-9, -8, -7, -6, -5, -4, -3, -2, 2, 3, 4, 5, 6, 7, 8, 9])
a, b = random.randint(5, 9), random.randint(1, 9)
c = random.randint(2, 4)
equation = f"{a}(x - {b}) = {c}x {a * (root - b) - c * root:+}"

working = blank.steps(equation, f"x = {root}", label="working")

ask_all(
    f"Solve $${equation},$$ with one equation on each line, until you have $x$ alone. {working}"
)
