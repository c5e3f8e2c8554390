"""A course's files sorted by assignment, and its assignments' grades joined by student."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from answertree.files import id_key, parse_json, read_problems
from answertree.teaching.grading.arrivals import Arrival
from answertree.teaching.grading.gradebook import tidied, whose_rejections
from answertree.teaching.grading.papers import rejection_for
from answertree.teaching.grading.people import Directory, Member
from answertree.teaching.grading.records import (
    Absence,
    Gradebook,
    Rejection,
    Student,
    clip,
    natural,
    some,
)
from answertree.teaching.grading.spool import Place, Spool
from answertree.teaching.source import Course
from answertree.teaching.systems import find_sender


class Sorter:
    """Reads each file once, and holds it in `spool` until its assignment's turn."""

    def __init__(self, course: Course, spool: Spool) -> None:
        self._spool = spool
        self._places: dict[str, list[tuple[str, float, Place]]] = {
            source.assignment.id: [] for source in course.sources
        }
        self._rejected: list[Rejection] = []

    def add(self, found: Arrival | Rejection) -> None:
        name = found if isinstance(found, Rejection) else self._assignment_of(found)
        if isinstance(name, Rejection):
            self._rejected.append(name)
        elif isinstance(found, Arrival):
            self._places[name].append((found.file, found.modified, self._spool.put(found.data)))

    def count(self, assignment: str) -> int:
        return len(self._places[assignment])

    def arrivals(self, assignment: str) -> Iterator[Arrival]:
        for file, modified, place in self._places[assignment]:
            yield Arrival(file, self._spool.get(place), modified)

    @property
    def unsorted(self) -> list[Rejection]:
        senders = (find_sender(file) for each in self._places.values() for file, *_ in each)
        return tidied(self._rejected, {sender.system for sender in senders if sender})

    def _assignment_of(self, arrival: Arrival) -> str | Rejection:
        try:
            name = read_problems(parse_json(arrival.data), trees=False).assignment
        except Exception as error:  # a fault of ours must not cost the others their grades
            return rejection_for(arrival.file, error)
        if name is None:
            reason = "It names no assignment. Grade it against the one that it is for."
            return Rejection(arrival.file, reason)
        if name not in self._places:
            reason = f'It belongs to the assignment "{clip(name)}", which is not in this course.'
            return Rejection(arrival.file, reason, assignment=name)
        return name


@dataclass(frozen=True, slots=True)
class Standing:
    """One student over the whole course."""

    id: str
    name: str
    member: Member | None
    work: tuple[tuple[Student, ...], ...]  # by assignment; two, if two people used this ID
    weights: tuple[float, ...]
    unusable: tuple[str, ...] = ()  # files of theirs that may be the work that is missing

    @property
    def totals(self) -> tuple[float | None, ...]:
        """None where nothing was handed in, and where the grade is not settled."""
        agreed = ({student.total for student in each} for each in self.work)
        return tuple(totals.pop() if len(totals) == 1 else None for totals in agreed)

    @property
    def unsettled(self) -> tuple[bool, ...]:
        pairs = zip(self.work, self.totals, strict=True)
        return tuple(bool(work) and total is None for work, total in pairs)

    @property
    def total(self) -> float | None:
        """What was not handed in adds nothing. What is not settled leaves no total."""
        pairs = zip(self.totals, self.weights, strict=True)
        weighted = sum(total * weight for total, weight in pairs if total)
        return None if any(self.unsettled) else round(weighted, 6)

    @property
    def students(self) -> list[Student]:
        return [student for each in self.work for student in each]

    @property
    def unsure(self) -> bool:
        return any(student.unsure for student in self.students)

    @property
    def flagged(self) -> bool:
        return bool(self.unusable) or any(student.flagged for student in self.students)

    @property
    def about_unusable(self) -> str:
        files = some(self.unusable, 3, 200)
        return files and f"Work is missing, and these files of theirs could not be graded: {files}."


@dataclass(frozen=True, slots=True)
class Term:
    course: Course
    books: tuple[Gradebook, ...]
    students: tuple[Standing, ...]
    rejected: tuple[Rejection, ...]  # those that belong to none of the assignments
    missing: tuple[Absence, ...] | None  # with no grade at all; None without a roster

    @property
    def warnings(self) -> list[str]:
        found = [f"{book.assignment.id}: {each}" for book in self.books for each in book.warnings]
        pairs = zip(self.books, self.course.members, strict=True)
        empty = [book.assignment.id for book, each in pairs if each.weight and not book.students]
        if empty and self.students:
            found.append(
                f"No one has a grade for {some(empty)}, so every total counts that work as 0. "
                "Give its files too, or give it weight = 0 in course.toml."
            )
        return found

    @property
    def out_of(self) -> float:
        pairs = zip(self.books, self.course.members, strict=True)
        return round(sum(book.out_of * each.weight for book, each in pairs), 6)


def join(
    course: Course,
    books: Sequence[Gradebook],
    rejected: Sequence[Rejection],
    roster: Sequence[Member] | None,
) -> Term:
    work: defaultdict[object, list[list[Student]]] = defaultdict(lambda: [[] for _ in books])
    for index, book in enumerate(books):
        for student in book.students:
            work[student.member or id_key(student.id)][index].append(student)
    weights = tuple(each.weight for each in course.members)
    unusable = _unusable(books, rejected, roster or ())
    standings = []
    for weeks in work.values():
        students = [student for week in weeks for student in week]
        spelling = max((student.id for student in students), key=len)  # with its leading zeros
        name = next((student.name for student in students if student.name), "")
        by_week = tuple(map(tuple, weeks))
        member = students[0].member
        files = tuple(unusable[member])
        standings.append(Standing(spelling, name, member, by_week, weights, files))
    absent = (Absence(each, tuple(unusable[each])) for each in roster or () if each not in work)
    return Term(
        course,
        tuple(books),
        tuple(sorted(standings, key=lambda each: natural(each.id))),
        tuple(sorted(rejected, key=lambda each: natural(each.file))),
        None if roster is None else tuple(absent),
    )


def _unusable(
    books: Sequence[Gradebook], unsorted: Sequence[Rejection], roster: Sequence[Member]
) -> defaultdict[Member | None, list[str]]:
    found: defaultdict[Member | None, list[str]] = defaultdict(list)
    for book in books:  # each assignment has its own name for a download
        named = whose_rejections(unsorted, book.assignment, Directory(roster, book.assignment))
        for absence in book.missing or ():
            known = found[absence.member]
            files = (*absence.unusable, *named.get(absence.member, ()))
            known += (file for file in files if file not in known)
    return found
