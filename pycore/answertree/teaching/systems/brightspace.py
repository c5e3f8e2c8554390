"""Brightspace's zip and its export of grades, after D2L's guide to importing grades."""

import re

from answertree.teaching.sheets import headings
from answertree.teaching.sheets.cells import Number, Row, plain
from answertree.teaching.systems.model import Sender, Sheet, Unfillable

SYSTEM = "Brightspace"
INDEX = "index.html"  # its own list of what the zip holds
_PATH = re.compile(
    r"(?<![^/])(?P<account>[0-9]+)-[0-9]+ - (?P<person>[^/]+?) ?- "
    r"(?P<day>(?:(?!- )[^/]){0,30}?[0-9]{4}(?:(?!- )[^/]){0,10}?) "
    r"(?P<hour>[0-9]{1,2})[:_.]?(?P<minute>[0-9]{2})(?:\s(?P<half>[AP]M))?(?:/| - )"
)
_MONTH = re.compile(
    r"\b(?:(jan(?:uary)?)|(feb(?:ruary)?)|(mar(?:ch)?)|(apr(?:il)?)|(may)|(june?)|(july?)"
    r"|(aug(?:ust)?)|(sep(?:t|tember)?)|(oct(?:ober)?)|(nov(?:ember)?)|(dec(?:ember)?))\b"
)
_ITEM = re.compile(r"(.*?) (?:Points Grade(?: ?<.*>)?|<.*MaxPoints.*>)", re.IGNORECASE)
_MAXIMUM = re.compile(r"<Numeric MaxPoints: ?([^\s>]+)", re.IGNORECASE)
_LAST_HEADING = headings.names("end-of-line indicator")


def sender(path: str) -> Sender | None:
    if not (found := _PATH.search(path)):
        return None
    *logins, person = found["person"].split(" - ")  # some sites put an ID before the name
    return Sender(SYSTEM, found.span(), person, found["account"], (*logins,), _when(found))


def _when(found: re.Match[str]) -> int | None:
    """Return the time as YYYYMMDDhhmm, or None if it is not in English or in ISO's order."""
    day = found["day"].lower()
    numbers = [int(each) for each in re.findall(r"[0-9]+", day)]
    if (month := _MONTH.search(day)) and len(numbers) == 2:
        numbers = [max(numbers), month.lastindex or 0, min(numbers)]
    if len(numbers) != 3 or numbers[0] < 1000:
        return None
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] == "PM" else 0)
    return int("".join(f"{each:02}" for each in (*numbers, hour)) + found["minute"])


class Export(Sheet):
    system, kind = SYSTEM, "Brightspace export"

    def fits(self) -> bool:
        # Its class lists have that heading too, and with no "#" are as plain as any other.
        ids = headings.find(self.titles, headings.names("org defined id"))
        marked = any(row[at].startswith("#") for at in ids for row in self.rows)
        return bool(marked or headings.find(self.titles, _LAST_HEADING) or self.items())

    def is_student(self, row: Row) -> bool:
        cells = tuple(map(self.id_in, row.cells))
        is_comment = len([*filter(None, row.cells)]) == 1 and row[0].startswith("# ")
        return any(cells) and not is_comment and super().is_student(Row(row.line, cells))

    def id_in(self, cell: str) -> str:
        return cell.removeprefix("#")  # which keeps a spreadsheet from dropping zeros

    def items(self) -> dict[int, str]:
        return self._titled(_ITEM)

    def maximum(self, column: int) -> Number:
        if found := _MAXIMUM.search(plain(self.titles[column])):
            return self.stated([found[1]], decimal=".")
        raise Unfillable(
            'its heading has no "<Numeric MaxPoints:…>". Export a numeric grade item, with '
            '"Points grade" ticked.'
        )
