"""Moodle's zip and grading worksheet, after `mod/assign`: `downloader.php`, `gradingtable.php`.

Every word in them is translated, so the worksheet is known by its shape: a participant number
first, and later an empty or numeric column followed by the same maximum on every row.
"""

import re
from functools import cached_property

from answertree.teaching.sheets import headings
from answertree.teaching.sheets.cells import LOOKS_LIKE_ID, Number, is_empty, plain, read_number
from answertree.teaching.systems.model import Sender, Sheet, Unfillable

SYSTEM = "Moodle"
# What stands for a name in anonymous marking.
PARTICIPANT = re.compile(
    r"participante?|partecipante|teilnehmer\S*?|deelnemer|partaidea|dalyvis|deltagare|katılımcı"
    r"|συμμετέχων|участник|учасник|参与[者人]?|参加者|참가자|(?:ال)?مشارك|شریک",
    re.IGNORECASE,
)
# The default group has no number.
_PATH = re.compile(r"(?<![^/])([^/]*?)(?:_([0-9]+))?_assignsubmission_[a-z]+(?:_?/|_)")
_IDENTIFIER = re.compile(r"([^\W\d_]\D*?)\s*([0-9]+)")
_GROUP = headings.names(
    "group, gruppe, groupe, grupo, gruppo, grup, grupp, grupė, groep, taldea, ομάδα, группа,"
    "группы, група, 小组, グループ, 그룹, المجموعة, گروپ"
)
_SCALE = headings.names("scale, skala, escala, barème, scala, schaal")
_DATE_OR_NONE = re.compile(r"^-$|\d{4}\D.*\d\d|\d\D+\d\d.*\d{4}")
_DECIMAL = ".,"  # it writes no marks between thousands


def sender(path: str) -> Sender | None:
    found = _PATH.search(path)
    return Sender(SYSTEM, found.span(), found[1], found[2] or "") if found else None


class Worksheet(Sheet):
    system, kind, for_one_assignment = SYSTEM, "Moodle grading worksheet", True
    advice = (
        "Moodle skips grades that have changed since this worksheet was downloaded, as after an "
        'earlier upload. To replace them, tick "Allow updating records that have been modified '
        'more recently in Moodle than in the spreadsheet".'
    )

    def fits(self) -> bool:
        return bool(self.titles) and self.account_column() is not None

    def account_column(self) -> int | None:
        for at in range(len(self.titles)):
            if any(PARTICIPANT.fullmatch(_word(row[at])) for row in self.students[:20]):
                return at
        # In another language: one word for all, unlike the "s" of "s130", and dates further on.
        words = {_word(row[0]) for row in self.students}
        word = words.pop() if len(words) == 1 else ""
        is_word = len(word) > 1 and not word.isupper() and not (word.isascii() and word.islower())
        room = range(2, len(self.titles) - 3)
        grades = [at for at in self._graded if at in room] if is_word else []
        return 0 if grades and any(map(self._dates, range(grades[0], len(self.titles)))) else None

    def id_columns(self) -> list[int]:
        known = super().id_columns()
        return known + [at for at in self._about_the_student if at not in known and self._ids(at)]

    def name_columns(self) -> list[int]:
        return super().name_columns() or [
            at for at in self._about_the_student[:1] if self._names(at)
        ]

    def group_column(self) -> int | None:
        return next(iter(headings.find(self.titles, _GROUP)), None)

    def items(self) -> dict[int, str]:
        return {at: self.titles[at] for at in self._graded}

    def maximum(self, column: int) -> Number:
        beside = column + 1
        if self._is_scale(beside) or headings.find(self.titles, _SCALE):
            raise Unfillable(
                "the assignment is graded on a scale of words. In Moodle, set its grade type to "
                '"Point" and download the worksheet again.'
            )
        if column not in self._graded:
            raise Unfillable("no maximum grade stands beside it. Download the worksheet again.")
        (stated, *_) = *headings.find(self.titles, headings.MAXIMUM), beside
        return self.stated([row[stated] for row in self.students if row[stated]], decimal=_DECIMAL)

    @cached_property
    def _graded(self) -> list[int]:
        """Return the columns that may be the grade."""
        grades = headings.find(self.titles, headings.GRADE)[:1]
        if grades and headings.find(self.titles, (*headings.MAXIMUM, *_SCALE)):
            return grades
        columns = range(1, len(self.titles) - 1)
        found = [at for at in columns if self._is_maximum(at + 1) and self._holds_grades(at)]
        # When all have one grade, it too looks like a maximum. Only the later column is one.
        found = [at for at in found if at + 1 not in found]
        return found or [at for at in columns if self._is_scale(at + 1)][:1]

    @property
    def _about_the_student(self) -> range:
        """The status comes between these columns and the grade."""
        return range(1, min(self._graded, default=0) - 1)

    def _cells(self, column: int) -> list[str]:
        return [plain(row[column]) for row in self.students]

    def _is_maximum(self, column: int) -> bool:
        numbers = [read_number(cell, decimal=_DECIMAL) for cell in self._cells(column)]
        return len({number and number.value for number in numbers}) == 1 and all(numbers)

    def _is_scale(self, column: int) -> bool:
        cells = set(self._cells(column))
        return len(cells) == 1 and "\n" in cells.pop()

    def _holds_grades(self, column: int) -> bool:
        cells = self._cells(column)
        return all(not cell or read_number(cell, decimal=_DECIMAL) for cell in cells)

    def _dates(self, column: int) -> bool:
        return all(map(_DATE_OR_NONE.search, self._cells(column)))

    def _ids(self, column: int) -> bool:
        cells = [cell for cell in self._cells(column) if not is_empty(cell)]
        return len(set(cells)) == len(cells) and all(map(LOOKS_LIKE_ID.fullmatch, cells))

    def _names(self, column: int) -> bool:
        cells = self._cells(column)
        return 2 * len(set(cells)) > len(cells) and not self._ids(column)


def _word(cell: str) -> str:
    found = _IDENTIFIER.fullmatch(plain(cell))
    return found[1] if found else ""
