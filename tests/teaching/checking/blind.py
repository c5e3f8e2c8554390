"""The baseline for the search: every plain answer in turn, with no clues."""

from itertools import product

from answertree.fields import Kind
from answertree.problem import Status, run

NUMBERS = sorted(range(-9, 10), key=abs)
VECTORS = sorted(product(range(-10, 11), repeat=2), key=lambda v: max(map(abs, v)))


def blind_runs(script, seed, most):
    """Count the runs to the end. It keeps an accepted answer, and its ranges hold the answers."""
    answers, runs = [], 1
    result = run(script, seed, answers)
    while result.status is Status.WAITING:
        matrix = result.prompts[-1].field.kind is Kind.MATRIX
        for value in map(list, VECTORS) if matrix else NUMBERS:
            runs += 1
            result = run(script, seed, [*answers, str(value)])
            if runs == most:
                return runs
            if result.status is not Status.WRONG:
                answers.append(str(value))
                break
    assert result.status is Status.CORRECT
    return runs
