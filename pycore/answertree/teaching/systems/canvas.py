"""Canvas's zip and gradebook, after its `content_zipper.rb` and `gradebook_exporter.rb`."""

import re

from answertree.teaching.sheets import headings
from answertree.teaching.sheets.cells import Number, Row, plain
from answertree.teaching.sheets.headings import fold
from answertree.teaching.systems.model import Sender, Sheet

SYSTEM = "Canvas"
# "submissions_2026_10_05.zip" has the shape of these names too.
_DATE = r"20\d\d_\d\d?_\d\d?(?!\d)|\d\d?_\d\d?_20\d\d(?!\d)"
_PATH = re.compile(
    r"(?<![^/])(?:(?P<late_anon>LATE_)?anon_(?P<anonymous>[A-Za-z0-9]{5})"
    rf"|(?P<person>[^/_]+)_(?P<late>LATE_|late_)?(?!{_DATE})(?P<account>[0-9]+))"
    r"_(?P<upload>[0-9]{1,20})_(?=[^/])"
)
_ASSIGNMENT = re.compile(r"(.*?) ?\([0-9]+\)")
_NO_POINTS = re.compile(r"0([.,]0+)?")
_TEST_LOGIN = re.compile(r"[0-9a-f]{40}")


def sender(path: str) -> Sender | None:
    if not (found := _PATH.search(path)):
        return None
    account = found["account"] or f"anon_{found['anonymous']}"
    late = bool(found["late"] or found["late_anon"])
    return Sender(
        SYSTEM, found.span(), found["person"] or "", account, (), int(found["upload"]), late
    )


class Gradebook(Sheet):
    system, kind = SYSTEM, "Canvas gradebook"
    kept = Sheet.kept | {"n/a"}  # not assigned to this student, or still anonymous

    def fits(self) -> bool:
        titles = set(map(fold, self.titles))
        has_points = any(fold(row[0]) == "pointspossible" for row in self.rows)
        return {"id", "section"} <= titles and ("sisloginid" in titles or has_points)

    def is_student(self, row: Row) -> bool:
        name = fold("".join(row[at] for at in self.name_columns()))
        # In any language it has such a login, and no other ID. Real IDs may be hashes too.
        ids = [row[at] for at in self.id_columns() if row[at] and at != self.account_column()]
        is_test = name in ("studenttest", "teststudent") or (
            len(ids) == 1 and bool(_TEST_LOGIN.fullmatch(ids[0]))
        )
        return self._has_id(row) and not is_test and super().is_student(row)

    def account_column(self) -> int | None:
        return next(iter(headings.find(self.titles, ["id"])), None)

    def stand_in(self, account: str) -> str:
        return f"Canvas {account}"

    def items(self) -> dict[int, str]:
        return self._titled(_ASSIGNMENT)

    def maximum(self, column: int) -> Number | None:
        # The row of posting policies has no label, and comes before "Points Possible".
        above = [row for row in self.rows if not self._has_id(row)]
        points = [row for row in above if fold(row[0]) == "pointspossible"]
        points = points or [row for row in above if row.line < self.students[0].line][-1:]
        cells = [plain(row[column]) for row in points if row[column]]
        is_extra_credit = cells and all(map(_NO_POINTS.fullmatch, cells))
        return None if is_extra_credit else self.stated(cells)

    def _has_id(self, row: Row) -> bool:
        return any(row[at] for at in self.id_columns())
