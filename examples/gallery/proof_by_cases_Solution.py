import random

from sympy import Symbol, latex

from answertree.author import expect

k = Symbol("k")
a = random.choice([1, 3, 5, 7])
b = random.choice([-9, -7, -5, -3, 3, 5, 7, 9])
c = random.choice([-8, -6, -4, -2, 2, 4, 6, 8])

answers = []
for parity, n in ("even", 2 * k), ("odd", 2 * k + 1):
    value = (a * n**2 + b * n + c).expand()
    print(
        f"If $n$ is {parity}, put $n = {latex(n)}$ and expand: "
        f"$${latex(value)} = 2({latex(value / 2)}).$$"
    )
    answers += n, value / 2
print("In each case, that is twice an integer.")

expect("n is even", *answers)
