import random

from answertree.author import expect

a, c = random.randint(2, 4), random.randint(-1, 1)
b, d = random.choice([-3, -2, 2, 3]), random.choice([-4, -3, 3, 4])
determinant = a * d - b * c

print("The columns are $Te_1$ and $Te_2$:")
print(rf"$$\begin{{bmatrix}} {a} & {b} \\ {c} & {d} \end{{bmatrix}}.$$")
print(f"Its determinant is ${determinant}$, so areas grow by a factor of ${abs(determinant)}$.")

expect({"area": abs(determinant), "matrix": [[a, b], [c, d]]})
