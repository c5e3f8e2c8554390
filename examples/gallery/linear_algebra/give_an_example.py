"""Many right answers: a function judges, and says what is amiss."""

import random

from answertree.author import ask_all, blank

trace, determinant = random.randint(3, 12), random.choice([-9, -8, -7, -6, -5, -4, -3, -2, -1])


def judge(A):
    if (A.trace(), A.det()) != (trace, determinant):
        return False, f"Yours has trace ${A.trace()}$ and determinant ${A.det()}$."
    return (0.5, "Nearly: now find one without a zero.") if 0 in A else True


example = [[1, 1], [trace - 1 - determinant, trace - 1]]
matrix = blank.matrix(judge, shape=(2, 2), example=example, label="matrix")

ask_all(
    rf"Give a $2 \times 2$ matrix with trace ${trace}$, determinant ${determinant}$, "
    f"and no entry that is zero. {matrix}"
)
