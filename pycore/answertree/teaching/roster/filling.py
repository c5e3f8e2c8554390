"""Puts grades into the teacher's own sheet, and changes nothing else in it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from answertree.files import Assignment
from answertree.teaching.errors import UserError
from answertree.teaching.roster import headings
from answertree.teaching.roster.headings import find, fold, plain
from answertree.teaching.roster.reading import Roster, System

_CANVAS_ASSIGNMENT = re.compile(r"(.*?) ?\([0-9]+\)")
_MOODLE_GRADE_ITEM = re.compile(r"[^:]+: (.*) \([^()]+\)")
_NUMBER = re.compile(r"[0-9][0-9,. ]*?(?:([.,])[0-9]{1,2}|(\.)[0-9]{4,})?")


@dataclass(frozen=True, slots=True)
class GradeColumn:
    roster: Roster
    index: int
    heading: str
    is_new: bool
    maximum: float | None  # what the sheet says that the work is out of
    decimal_mark: str

    def fill(self, points: Mapping[int, float], out_of: float) -> bytes:
        """Return the sheet with `points`, by line, scaled to the sheet's own maximum."""
        scale = self.maximum / out_of if self.maximum and out_of else 1.0
        cells = {
            line: f"{value * scale:.2f}".rstrip("0").rstrip(".").replace(".", self.decimal_mark)
            for line, value in points.items()
        }
        if self.is_new:
            cells = {member.row: "" for member in self.roster.members} | cells
            if self.roster.header:
                cells[self.roster.header.line] = self.heading
        return self.roster.table.with_column(self.index, cells)


def find_grade_column(roster: Roster, assignment: Assignment, wanted: str | None) -> GradeColumn:
    """Choose where the grades go, or raise `UserError` where that would be a guess."""
    titles = roster.header.cells if roster.header else ()
    index = _named(roster, titles, wanted) if wanted else _likely(roster, titles, assignment)
    comma = "," if roster.table.delimiter == ";" else "."
    if index is None:
        width = max(len(row.cells) for row in roster.table.rows)
        return GradeColumn(roster, width, "Grade", True, None, comma)
    stated = [plain(cell) for cell in _maximum_cells(roster, titles, index) if cell]
    if not stated:
        return GradeColumn(roster, index, titles[index], False, None, comma)
    maximum = next(filter(None, map(_NUMBER.fullmatch, stated)), None)
    if maximum is None:
        raise UserError(
            f'{roster.path} gives "{stated[-1]}" as the maximum of "{titles[index]}". '
            "Make it a plain number, such as 100."
        )
    mark = maximum[1] or maximum[2]
    whole, _, decimals = maximum[0].rpartition(mark) if mark else (maximum[0], "", "")
    value = float(re.sub(r"[^0-9]", "", whole) + "." + decimals)
    return GradeColumn(roster, index, titles[index], False, value, mark or comma)


def _items(roster: Roster, titles: tuple[str, ...]) -> dict[int, str]:
    """Return the gradebook's assignments, by column."""
    pattern = _CANVAS_ASSIGNMENT if roster.system is System.CANVAS else _MOODLE_GRADE_ITEM
    return {
        at: found[1]
        for at, title in enumerate(titles)
        if (found := pattern.fullmatch(plain(title)))
    }


def _named(roster: Roster, titles: tuple[str, ...], wanted: str) -> int:
    items = [at for at, title in _items(roster, titles).items() if fold(title) == fold(wanted)]
    index = items[0] if len(items) == 1 else headings.choose(titles, wanted)
    if index is None:
        raise UserError(f'{roster.path} has no column "{wanted}". {_offer(titles)}')
    return index


def _likely(roster: Roster, titles: tuple[str, ...], assignment: Assignment) -> int | None:
    items = _items(roster, titles)
    ours = {fold(assignment.title), fold(assignment.id)} - {""}
    matching = [at for at, title in items.items() if fold(title) in ours] or find(titles, ours)
    if len(matching) == 1:
        return matching[0]
    lines = {member.row for member in roster.members}
    rows = [row for row in roster.table.rows if row.line in lines]
    for index in [*items] if len(items) == 1 else find(titles, headings.GRADE)[:1]:
        # Only in Moodle's worksheet is it certain that grades already there are for this work.
        if roster.system is System.MOODLE or all(row[index] in ("", "-") for row in rows):
            return index
    if items or roster.system is not System.PLAIN or find(titles, headings.GRADE):
        choices = tuple(titles[at] for at in items) or titles
        raise UserError(f"Which column of {roster.path} takes these grades? {_offer(choices)}")
    return None


def _offer(titles: tuple[str, ...]) -> str:
    return f"Name one with --grade-column: {headings.listed(titles)}."


def _maximum_cells(roster: Roster, titles: tuple[str, ...], index: int) -> list[str]:
    assert roster.header
    rows = [row for row in roster.table.rows if row.line > roster.header.line]
    if roster.system is System.CANVAS:  # "Points Possible", in any language
        return [row[index] for row in rows if row.line < roster.members[0].row]
    return [row[at] for at in find(titles, headings.MAXIMUM)[:1] for row in rows]
