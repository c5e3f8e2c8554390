import random

from answertree.author import expect

a = random.randint(-2, 2)
left, right, value = random.choices(random.sample(range(-2, 5), 3), k=3)
sides = [f"continuous from the {s}" for s, y in (("left", left), ("right", right)) if y == value]

print(f"The graph nears ${left}$ from the left, and ${right}$ from the right.")
print("These agree, so that is the limit." if left == right else "These differ: there is no limit.")
print(f"The solid dot says that $f({a}) = {value}$. Compare that with each side's limit:")
print(f"$f$ is {' and '.join(sides) or 'continuous from neither side'}.")

limit = left if left == right else "dne"
expect({"left": left, "limit": limit, "facts": "; ".join(["defined", *sides])})
