"""How the class did, in figures."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median

from answertree.files import Problem
from answertree.teaching.grading.records import Gradebook, Miss

BANDS = 10
_COMMONEST = 4


@dataclass(frozen=True, slots=True)
class PartSummary:
    number: int
    students: int  # who lost their marks here
    commonest: tuple[tuple[Miss, int], ...]


@dataclass(frozen=True, slots=True)
class ProblemSummary:
    problem: Problem
    mean: float  # 0 to 1
    full: int
    partial: int
    zero: int
    parts: tuple[PartSummary, ...]


@dataclass(frozen=True, slots=True)
class Summary:
    mean: float
    median: float
    bands: tuple[int, ...]  # how many scored in each tenth; the last includes full marks
    problems: tuple[ProblemSummary, ...]


def summarise(book: Gradebook) -> Summary:
    totals = [student.total for student in book.students]
    shares = (round(total / book.out_of * BANDS, 6) if book.out_of else 0 for total in totals)
    bands = Counter(min(BANDS - 1, int(share)) for share in shares)
    problems = tuple(
        _problem(
            problem,
            [student.work.scores[index] for student in book.students],
            [student.work.misses[index] for student in book.students],
        )
        for index, problem in enumerate(book.assignment.problems)
    )
    heights = tuple(bands[band] for band in range(BANDS))
    return Summary(fmean(totals or [0]), median(totals or [0]), heights, problems)


def _problem(
    problem: Problem, scores: Sequence[float], misses: Sequence[Miss | None]
) -> ProblemSummary:
    counts = Counter(filter(None, misses))
    parts = []
    for number in sorted({miss.part for miss in counts}):
        here = [(miss, count) for miss, count in counts.items() if miss.part == number]
        here.sort(key=lambda entry: (-entry[1], entry[0].kind))
        parts.append(PartSummary(number, sum(n for _, n in here), tuple(here[:_COMMONEST])))
    full, zero = scores.count(1), scores.count(0)
    partial = len(scores) - full - zero
    return ProblemSummary(problem, fmean(scores or [0]), full, partial, zero, tuple(parts))
