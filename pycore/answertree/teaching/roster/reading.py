"""Finds the students in a table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from answertree.teaching.errors import UserError
from answertree.teaching.grading.people import Member, id_key, name_keys
from answertree.teaching.roster import headings
from answertree.teaching.roster.headings import find, fold, plain
from answertree.teaching.roster.table import Row, Table, read_table

_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")
_ID_HEADINGS = (*headings.STUDENT_ID, *headings.LOGIN, *headings.EMAIL)
_NOT_STUDENTS = re.compile(r"#.*|```.*|points possible|student, test", re.IGNORECASE)
_SUMMARY = re.compile(r"(grand |sub)?totals?\b.*|sum|mean|average", re.IGNORECASE)
_ALSO_IN_ROWS = frozenset({"mark", "sid", "student"})  # headings that are names or roles too
_SURELY_AN_ID = re.compile(r"[0-9]+|\S*([0-9]{3}|@)\S*")
_NO_VALUE = frozenset({"", "-", "–", "—", "?", "n/a", "#n/a", "na", "nan", "null", "none", "\\n"})
_LOOKS_LIKE_ID = re.compile(r"\S*[0-9@]\S*")
_KEPT_AS_TEXT = re.compile(r"'(.+)|=\"(.*)\"")
_WHOLE_DECIMAL = re.compile(r"([0-9]+)[.,]00?")
_GROUPED = re.compile(r"[0-9]{1,3}([,.'’ ][0-9]{3})+")
_ROUNDED = re.compile(r"[0-9]([.,][0-9]+)?E\+[0-9]+", re.IGNORECASE)


class System(StrEnum):
    PLAIN = "class list"
    MOODLE = "Moodle grading worksheet"
    CANVAS = "Canvas gradebook"


@dataclass(frozen=True, slots=True)
class Roster:
    path: Path
    table: Table
    system: System
    header: Row | None
    id_heading: str  # which column the IDs came from, to tell the teacher
    members: tuple[Member, ...]  # `row` is the line in the file
    warnings: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Columns:
    ids: list[int]  # the likeliest first
    names: list[int]
    account: int | None = None


def read_roster(path: Path, id_column: str | None = None) -> Roster:
    """Read a class list, or raise `UserError`. `id_column` is a heading or a number from 1."""
    table = read_table(_read_bytes(path))
    header = _find_header(table.rows, id_column)
    rows = [
        row
        for row in table.rows
        if (header is None or (row.line > header.line and row.cells != header.cells))
        and _may_be_a_student(row, header)
    ]
    if not rows:
        raise UserError(f"{path} lists no students.")
    system = _find_system(header, table.rows)
    columns = _find_columns(path, system, header, rows, id_column)
    members: dict[str, Member] = {}
    warnings = []
    for row in rows:
        member = _read_member(path, row, columns, system)
        if member is None:
            if system is not System.CANVAS or row[0]:  # Canvas has a row of posting policies
                warnings.append(f"{path.name}, line {row.line}: no student ID, so it is left out.")
        elif (first := members.setdefault(id_key(member.id), member)) is not member:
            place = f"{path.name}, lines {first.row} and {row.line}"
            if (name_keys(first.name), first.account) != (name_keys(member.name), member.account):
                raise UserError(f'{place}: two students have the ID "{member.id}".')
            warnings.append(f'{place}: "{member.id}" is listed twice; the first row is used.')
    if not members:
        raise UserError(f"{path} lists no student IDs.")
    first_column = columns.ids[0] if columns.ids else 0
    heading = header[first_column] if header else f"column {first_column + 1}"
    return Roster(path, table, system, header, heading, (*members.values(),), tuple(warnings))


def _read_bytes(path: Path) -> bytes:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    if data.startswith(_NOT_TEXT):
        raise UserError(f"{path} is not a CSV file. In the spreadsheet, use Save As, then CSV.")
    return data


def _find_header(rows: Sequence[Row], id_column: str | None) -> Row | None:
    """Look past any title rows. None means that the first row is a student already."""
    known = {*_ID_HEADINGS, *headings.FULL_NAME, *headings.LAST_NAME, *headings.GRADE}
    if id_column and not id_column.isdecimal():
        known.add(fold(id_column))
    best = max(rows[:20], key=lambda row: _count_headings(row, known), default=None)
    if best is None or _count_headings(best, known):
        return best
    if len(rows) > 1 and not _has_id(rows[0]) and _has_id(rows[1]):
        return rows[0]
    return None


def _count_headings(row: Row, known: set[str]) -> int:
    beside_an_id = any(map(_SURELY_AN_ID.fullmatch, row.cells))
    found = [fold(row[at]) for at in find(row.cells, known)]
    return 0 if beside_an_id and _ALSO_IN_ROWS.issuperset(found) else len(found)


def _may_be_a_student(row: Row, header: Row | None) -> bool:
    label = plain(next(filter(None, row.cells)))
    if _SUMMARY.fullmatch(label):  # "Sum" and "Mean" are family names too
        names = _name_columns(header.cells if header else ())
        return len(names) == 2 and all(row[at] for at in names)
    return not _NOT_STUDENTS.fullmatch(label)


def _has_id(row: Row) -> bool:
    return any(map(_LOOKS_LIKE_ID.fullmatch, row.cells))


def _find_system(header: Row | None, rows: Sequence[Row]) -> System:
    titles = set(map(fold, header.cells if header else ()))
    if {"id", "section"} <= titles and titles & {"student", "sisuserid", "sisloginid"}:
        is_export = "sisloginid" in titles or any(fold(row[0]) == "pointspossible" for row in rows)
        if is_export:
            return System.CANVAS
    if header and _participant_column(rows) is not None:
        return System.MOODLE
    return System.PLAIN


def _participant_column(rows: Sequence[Row]) -> int | None:
    cells = (place for row in rows[:20] for place in enumerate(row.cells))
    return next((at for at, cell in cells if headings.PARTICIPANT.fullmatch(cell)), None)


def _find_columns(
    path: Path, system: System, header: Row | None, rows: Sequence[Row], id_column: str | None
) -> _Columns:
    width = max(len(row.cells) for row in rows)
    titles = header.cells if header else ("",) * width
    account = None
    if system is System.CANVAS:
        account = find(titles, ["id"])[0]
    elif system is System.MOODLE:
        account = _participant_column(rows)
    filled = [at for at in range(width) if at != account and any(row[at] for row in rows)]
    ids = [at for at in find(titles, _ID_HEADINGS) if at in filled]
    # Beside a "Student ID", a bare "ID" is some database's row number.
    if len(numbers := [at for at in ids if fold(titles[at]) in headings.STUDENT_ID]) > 1:
        ids = [at for at in ids if at == numbers[0] or fold(titles[at]) != "id"]
    if id_column:
        chosen = headings.choose(titles, id_column)
        if chosen is None:
            raise UserError(f'{path} has no column "{id_column}". {_offer(titles)}')
        ids = [chosen, *(at for at in ids if at != chosen)]
    elif not ids and account is None:
        ids = [at for at in filled if all(_LOOKS_LIKE_ID.fullmatch(row[at]) for row in rows)]
        ids = filled if len(filled) == 1 else ids
        if len(ids) != 1:
            raise UserError(f"Which column of {path} holds the student IDs? {_offer(titles)}")
    return _Columns(ids, [at for at in _name_columns(titles) if at not in ids], account)


def _name_columns(titles: Sequence[str]) -> list[int]:
    first, last = find(titles, headings.FIRST_NAME), find(titles, headings.LAST_NAME)
    return [first[0], last[0]] if first and last else find(titles, headings.FULL_NAME)[:1]


def _offer(titles: Sequence[str]) -> str:
    choices = headings.listed(titles) or f"a number from 1 to {len(titles)}"
    return f"Name one with --id-column: {choices}."


def _read_member(path: Path, row: Row, columns: _Columns, system: System) -> Member | None:
    ids = [spelling for at in columns.ids for spelling in _read_id(path, row, at)]
    number = re.search(r"[0-9]+", plain(row[columns.account]))
    account = number[0] if number else ""
    if not ids and account:  # anonymous marking: the sheet has nothing else
        ids = [row[columns.account] if system is System.MOODLE else f"Canvas {account}"]
    if not ids:
        return None
    logins = [each.partition("@")[0] for each in ids if "@" in each]
    name = " ".join(" ".join(row[at] for at in columns.names).split())
    return Member(ids[0], name, (*ids[1:], *logins), account, row.line)


def _read_id(path: Path, row: Row, column: int) -> list[str]:
    """Undo what a spreadsheet did to an ID. Where that is uncertain, give both readings."""
    cell = plain(row[column])
    if kept := _KEPT_AS_TEXT.fullmatch(cell):
        cell = kept[1] or kept[2]
    if _ROUNDED.fullmatch(cell):
        raise UserError(
            f'{path.name}, line {row.line}: a spreadsheet has rounded the ID to "{cell}". '
            "Export the list again, or format that column as text before saving."
        )
    if whole := _WHOLE_DECIMAL.fullmatch(cell):
        return [whole[1]]
    if _GROUPED.fullmatch(cell):
        return [re.sub(r"[^0-9]", "", cell), cell]
    return [] if cell.casefold() in _NO_VALUE else [cell]
