"""What grading finds out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from answertree.files import Assignment
from answertree.teaching.grading.people import Member


@dataclass(frozen=True, slots=True)
class Note:
    text: str
    flag: bool = False  # the teacher should look before trusting the grade
    routine: bool = False  # so many may have it that a summary only counts them


@dataclass(frozen=True, slots=True)
class Claim:
    """Whose a file says that it is."""

    student: str  # "" if it names no one
    seeds: tuple[int, ...]  # the commonest first
    has_id: bool  # an older file has only its seed, which is then the ID


@dataclass(frozen=True, slots=True)
class Marked:
    """A file with the scripts' scores. Kept for the whole class, so it holds no answers."""

    number: int  # in order of arrival
    file: str
    modified: float
    claim: Claim
    scores: tuple[float | None, ...]  # None for a problem that is marked by hand
    digests: tuple[str, ...]  # of each problem's seed and answers
    notes: tuple[Note, ...]

    def total(self, assignment: Assignment) -> float:
        """What the scripts gave. It serves to compare files, and is never a grade."""
        return round(sum(filter(None, points_for(self.scores, assignment))), 6)


@dataclass(frozen=True, slots=True)
class HandMark:
    """What the teacher said of one student's problem."""

    score: float | None = None  # None leaves the script's
    comment: str = ""
    stale: bool = False  # the answer has changed since


@dataclass(frozen=True, slots=True)
class Student:
    id: str
    name: str
    member: Member | None
    work: Marked  # the one file that counts
    notes: tuple[Note, ...]
    by_hand: tuple[HandMark, ...]  # for each problem
    assignment: Assignment
    unsure: bool = False  # someone else may have sent the file, so no course system gets the grade

    @property
    def scores(self) -> tuple[float | None, ...]:
        """None for a problem that awaits marking."""
        pairs = zip(self.by_hand, self.work.scores, strict=True)
        return tuple(score if mark.score is None else mark.score for mark, score in pairs)

    def needs_marking(self, problem: int) -> bool:
        return self.scores[problem] is None or self.by_hand[problem].stale

    @property
    def points(self) -> tuple[float | None, ...]:
        return points_for(self.scores, self.assignment)

    @property
    def total(self) -> float | None:
        """None until every problem is marked."""
        return None if None in self.scores else round(sum(filter(None, self.points)), 6)

    @property
    def flagged(self) -> bool:
        return any(note.flag for note in self.notes)


@dataclass(frozen=True, slots=True)
class Rejection:
    file: str
    reason: str
    clutter: bool = False  # left by an operating system, and of interest to no one
    assignment: str = ""  # the other assignment that it belongs to


@dataclass(frozen=True, slots=True)
class Absence:
    member: Member
    unusable: tuple[str, ...] = ()  # files of theirs that could not be graded


@dataclass(frozen=True, slots=True)
class Gradebook:
    assignment: Assignment
    students: tuple[Student, ...]
    rejected: tuple[Rejection, ...]
    missing: tuple[Absence, ...] | None  # None without a roster
    warnings: tuple[str, ...]  # about the class as a whole

    @property
    def out_of(self) -> float:
        return round(sum(problem.points for problem in self.assignment.problems), 6)


def points_for(scores: Sequence[float | None], assignment: Assignment) -> tuple[float | None, ...]:
    pairs = zip(scores, assignment.problems, strict=True)
    return tuple(None if score is None else score * problem.points for score, problem in pairs)


def clip(text: str, length: int = 100) -> str:
    """Make a student's text fit in one line of a table, where it can move no cursor."""
    text = text if len(text) <= length else text[: length - 1] + "…"
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def figure(value: float | None, out_of: float | None = None) -> str:
    """Round for the eye, but never up to `out_of` or down to nothing.

    >>> figure(7.0), figure(2 / 3), figure(0.9984, 1), figure(None)
    ('7', '0.67', '0.998', '–')
    """
    if value is None:
        return "–"
    places = next((n for n in (2, 3, 4, 5) if round(value, n) not in (0, out_of)), 6)
    return f"{value:.{places}f}".rstrip("0").rstrip(".")


def natural(text: str) -> list[tuple[int, str]]:
    """Sort "s9" before "s10"."""
    pieces = re.split(r"([0-9]+)", text.casefold())
    numbers = [piece.lstrip("0") if at % 2 else piece for at, piece in enumerate(pieces)]
    return [(len(piece) if at % 2 else 0, piece) for at, piece in enumerate(numbers)]


def some(names: Sequence[str], most: int = 8, length: int = 40) -> str:
    """
    >>> some(["a", "b", "c"], 2)
    'a, b and 1 more'
    """
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(clip(name, length) for name in names[:most]) + rest
