import random
from fractions import Fraction

from answertree.author import expect

black_a, white_a = random.randint(4, 7), random.randint(1, 3)
black_b, white_b = random.randint(1, 3), random.randint(4, 7)
faces = random.choice([2, 4, 5])
via_a = Fraction(faces * black_a, 6 * (black_a + white_a))
via_b = Fraction((6 - faces) * black_b, 6 * (black_b + white_b))
black = via_a + via_b

print(
    "Bag A and then black has probability "
    rf"$\frac{faces}6 \cdot \frac{black_a}{{{black_a + white_a}}} = {via_a}$."
)
print(f"Likewise, bag B and then black has ${via_b}$. Together they make ${black}$.")
print(rf"Given black, bag A has its share of that: ${via_a} \div {black} = {via_a / black}$.")

expect(black, via_a / black)
