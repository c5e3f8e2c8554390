"""How the class did, and where its marks went. What awaits marking is in none of the figures."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import fmean, median

from answertree.files import Problem
from answertree.teaching.grading.records import Gradebook, HandMark, Marked
from answertree.teaching.grading.results import Ending, Loss, Outcome, Part

BANDS = 10
_COMMONEST = 4


@dataclass(slots=True)
class Reason:
    """One way to lose marks in one place."""

    example: Loss  # as it was put to one of those students
    error: str
    students: int = 0
    answers: Counter[str] = field(default_factory=Counter)

    @property
    def commonest_answers(self) -> list[tuple[str, int]]:
        return self.answers.most_common(_COMMONEST)


@dataclass(slots=True)
class Place:
    """A part of a problem, or one blank in it."""

    problem: int  # from 1, as are the next two; 0 for the whole
    part: int
    blank: int
    asked: Part | None = None  # as one student saw it
    lost: float = 0.0  # points, for each student whose problem is marked
    students: set[int] = field(default_factory=set)
    reasons: dict[str, Reason] = field(default_factory=dict)

    @property
    def commonest(self) -> list[Reason]:
        return sorted(self.reasons.values(), key=lambda each: -each.students)[:_COMMONEST]

    @property
    def others(self) -> int:
        counts = sorted((each.students for each in self.reasons.values()), reverse=True)
        return sum(counts[_COMMONEST:])


@dataclass(frozen=True, slots=True)
class ProblemSummary:
    problem: Problem
    mean: float | None  # 0 to 1
    full: int
    partial: int
    zero: int
    waiting: int
    places: tuple[Place, ...]


@dataclass(frozen=True, slots=True)
class Spread:
    mean: float | None
    median: float | None
    bands: tuple[int, ...]  # how many scored in each tenth; the last includes full marks
    waiting: int


@dataclass(frozen=True, slots=True)
class Summary:
    totals: Spread
    problems: tuple[ProblemSummary, ...]

    @property
    def costliest(self) -> list[Place]:
        """Where the class lost most for a reason that teaching can mend."""
        places = (place for each in self.problems for place in each.places)
        taught = (place for place in places if place.part or Ending.BY_HAND in _kinds(place))
        return sorted(taught, key=lambda place: -place.lost)


def spread(totals: Sequence[float | None], out_of: float) -> Spread:
    known = [total for total in totals if total is not None]
    shares = (round(total / out_of * BANDS, 6) if out_of else 0 for total in known)
    bands = Counter(min(BANDS - 1, int(share)) for share in shares)
    heights = tuple(bands[band] for band in range(BANDS))
    mean, middle = (fmean(known), median(known)) if known else (None, None)
    return Spread(mean, middle, heights, len(totals) - len(known))


def summarise(book: Gradebook, outcomes_of: Callable[[Marked], Sequence[Outcome]]) -> Summary:
    places: list[dict[tuple[int, int], Place]] = [{} for _ in book.assignment.problems]
    for number, student in enumerate(book.students):
        for index, outcome in enumerate(outcomes_of(student.work)):
            for loss in _losses(outcome, student.scores[index], student.by_hand[index]):
                key = loss.part, loss.blank
                _count(places[index].setdefault(key, Place(index + 1, *key)), number, loss, outcome)
    problems = tuple(
        _problem(problem, [student.scores[index] for student in book.students], places[index])
        for index, problem in enumerate(book.assignment.problems)
    )
    return Summary(spread([student.total for student in book.students], book.out_of), problems)


def _losses(outcome: Outcome, score: float | None, by_hand: HandMark) -> Sequence[Loss]:
    if score is None or score == 1:
        return ()
    if by_hand.score is not None:
        return [Loss(1 - score, 0, 0, f"{Ending.BY_HAND}:{by_hand.comment}")]
    return outcome.losses or [Loss(1 - score, 0, 0, outcome.verdict)]


def _count(place: Place, student: int, loss: Loss, outcome: Outcome) -> None:
    if place.asked is None and 0 < loss.part <= len(outcome.parts):
        place.asked = outcome.parts[loss.part - 1]
    place.lost += loss.amount
    place.students.add(student)
    reason = place.reasons.setdefault(loss.kind, Reason(loss, outcome.error))
    reason.students += 1
    if loss.answer:
        reason.answers[loss.answer] += 1


def _problem(
    problem: Problem, scores: Sequence[float | None], places: dict[tuple[int, int], Place]
) -> ProblemSummary:
    known = [score for score in scores if score is not None]
    for place in places.values():
        place.lost *= problem.points / len(known)
    full, zero = known.count(1), known.count(0)
    counts = full, len(known) - full - zero, zero, len(scores) - len(known)
    in_order = tuple(places[key] for key in sorted(places))
    return ProblemSummary(problem, fmean(known) if known else None, *counts, in_order)


def _kinds(place: Place) -> set[str]:
    return {kind.partition(":")[0] for kind in place.reasons}
