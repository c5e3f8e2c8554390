import random

from answertree.author import expect

counts = [random.randint(low, low + 2) for low in (14, 10, 5, 3, 1)]
tail = random.choice(["left", "right"])
if tail == "left":
    counts.reverse()
share = sum(counts[:2]) / sum(counts)

print(
    f"The first two bars hold ${counts[0]} + {counts[1]}$ of {sum(counts)} patients, "
    f"or {share:.1%}."
)
print(f"Skew is named for the side of the long tail, which is on the {tail}.")

expect({"share": f"{share:.1%}", "skew": tail})
