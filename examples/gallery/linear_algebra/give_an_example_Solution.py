import random

from answertree.author import expect

trace, determinant = random.randint(3, 12), random.choice([-9, -8, -7, -6, -5, -4, -3, -2, -1])
d = trace - 2
b = 2 * d - determinant

print(f"Choose the diagonal first: $2$ and ${d}$ add up to the trace.")
print(
    f"The other two entries must then multiply to ${2 * d} - ({determinant}) = {b}$. For example:"
)
print(rf"$$\begin{{bmatrix}} 2 & {b} \\ 1 & {d} \end{{bmatrix}}.$$")

expect({"matrix": [[2, b], [1, d]]})
expect({"matrix": [[trace, -determinant], [1, 0]]}, score=0.5)
