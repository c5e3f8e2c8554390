"""Exact fractions, and a picture drawn for each variant as inline SVG."""

import random
from fractions import Fraction

from answertree.author import ask_fraction, award, expect, hint, picture, require


def bag(name, left, black, white):
    colours = ["black"] * black + ["white"] * white
    balls = "".join(
        f'<circle cx="{left + 22 + 25 * (n % 4)}" cy="{82 - 25 * (n // 4)}" r="10" fill="{fill}"/>'
        for n, fill in enumerate(colours)
    )
    return f"""<path d="M{left} 10 v90 h120 v-90" fill="#9db4c9"/>{balls}
    <text x="{left + 60}" y="120" text-anchor="middle" fill="currentColor" stroke="none">
    Bag {name}</text>"""


black_a, white_a = random.randint(4, 7), random.randint(1, 3)
black_b, white_b = random.randint(1, 3), random.randint(4, 7)
faces = random.choice([2, 4, 5])

chance_a = Fraction(faces, 6)
black_given_a = Fraction(black_a, black_a + white_a)
black_given_b = Fraction(black_b, black_b + white_b)
black = chance_a * black_given_a + (1 - chance_a) * black_given_b
a_given_black = chance_a * black_given_a / black

expect(black, a_given_black)
expect(black, 1, score=0.4)

contents = (
    f"Bag A holds {black_a} black balls and {white_a} white. "
    f"Bag B holds {black_b} black and {white_b} white."
)
print(
    f"{contents} You roll a fair die. If it shows {faces} or less, you draw a ball from bag A, and "
    "otherwise from bag B."
)
picture(
    f"""<svg viewBox="0 0 280 128" width="280" stroke="currentColor">
    {bag("A", 5, black_a, white_a)}{bag("B", 155, black_b, white_b)}</svg>""",
    contents,
)

answer = ask_fraction("What is the probability that the ball is black? Give a fraction.")
require(0 <= answer <= 1, "A probability lies between $0$ and $1$.")
require(answer == black, "Weigh each bag's share of black balls by the chance of using that bag.")
award(0.4)

print("The ball is black. What is the probability that it came from bag A?")
hint(r"$P(A \mid \text{black}) = P(A \text{ and black}) / P(\text{black})$")
answer = ask_fraction()
if black_given_a != a_given_black:  # on a few variants, the usual slip gives the right number
    require(answer != black_given_a, "That is the chance of black given A, the other way round.")
require(answer == a_given_black, "Of all the ways to draw black, what share goes through bag A?")

print(f"Seeing a black ball raises the probability of bag A from {chance_a} to {a_given_black}.")
