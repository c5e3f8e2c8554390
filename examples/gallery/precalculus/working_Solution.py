import random

from answertree.author import expect

root = random.choice([-9, -8, -7, -6, -5, -4, -3, -2, 2, 3, 4, 5, 6, 7, 8, 9])
a, b = random.randint(5, 9), random.randint(1, 9)
c = random.randint(2, 4)
steps = {
    "Multiply out the bracket": f"{a}x - {a * b} = {c}x {a * (root - b) - c * root:+}",
    f"Subtract ${c}x$ from both sides, and add ${a * b}$": f"{a - c}x = {(a - c) * root}",
    f"Divide by ${a - c}$": f"x = {root}",
}

for reason, line in steps.items():
    print(f"{reason}: $${line}.$$")

expect({"working": "\n".join(steps.values())})
