import random

from answertree.author import expect

low, high = sorted(random.sample([-4, -3, -2, -1, 1, 2, 3, 4], 2))
k = random.choice([-3, -2, 2, 3])
name = "sink" if high < 0 else "source" if low > 0 else "saddle"
why = {"sink": "Both are negative", "source": "Both are positive", "saddle": "Their signs differ"}

print(
    f"The eigenvalues add up to the trace, ${low + high}$, and multiply to the determinant, "
    f"${low * high}$."
)
print(f"So they are ${low}$ and ${high}$. {why[name]}, so the origin is a {name}.")
print(rf"Either row of $(A - ({high}) I) \mathbf v = 0$ gives $v_2 = {k + 1} v_1$.")
print(f"Any nonzero multiple of $(1, {k + 1})$ will do.")

expect({"values": f"{low}, {high}", "vector": [-2, -2 * (k + 1)], "kind": name})
