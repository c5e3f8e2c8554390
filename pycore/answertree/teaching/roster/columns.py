"""Chooses the column of the teacher's sheet that takes a grade, and finds what it is out of."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from answertree.files import Assignment
from answertree.teaching.errors import UserError
from answertree.teaching.roster.reading import Roster
from answertree.teaching.sheets import headings
from answertree.teaching.sheets.cells import Number
from answertree.teaching.sheets.headings import find, fold
from answertree.teaching.systems import Unfillable


@dataclass(frozen=True, slots=True)
class GradeColumn:
    index: int
    heading: str
    is_new: bool = False
    maximum: Number | None = None  # what the sheet says that the work is out of
    assignment: str | None = None  # None for the total of whatever is graded
    parts: tuple[int, ...] = ()  # the columns of the assignments that a course's total adds up


def find_grade_column(roster: Roster, assignment: Assignment, wanted: str | None) -> GradeColumn:
    """Raise `UserError` where the column or its scale would be a guess."""
    index = _named(roster, wanted) if wanted else _likely(roster, assignment)
    return GradeColumn(_width(roster), "Grade", True) if index is None else _existing(roster, index)


def find_course_columns(
    roster: Roster, assignments: Sequence[Assignment], wanted: str | None
) -> list[GradeColumn]:
    """Give each assignment the column with its name, or the total the `wanted` one."""
    parts = tuple(at for assignment in assignments for at in _titled(roster, assignment))
    if wanted:
        return [replace(_existing(roster, _named(roster, wanted)), parts=parts)]
    sheet = roster.sheet
    is_open = not sheet.system and not sheet.items()  # a plain list, which may gain columns
    columns: list[GradeColumn] = []
    for assignment in [] if sheet.for_one_assignment else assignments:
        found = _titled(roster, assignment)
        if len(found) > 1 or any(column.index in found for column in columns):
            raise UserError(
                f'{roster.path} has no one column for "{assignment.id}" alone. Give each '
                "assignment and its column the same title, and no other column that title."
            )
        if found:
            columns.append(_existing(roster, found[0], assignment.id))
        elif is_open:
            columns.append(_new(roster, columns, assignment.id, assignment.id))
    if is_open:
        total = find(sheet.titles, ["total"])
        column = _existing(roster, total[0]) if total else _new(roster, columns, "Total")
        columns.append(replace(column, parts=parts))
    if not columns:
        raise UserError(
            f"No column of {roster.path} is named like an assignment of this course. "
            f"To fill in the course's total, name a column with --grade-column: {_choices(roster)}."
        )
    return columns


def _new(
    roster: Roster, earlier: Sequence[GradeColumn], heading: str, assignment: str | None = None
) -> GradeColumn:
    index = _width(roster) + sum(column.is_new for column in earlier)
    return GradeColumn(index, heading, True, None, assignment)


def _existing(roster: Roster, index: int, assignment: str | None = None) -> GradeColumn:
    heading = roster.sheet.titles[index]
    try:
        return GradeColumn(index, heading, False, roster.sheet.maximum(index), assignment)
    except Unfillable as error:
        raise UserError(f'Cannot fill "{heading}" in {roster.path}: {error}') from None


def _width(roster: Roster) -> int:
    return max(len(row.cells) for row in roster.table.rows)


def _named(roster: Roster, wanted: str) -> int:
    titles = roster.sheet.titles
    items = [at for at, title in roster.sheet.items().items() if fold(title) == fold(wanted)]
    index = items[0] if len(items) == 1 else headings.choose(titles, wanted)
    if index is None:
        raise UserError(
            f'{roster.path} has no column "{wanted}". '
            f"Name one with --grade-column: {headings.listed(titles)}."
        )
    return index


def _titled(roster: Roster, assignment: Assignment) -> list[int]:
    ours = {fold(assignment.title), fold(assignment.id)} - {""}
    items = [at for at, title in roster.sheet.items().items() if fold(title) in ours]
    return items or find(roster.sheet.titles, ours)


def _likely(roster: Roster, assignment: Assignment) -> int | None:
    sheet, items = roster.sheet, roster.sheet.items()
    if len(matching := _titled(roster, assignment)) == 1:
        return matching[0]
    grades = find(sheet.titles, headings.GRADE)
    for index in [*items] if len(items) == 1 else grades[:1]:
        # Only in a sheet for this assignment is it certain that grades already there are for it.
        if sheet.for_one_assignment or all(sheet.is_ungraded(row[index]) for row in sheet.students):
            return index
    if sheet.for_one_assignment and not items:
        raise UserError(
            f"{roster.path} is a {sheet.kind}, but no grade with its maximum was found in it. "
            "Download it again, and keep all its columns."
        )
    if items or sheet.system or grades:
        raise UserError(
            f"Which column of {roster.path} takes these grades? "
            f"Name one with --grade-column: {_choices(roster)}."
        )
    return None


def _choices(roster: Roster) -> str:
    titles = roster.sheet.titles
    return headings.listed([titles[at] for at in roster.sheet.items()] or titles)
