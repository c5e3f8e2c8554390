import random

from answertree.author import expect

low = random.choice([-8, -7, -5, -4, -2, -1, 1, 2])
high = low + random.choice([3, 6])
_, k = random.choice([(-1, 2), (2, -1), (1, -2), (-2, 1)])  # the eigenvectors' slopes
name = "sink" if high < 0 else "source" if low > 0 else "saddle"
why = {"sink": "Both are negative", "source": "Both are positive", "saddle": "Their signs differ"}

print(
    f"The eigenvalues add up to the trace, ${low + high}$, and multiply to the determinant, "
    f"${low * high}$."
)
print(f"So they are ${low}$ and ${high}$. {why[name]}, so the origin is a {name}.")
print(rf"Either row of $(A - ({high}) I) \mathbf v = 0$ gives $v_2 / v_1 = {k}$.")
print(f"Any nonzero multiple of $(1, {k})$ will do.")

expect({"values": f"{low}, {high}", "kind": name, "vector": [-2, -2 * k]})
