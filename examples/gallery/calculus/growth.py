"""Items to put in order."""

import random

from answertree.author import ask_all, blank

root, power = random.randint(3, 9), random.randint(3, 20)
base = random.randint(2, 9)
sequences = [r"\ln n", rf"\sqrt[{root}]{{n}}", f"n^{{{power}}}", f"{base}^n", "n!", "n^n"]
del sequences[random.randrange(6)]

ranking = blank.order([f"${tex}$" for tex in sequences], label="slowest first")

ask_all(rf"Order these by how fast they grow as $n \to \infty$, with the slowest first. {ranking}")
