"""What an adapter says about a course system's files and its sheet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from answertree.teaching.sheets import headings
from answertree.teaching.sheets.cells import Number, Row, is_empty, plain, read_number


@dataclass(frozen=True, slots=True)
class Sender:
    """What a course system wrote in a file's path. A student cannot choose any of it."""

    system: str
    span: tuple[int, int]  # of the path; the student's own name for the file follows
    person: str = ""
    account: str = ""  # the system's own number for them
    logins: tuple[str, ...] = ()  # one of these is theirs, the likeliest first
    order: int | None = 0  # greater for a later upload; None if its date cannot be read
    late: bool = False

    @property
    def key(self) -> tuple[str, str]:
        """Equal for two files of one assignment exactly when one person sent them."""
        return self.system, self.account or next(iter(self.logins), self.person)


class Unfillable(ValueError):
    """A column whose scale is in doubt. The text says why, and what to do."""


class Sheet:
    """A plain class list. Each course system's adapter says how its own sheet differs."""

    system: ClassVar[str] = ""
    kind: ClassVar[str] = "class list"
    advice: ClassVar[str] = ""  # on uploading the filled sheet
    for_one_assignment: ClassVar[bool] = False
    kept: ClassVar[frozenset[str]] = frozenset({"ex", "excused", "exempt"})  # never overwritten

    _NOT_STUDENTS = re.compile(r"#.*|```.*|points possible|student, test", re.IGNORECASE)
    _SUMMARY = re.compile(r"(grand |sub)?totals?\b.*|sum|mean|average", re.IGNORECASE)
    # The export of Moodle's whole gradebook is a plain list with such headings.
    _GRADE_ITEM = re.compile(r"[^:]+: (.*) \(([^()]+)\)")

    def __init__(self, titles: tuple[str, ...], rows: Sequence[Row]) -> None:
        self.titles, self.rows = titles, rows  # those below the headings
        self.students = [row for row in rows if self.is_student(row)]

    def fits(self) -> bool:
        return True

    def is_student(self, row: Row) -> bool:
        label = plain(next(filter(None, row.cells)))
        if self._SUMMARY.fullmatch(label):  # "Sum" and "Mean" are family names too
            names = self.name_columns()
            return len(names) == 2 and all(row[at] for at in names)
        return not self._NOT_STUDENTS.fullmatch(label)

    def id_columns(self) -> list[int]:
        return headings.find(self.titles, headings.ANY_ID)

    def name_columns(self) -> list[int]:
        first = headings.find(self.titles, headings.FIRST_NAME)
        last = headings.find(self.titles, headings.LAST_NAME)
        full = headings.find(self.titles, headings.FULL_NAME)
        return [first[0], last[0]] if first and last else full[:1]

    def account_column(self) -> int | None:
        return None

    def group_column(self) -> int | None:
        """Only where students hand in as a group."""
        return None

    def id_in(self, cell: str) -> str:
        return cell

    def stand_in(self, account: str) -> str:
        """Name a student of whom the sheet gives nothing but the cell with their account."""
        return account

    def items(self) -> dict[int, str]:
        """Return the titles of the gradebook's assignments, by column."""
        return self._titled(self._GRADE_ITEM)

    def is_ungraded(self, cell: str) -> bool:
        return is_empty(cell) or cell.casefold() in self.kept

    def maximum(self, column: int) -> Number | None:
        """Return what a column is out of, if the sheet has a way to say. Raises `Unfillable`."""
        item = self._GRADE_ITEM.fullmatch(plain(self.titles[column]))
        if item and item[2].casefold() in ("percentage", "letter"):
            raise Unfillable(f'it shows a {item[2].lower()}. Export the grades as "Real".')
        stated = headings.find(self.titles, headings.MAXIMUM)[:1]
        cells = [row[at] for at in stated for row in self.students if row[at]]
        return self.stated(cells) if cells else None

    def stated(self, cells: Sequence[str], *, decimal: str = "", thousands: str = "") -> Number:
        """Read the maximum that all of `cells` give."""
        numbers = []
        for cell in cells:
            number = read_number(cell, decimal=decimal, thousands=thousands)
            if number is None or not number.value:
                raise Unfillable(
                    f'it gives "{cell}" as the maximum. Make it a plain number, such as 100.'
                )
            numbers.append(number)
        if not numbers:
            raise Unfillable(f"its maximum is not there. Export the {self.kind} again.")
        if len({number.value for number in numbers}) > 1:
            raise Unfillable("its rows give different maximums.")
        return numbers[0]

    def _titled(self, pattern: re.Pattern[str]) -> dict[int, str]:
        found = (pattern.fullmatch(plain(title)) for title in self.titles)
        return {at: match[1] for at, match in enumerate(found) if match}
