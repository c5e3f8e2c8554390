"""One grading of an assignment or a course, from what the teacher gave to the grades."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path

from answertree.teaching.errors import UserError
from answertree.teaching.grading import hand_marks
from answertree.teaching.grading.arrivals import Arrival, arrivals, estimate
from answertree.teaching.grading.classroom import Classroom
from answertree.teaching.grading.gradebook import settle
from answertree.teaching.grading.records import Gradebook, Marked, Rejection
from answertree.teaching.grading.spool import Details, Spool
from answertree.teaching.grading.term import Sorter, Term, join
from answertree.teaching.jobs import Rounds
from answertree.teaching.overwriting import files_of, refuse_to_overwrite
from answertree.teaching.placing import Placement
from answertree.teaching.roster import GradeColumn, Roster, find_course_columns, find_grade_column
from answertree.teaching.site.output import RECORD
from answertree.teaching.source import Course, Source
from answertree.teaching.source.roles import grading_script_beside


@dataclass(frozen=True, slots=True)
class Destinations:
    grades: Path | None = None
    older_csv: Path | None = None
    filled: Path | None = None
    marking_sheet: Path | None = None
    report: Path | None = None
    feedback: Path | None = None

    @property
    def paths(self) -> list[Path]:
        return [*filter(None, (getattr(self, each.name) for each in fields(self)))]


@dataclass(frozen=True, slots=True)
class Order:
    """What the teacher asks for."""

    subject: Source | Course
    submissions: Sequence[Path]
    to: Destinations = field(default_factory=Destinations)
    roster: Roster | None = None
    grade_column: str | None = None
    marks: Sequence[Path] = ()

    @property
    def inputs(self) -> list[Path]:
        roster = [self.roster.path] if self.roster else []
        return [*files_of(self.subject), *self.submissions, *self.marks, *roster]


@dataclass(frozen=True, slots=True)
class Scored:
    """What the scripts made of the files. Another roster or another mark needs no new run."""

    subject: Source | Course
    files: tuple[tuple[Sequence[Marked], Sequence[Rejection]], ...]  # by assignment
    unsorted: Sequence[Rejection] = ()  # those that belong to none of a course's

    def books(self, roster: Roster | None) -> list[Gradebook]:
        members = roster.members if roster else None
        pairs = zip(self.subject.sources, self.files, strict=True)
        return [settle(source.assignment, *files, members) for source, files in pairs]

    def grades(
        self, books: Sequence[Gradebook], roster: Roster | None, marks: Sequence[hand_marks.Entry]
    ) -> Gradebook | Term:
        books = [hand_marks.with_marks(book, marks) for book in books]
        if isinstance(self.subject, Source):
            return books[0]
        return join(self.subject, books, self.unsorted, roster.members if roster else None)


class Grader:
    """Making one raises `UserError` for all that can be seen to be wrong before any marking."""

    def __init__(self, order: Order, spool: Spool) -> None:
        self.order = order
        self._spool = spool
        self.details = [Details(spool) for _ in order.subject.sources]
        assignments = [source.assignment for source in order.subject.sources]
        self._marks = hand_marks.read_marks(order.marks, assignments)
        self.columns = (
            grade_columns(order.subject, order.roster, order.grade_column)
            if order.roster and order.to.filled
            else []
        )
        self.warnings = [*hand_marks.about_other_assignments(self._marks, assignments)]
        self.warnings += _about_publishing(order.to)
        if isinstance(order.subject, Source):
            self.warnings += _about_lone_script(order.subject)
        refuse_to_overwrite(order.to.paths, order.inputs)
        self.files = estimate(order.submissions)
        if not self.files:
            raise UserError(f"There are no files in {', '.join(map(str, order.submissions))}.")

    def grade(
        self, place: Callable[[Source], Placement], on_file: Callable[[], None]
    ) -> Rounds[Gradebook | Term]:
        scored, roster = (yield from self.score(place, on_file)), self.order.roster
        return scored.grades(scored.books(roster), roster, self._marks)

    def score(
        self, place: Callable[[Source], Placement], on_file: Callable[[], None]
    ) -> Rounds[Scored]:
        subject, found = self.order.subject, arrivals(self.order.submissions)
        if isinstance(subject, Source):
            only = yield from self._assignment(0, found, self.files, place, on_file)
            return Scored(subject, (only,))
        sorter = Sorter(subject, self._spool)
        for arrival in found:
            sorter.add(arrival)
        files = []
        for index, source in enumerate(subject.sources):
            name = source.assignment.id
            own = sorter.arrivals(name)
            files.append(
                (yield from self._assignment(index, own, sorter.count(name), place, on_file))
            )
        return Scored(subject, tuple(files), sorter.unsorted)

    def _assignment(
        self,
        index: int,
        found: Iterator[Arrival | Rejection],
        files: int,
        place: Callable[[Source], Placement],
        on_file: Callable[[], None],
    ) -> Rounds[tuple[list[Marked], list[Rejection]]]:
        source, to = self.order.subject.sources[index], self.order.to
        has_pages = bool(to.report or to.feedback)
        keepers = [self.details[index].keep] if has_pages or to.marking_sheet else []
        classroom = Classroom(source, keepers, on_file, feedback=has_pages)
        if files:
            yield from classroom.grade(found, place(source), files=files)
        return classroom.marked, classroom.rejected


def grade_columns(
    subject: Source | Course, roster: Roster, wanted: str | None
) -> list[GradeColumn]:
    if isinstance(subject, Source):
        return [find_grade_column(roster, subject.assignment, wanted)]
    return find_course_columns(roster, [source.assignment for source in subject.sources], wanted)


def _about_publishing(to: Destinations) -> Iterator[str]:
    for path in to.paths:
        folders = (path.resolve(), *path.resolve().parents)
        if any(os.path.isfile(folder / RECORD) for folder in folders):  # noqa: PTH113 (never raises)
            yield f"{path} is in a built site. Move it before you upload, or anyone can read it."


def _about_lone_script(source: Source) -> Iterator[str]:
    for script in () if source.scripts else source.paths.values():
        if grading := grading_script_beside(script):
            yield (
                f"{script.name} was graded alone, and {grading.name} was not used, so wrong "
                "answers may have earned full marks. To use it, name their folder."
            )
