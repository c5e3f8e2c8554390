import random

from answertree.author import expect

a, b, c, d, e = random.sample(range(1, 6), 5)
cycles, swaps = random.choice([(f"({b} {c} {a})({e} {d})", 3), (f"({b} {c} {d} {e} {a})", 4)])

print(rf"Column $i$ has its $1$ in row $\sigma(i)$. So ${b}$ goes to ${c}$, and so on: {cycles}.")
print(f"A cycle of $k$ numbers takes $k - 1$ swaps, which makes ${swaps}$ here.")
print(rf"Each swap changes the determinant's sign, so $\det P = {(-1) ** swaps}$.")

expect({"cycles": cycles, "determinant": (-1) ** swaps})
