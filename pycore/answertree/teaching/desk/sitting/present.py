"""The grades as they stand: the run, with the roster, the choices and the marks laid over it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from answertree.teaching.deliveries import books_of
from answertree.teaching.desk import Desk
from answertree.teaching.desk.sitting.given import Given, Stop, file_key, worded
from answertree.teaching.desk.sitting.ledger import Ledger
from answertree.teaching.desk.sitting.running import Latest, Run, outdated
from answertree.teaching.errors import UserError
from answertree.teaching.grading.records import Gradebook, Marked, Note, Rejection, Student, some
from answertree.teaching.grading.term import Term
from answertree.teaching.roster import Roster, read_roster

CONFIRMED = Note("You confirmed that it is this student's.")
_LEFT_OUT = "You left it out."


@dataclass(frozen=True)
class Sitting:
    desk: Desk
    given: Given
    run: Run
    roster: Roster | None
    roster_fault: str
    left_out: Sequence[Marked]
    ledger: Ledger
    grades: Gradebook | Term

    @property
    def books(self) -> Sequence[Gradebook]:
        return books_of(self.grades)

    @property
    def papers(self) -> list[Student]:
        return [student for book in self.books for student in book.students]

    def book(self, assignment: str) -> Gradebook:
        for book in self.books:
            if book.assignment.id == assignment:
                return book
        raise UserError(f'No assignment "{assignment}" has been graded.')

    @cached_property
    def stops(self) -> list[Stop]:
        stops = [*outdated(self.desk, self.run, self.given)]
        if self.roster_fault:
            stops.append(Stop("The roster cannot be read, so these grades are without it."))
        stops += self.ledger.stops(aside=self.run.siblings)
        return [replace(stop, text=worded(self.desk, stop.text)) for stop in stops]

    @property
    def warnings(self) -> list[str]:
        found = [*self.run.notes, *self.grades.warnings]
        for sibling in self.run.siblings:
            # The command, which knows of one assignment, would advise giving it that id.
            most = f'Most files belong to "{sibling}".'
            advised = f"{most} Choose it under “Assignment”."
            found = [advised if text.startswith(most) else text for text in found]
        if adrift := sorted({mark.student for mark in self.ledger.adrift}):
            found.append(
                "These marks were not used, as they were given for another file with the same ID: "
                f"{some(adrift)}."
            )
        return [worded(self.desk, text) for text in found]


@dataclass(slots=True)
class Memo:
    """Settling who is who takes a while in a large class, and a mark changes none of it."""

    roster_key: object = None
    roster: Roster | None = None
    books_key: object = None
    books: Sequence[Gradebook] = ()

    def forget(self) -> None:
        self.roster_key, self.roster, self.books_key, self.books = None, None, None, ()


def sitting(desk: Desk, given: Given) -> Sitting:
    run = desk.kept(Latest).run
    if run is None:
        raise UserError("Nothing has been graded yet.")
    (roster, fault), memo = class_list(desk, given), desk.kept(Memo)
    key = run, roster and memo.roster_key, [*given.left_out], [*given.confirmed]
    files = (work for marked, _ in run.scored.files for work in marked)
    left_out = [work for work in files if given.left_out and file_key(work) in given.left_out]
    if memo.books_key != key:
        memo.books, memo.books_key = _settled(run, roster, left_out, given.confirmed), key
    assignments = [source.assignment for source in run.scored.subject.sources]
    ledger = Ledger(given.marks, assignments, memo.books, left_out)
    grades = run.scored.grades(memo.books, roster, [*ledger.entries()])
    return Sitting(desk, given, run, roster, fault, left_out, ledger, grades)


def class_list(desk: Desk, given: Given) -> tuple[Roster | None, str]:
    """Return the roster, or why it cannot be read."""
    if not given.roster:
        return None, ""
    path, memo = desk.inbox / "roster" / given.roster, desk.kept(Memo)
    if not path.is_file():
        return None, f"The desk no longer has {given.roster}. Add it again."
    key = path, path.read_bytes(), given.id_column
    if memo.roster_key != key:
        try:
            memo.roster, memo.roster_key = read_roster(path, given.id_column or None), key
        except UserError as error:
            return None, worded(desk, error.message)
    return memo.roster, ""


def _settled(
    run: Run, roster: Roster | None, left_out: Sequence[Marked], confirmed: Sequence[str]
) -> list[Gradebook]:
    files = tuple(
        (
            [work for work in marked if work not in left_out],
            [*rejected, *(Rejection(work.file, _LEFT_OUT) for work in marked if work in left_out)],
        )
        for marked, rejected in run.scored.files
    )
    return [
        _with_senders(book, confirmed) for book in replace(run.scored, files=files).books(roster)
    ]


def can_confirm(book: Gradebook) -> list[Student]:
    """A doubt cannot be waved away while a second file has a claim to the same row."""
    claims = Counter(student.member for student in book.students)
    return [each for each in book.students if each.unsure and claims[each.member] == 1]


def _with_senders(book: Gradebook, confirmed: Sequence[str]) -> Gradebook:
    sure = [each for each in can_confirm(book) if file_key(each.work) in confirmed]
    students = (
        replace(each, unsure=False, notes=(*each.notes, CONFIRMED)) if each in sure else each
        for each in book.students
    )
    return replace(book, students=tuple(students))
