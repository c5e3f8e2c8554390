"""A histogram to read, and a percentage."""

import random

from answertree.author import ask_all, blank, plot

counts = [random.randint(low, low + 2) for low in (14, 10, 5, 3, 1)]
tail = random.choice(["left", "right"])
if tail == "left":
    counts.reverse()
waits = [10 * n + 5 for n, count in enumerate(counts) for _ in range(count)]

figure = plot(
    plot.histogram(waits, bins=range(0, 51, 10)),
    step=(10, 1),
    labels=("minutes", "patients"),
    description=f"Five bars, each 10 minutes wide, from 0 to 50. Their heights are {counts}.",
)
print(figure)

share = blank.number(sum(counts[:2]) / len(waits), absolute=0.005, weight=2, label="share")
skew = blank.choice(tail, ["left", "right"], label="skew")

ask_all(
    f"The histogram shows how long {len(waits)} patients waited. The share who waited under 20 "
    f"minutes is {share}. The distribution is skewed to the {skew}."
)
