"""What grading finds out."""

from dataclasses import dataclass

from answertree.files import Assignment
from answertree.teaching.grading.people import Member


@dataclass(frozen=True, slots=True)
class Note:
    text: str
    flag: bool = False  # the teacher should look before trusting the grade


@dataclass(frozen=True, slots=True)
class Claim:
    """Whose a file says that it is."""

    student: str  # "" if it names no one
    seeds: tuple[int, ...]  # the commonest first
    has_id: bool  # an older file has only its seed, which is then the ID


@dataclass(frozen=True, slots=True)
class Miss:
    """One way to lose marks, the same on every variant."""

    part: int  # from 1; 0 if the problem stopped before its first question
    kind: str  # one student's reason with its numbers taken out


@dataclass(frozen=True, slots=True)
class Marked:
    """A file with its scores. Kept for the whole class, so it holds no answers."""

    number: int  # in order of arrival
    file: str
    modified: float
    claim: Claim
    scores: tuple[float, ...]
    misses: tuple[Miss | None, ...]
    notes: tuple[Note, ...]

    def total(self, assignment: Assignment) -> float:
        pairs = zip(self.scores, assignment.problems, strict=True)
        return round(sum(score * problem.points for score, problem in pairs), 6)


@dataclass(frozen=True, slots=True)
class Student:
    id: str
    name: str
    member: Member | None
    work: Marked  # the one file that counts
    total: float
    notes: tuple[Note, ...]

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


def clip(text: str, length: int = 100) -> str:
    """Make a student's text fit in one line of a table, where it can move no cursor."""
    text = text if len(text) <= length else text[: length - 1] + "…"
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def figure(value: float) -> str:
    """
    >>> figure(7.0), figure(2 / 3), figure(100)
    ('7', '0.67', '100')
    """
    return f"{value:.2f}".rstrip("0").rstrip(".")
