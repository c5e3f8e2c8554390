"""A notation of the author's own, read by a function."""

import random
import re

from answertree.author import ask_all, blank

a, b, c, d, e = random.sample(range(1, 6), 5)
cycles = random.choice([f"({a} {b} {c})({d} {e})", f"({a} {b} {c} {d} {e})"])


def read(text):
    """Return where each of 1 to 5 goes."""
    groups = [re.findall(r"\d", group) for group in re.findall(r"\((.*?)\)", text)]
    moves = {n: group[i - len(group) + 1] for group in groups for i, n in enumerate(group)}
    if not re.fullmatch(r"(\([1-5 ,]+\) *)+", text) or len(moves) < sum(map(len, groups)):
        raise ValueError("Write cycles such as (1 4)(2 5 3), with each of 1 to 5 at most once.")
    return [int(moves.get(n, n)) for n in "12345"]


rows = (" & ".join("01"[image == row] for image in read(cycles)) for row in range(1, 6))
matrix = r"\begin{bmatrix}" + r" \\ ".join(rows) + r"\end{bmatrix}"
answer = blank.custom(read, cycles, weight=3, label="cycles")
determinant = blank.number(-1 if ")(" in cycles else 1, label="determinant")

ask_all(
    rf"The matrix $$P = {matrix}$$ takes each $e_i$ to $e_{{\sigma(i)}}$. As disjoint cycles, "
    rf"$\sigma = {answer}$, and $\det P = {determinant}$."
)
