import math
import random

from answertree.author import expect

n, options = random.randint(8, 16), random.randint(3, 5)
k = random.randint(3, 5)
chances = [math.comb(n, i) * (options - 1) ** (n - i) / options**n for i in range(k + 1)]
exactly, at_least = f"{chances[k]:#.3g}", f"{1 - sum(chances[:k]):#.3g}"

print(f"The number right, $X$, is binomial with $n = {n}$ and $p = 1/{options}$.")
print(rf"$$P(X = {k}) = \binom{{{n}}}{{{k}}} p^{k} (1 - p)^{{{n - k}}} = {exactly}$$")
print("The same formula gives each smaller score. Take those from $1$:")
print(rf"$$P(X \ge {k}) = {at_least}.$$")

expect({"exactly": exactly, "at least": at_least})
