"""A table to complete, and the F distribution."""

import random

from answertree.author import ask_all, blank, distribution

groups, size = random.randint(3, 5), random.randint(5, 9)
between, within = random.randint(21, 60), random.randint(8, 20)  # the mean squares
top, bottom = groups - 1, groups * (size - 1)


def row(source, df, mean_square):
    freedom = blank.number(df, label=f"degrees of freedom {source}")
    square = blank.number(mean_square, label=f"mean square {source}")
    return f"<tr><th>{source}</th><td>{freedom}</td><td>{square}</td></tr>"


ratio = blank.number(between / within, relative=0.01, label="F")
p_value = blank.number(
    distribution.fisher_f(top, bottom).sf(between / within),
    figures=2,
    relative=0.02,
    label="p-value",
)

ask_all(
    f"Each of {groups} fertilisers is tried on {size} plots. The sums of squares are "
    f"${top * between}$ between the groups and ${bottom * within}$ within. Complete the analysis."
    "<table><tr><th>Source</th><th>df</th><th>MS</th></tr>"
    f"{row('between', top, between)}{row('within', bottom, within)}</table>"
    f"Then $F = {ratio}$ and, to two significant figures, $p = {p_value}$."
)
