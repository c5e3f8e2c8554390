"""Puts grades into the teacher's own sheet, and changes nothing else in it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from answertree.teaching.grading.people import Member
from answertree.teaching.grading.records import figure, some
from answertree.teaching.roster.columns import GradeColumn
from answertree.teaching.roster.reading import Roster
from answertree.teaching.sheets.cells import Cell, Number, read_number
from answertree.teaching.sheets.tables import changed_sheet
from answertree.teaching.wording import counted


@dataclass(frozen=True, slots=True)
class Grade:
    id: str
    member: Member | None
    points: float | None  # None while it awaits marking
    unsure: bool = False  # of who sent the work


@dataclass(frozen=True, slots=True)
class Filling:
    column: GradeColumn
    grades: Sequence[Grade]
    out_of: float


@dataclass(frozen=True, slots=True)
class Filled:
    make: Callable[[], bytes]  # slow for a workbook, and the remarks may be all that is wanted
    summary: tuple[str, ...]  # a line for each column
    warnings: tuple[str, ...]

    @property
    def data(self) -> bytes:
        return self.make()


def fill(roster: Roster, name: Path, fillings: Sequence[Filling]) -> Filled:
    """Return the sheet to be saved as `name`, with each grade scaled to its column's maximum."""
    changes: defaultdict[int, dict[int, Cell]] = defaultdict(dict)
    summary, warnings = [], []
    for filling in fillings:
        column = filling.column
        numbers, remarks = _numbers(roster, filling)
        summary.append(f'{counted(len(numbers), "grade")} in "{column.heading}"{_scale(filling)}')
        warnings += [
            f'"{column.heading}": {remark}: {some(ids)}.' for remark, ids in remarks.items()
        ]
        if column.maximum is None and column.index in roster.sheet.items():
            warnings.append(
                f'{roster.path.name} gives "{column.heading}" no maximum, so nothing was scaled. '
                f"If it has one, see that it is {figure(filling.out_of)}."
            )
        cells: dict[int, Cell] = {**numbers}
        if column.is_new:
            cells = {row.line: "" for row in roster.sheet.students} | cells
            if roster.header:
                cells[roster.header.line] = column.heading
        for line, cell in cells.items():
            changes[line][column.index] = cell
    return Filled(partial(changed_sheet, name, roster.table, changes), (*summary,), (*warnings,))


def _numbers(roster: Roster, filling: Filling) -> tuple[dict[int, Number], dict[str, list[str]]]:
    """Return the grades by line, and who was passed over or changed, by the reason."""
    column, sheet = filling.column, roster.sheet
    present = {row.line: row[column.index] for row in sheet.students}
    excused = {
        row.line
        for row in sheet.students
        for at in column.parts
        if row[at].casefold() in sheet.kept
    }
    stated = column.maximum or Number(filling.out_of, places=2)
    scale = stated.value / filling.out_of if filling.out_of else 1.0
    mark = stated.mark or ("," if roster.table.delimiter == ";" else ".")
    numbers: dict[int, Number] = {}
    remarks: defaultdict[str, list[str]] = defaultdict(list)
    for grade in filling.grades:
        cell = present[grade.member.row] if grade.member else ""
        if grade.member is None:
            remarks["no row for these graded students"].append(grade.id)
        elif grade.unsure:
            remarks["left as it was, since it is not sure who sent the file"].append(grade.id)
        elif grade.points is None:
            remarks["left as it was, since the work awaits marking"].append(grade.id)
        elif cell.casefold() in sheet.kept:
            remarks[f'left as "{cell}", though work was handed in'].append(grade.id)
        elif grade.member.row in excused:
            remarks["left as it was, since the total ignores that work is excused"].append(grade.id)
        else:
            places = max(2, stated.places)
            number = Number(round(grade.points * scale, places), mark, places)
            numbers[grade.member.row] = number
            earlier = read_number(cell, decimal=mark)
            if not sheet.is_ungraded(cell) and (not earlier or earlier.value != number.value):
                remarks["replaced another grade"].append(grade.id)
    return numbers, remarks


def _scale(filling: Filling) -> str:
    maximum, out_of = filling.column.maximum, figure(filling.out_of)
    if maximum and maximum.value != filling.out_of:
        return f", scaled from {out_of} to its maximum, {figure(maximum.value)}"
    return f", out of {out_of}"
