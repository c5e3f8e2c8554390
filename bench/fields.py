"""Times reading a matrix and comparing expressions, each against sympy doing the same job.

Run with `python bench/fields.py`.
"""

import platform
import random
import statistics
import time
from collections.abc import Callable, Iterable
from typing import Any

import sympy
from sympy.core.cache import clear_cache

from answertree.author import equivalent
from answertree.author.sampling import same_function
from answertree.fields import Field, Kind, preview

ROUNDS = 5
MATRIX = Field(Kind.MATRIX)
COMPARISONS = [
    ("(x+2)**3", "x**3 + 6*x**2 + 12*x + 8"),
    ("1/(x-1) - 1/(x+1)", "2/(x**2-1)"),
    ("sin(3*x)", "3*sin(x) - 4*sin(x)**3"),
    ("sin(x+y)", "sin(x)*cos(y) + cos(x)*sin(y)"),
    ("exp(x)*(sin(x) + cos(x))", "exp(x)*(sin(x) - cos(x))"),
    ("x/sqrt(x**2+1)", "1/sqrt(x**2+1)"),
]


def fresh_matrices(chance: random.Random, count: int = 100) -> list[str]:
    """Return 3 × 3 matrices whose entries are all new, so that no cache helps."""

    def entry() -> str:
        shape = chance.choice(["{0}", "-{0}/{1}", "sqrt({0})/{1}"])
        return shape.format(chance.randint(2, 99_999), chance.randint(2, 99_999))

    return ["; ".join(" ".join(entry() for _ in range(3)) for _ in range(3)) for _ in range(count)]


def preview_by_sympy(typed: str) -> str:
    return str(sympy.latex(sympy.Matrix([row.split() for row in typed.split(";")])))


def milliseconds_each(work: Callable[[Any], object], items: Iterable[Any]) -> float:
    listed = list(items)
    clear_cache()
    same_function.cache_clear()
    start = time.process_time()
    for item in listed:
        work(item)
    return (time.process_time() - start) * 1000 / len(listed)


def row(
    name: str, ours: Callable[[Any], object], theirs: Callable[[Any], object], batches: list[Any]
) -> str:
    rounds = [(milliseconds_each(ours, b), milliseconds_each(theirs, b)) for b in batches]
    mine, baseline = map(statistics.median, zip(*rounds, strict=True))
    return f"| {name} | {mine:.2f} | {baseline:.2f} | {mine / baseline:.2f} |"


def main() -> None:
    chance = random.Random(0)
    pairs = [(sympy.sympify(a), sympy.sympify(b)) for a, b in COMPARISONS]
    print(
        f"CPython {platform.python_version()}, {platform.machine()}; CPU time, median of {ROUNDS}"
    )
    print("\n| job | ours, ms | sympy, ms | ratio |\n| --- | --- | --- | --- |")
    print(
        row(
            "read and preview a 3 × 3 matrix, against `latex(Matrix(...))`",
            lambda typed: preview(MATRIX, typed),
            preview_by_sympy,
            [fresh_matrices(chance) for _ in range(ROUNDS)],
        )
    )
    print(
        row(
            "`equivalent`, against `simplify(a - b) == 0`",
            lambda pair: equivalent(*pair),
            lambda pair: sympy.simplify(pair[0] - pair[1]) == 0,
            [pairs] * ROUNDS,
        )
    )


if __name__ == "__main__":
    main()
