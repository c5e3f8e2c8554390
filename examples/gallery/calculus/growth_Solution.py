import random

from answertree.author import expect

root, power = random.randint(3, 9), random.randint(3, 20)
base = random.randint(2, 9)
sequences = [r"\ln n", rf"\sqrt[{root}]{{n}}", f"n^{{{power}}}", f"{base}^n", "n!", "n^n"]
del sequences[random.randrange(6)]

print("By l'Hôpital's rule, any power outgrows a logarithm, and any exponential outgrows a power.")
print("From one term to the next, an exponential gains a fixed factor, but $n!$ gains ever more.")
print("And each of the $n$ factors of $n!$ is at most $n$. So")
print("$$" + r" \ll ".join(sequences) + ".$$")

expect({"order": "; ".join(f"${tex}$" for tex in sequences)})
