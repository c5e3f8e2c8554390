"""Writes what a grading was asked for. A file that cannot be written costs none of the others."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from answertree.teaching.errors import UserError
from answertree.teaching.grader import Grader
from answertree.teaching.grading import exports
from answertree.teaching.grading.records import Gradebook, some
from answertree.teaching.grading.term import Term
from answertree.teaching.jobs import Rounds
from answertree.teaching.roster import Filling, Grade, GradeColumn, Roster, fill
from answertree.teaching.roster.filling import Filled
from answertree.teaching.sheets.tables import new_sheet
from answertree.teaching.site.kit import Kit
from answertree.teaching.wording import counted
from answertree.teaching.writing import write


@dataclass(slots=True)
class Delivery:
    """What to tell the teacher."""

    done: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    @contextmanager
    def trying(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.failures.append(error.message)

    def write(self, path: Path, data: bytes, about: str = "") -> None:
        write(path, data)
        self.done.append(f"Wrote {path}: {about}" if about else f"Wrote {path}")


def write_sheets(grader: Grader, grades: Gradebook | Term, delivery: Delivery) -> None:
    to, books = grader.order.to, books_of(grades)
    with delivery.trying():
        if to.grades:
            delivery.write(to.grades, grade_sheet(to.grades, grades))
    with delivery.trying():
        if to.older_csv:
            delivery.write(to.older_csv, exports.older_csv(books[0]))
    with delivery.trying():
        if to.filled and (roster := grader.order.roster):
            filled = filled_sheet(to.filled, grades, roster, grader.columns)
            delivery.write(to.filled, filled.data, "; ".join(filled.summary))
            delivery.warnings += filled.warnings
            delivery.done += filter(None, [roster.sheet.advice])
    with delivery.trying():
        if to.marking_sheet:
            weeks = [*zip(books, grader.details, strict=True)]
            listed = [*exports.marking_rows(weeks, course=isinstance(grades, Term))]
            about = f"{counted(len(listed) - 1, 'answer')} to mark"
            delivery.write(to.marking_sheet, new_sheet(to.marking_sheet, listed), about)


def write_pages(
    grader: Grader,
    grades: Gradebook | Term,
    delivery: Delivery,
    kit: Kit,
    on_page: Callable[[], None],
    *,
    mathml: bool,
) -> Rounds[None]:
    from answertree.teaching.reports import feedback, markup, report  # slow to import

    renderer = markup.Renderer(kit, mathml=mathml)
    to, sources = grader.order.to, grader.order.subject.sources
    with delivery.trying():
        if to.report:
            page = yield from report.render(sources, grades, grader.details, renderer)
            delivery.write(to.report, page)
    with delivery.trying():
        if to.feedback:
            written, removed = yield from feedback.write(
                to.feedback, sources, grades, grader.details, renderer, on_page
            )
            older = f", and removed {removed:,} of an earlier grading" if removed else ""
            delivery.done.append(f"Wrote {counted(written, 'page')} in {to.feedback}{older}")


def grade_sheet(name: Path, grades: Gradebook | Term) -> bytes:
    rows = exports.term_rows(grades) if isinstance(grades, Term) else exports.grade_rows(grades)
    return new_sheet(name, rows)


def filled_sheet(
    name: Path, grades: Gradebook | Term, roster: Roster, columns: Sequence[GradeColumn]
) -> Filled:
    filled = fill(roster, name, [_filling(each, grades) for each in columns])
    lacking = _without_column(columns, books_of(grades))
    return replace(filled, warnings=(*filled.warnings, *lacking))


def books_of(grades: Gradebook | Term) -> Sequence[Gradebook]:
    return grades.books if isinstance(grades, Term) else [grades]


def _filling(column: GradeColumn, grades: Gradebook | Term) -> Filling:
    own = (book for book in books_of(grades) if book.assignment.id == column.assignment)
    graded = next(own, grades)
    listed = [Grade(each.id, each.member, each.total, each.unsure) for each in graded.students]
    return Filling(column, listed, graded.out_of)


def _without_column(columns: Sequence[GradeColumn], books: Sequence[Gradebook]) -> Iterator[str]:
    filled = {column.assignment for column in columns}
    lacking = [each.assignment.id for each in books if each.students]
    if None not in filled and (lacking := [name for name in lacking if name not in filled]):
        yield f"The sheet has no column named like these assignments: {some(lacking)}."
