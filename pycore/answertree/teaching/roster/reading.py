"""Finds the students in a table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from answertree.files import id_key
from answertree.teaching.errors import UserError
from answertree.teaching.grading.people import Member, name_keys
from answertree.teaching.sheets import headings
from answertree.teaching.sheets.cells import LOOKS_LIKE_ID, Row, plain, read_id
from answertree.teaching.sheets.headings import find, fold
from answertree.teaching.sheets.tables import Table, place, read_tables
from answertree.teaching.systems import Sheet, recognise

_ALSO_IN_ROWS = frozenset({"mark", "sid", "student"})  # headings that are names or roles too
_SURELY_AN_ID = re.compile(r"[0-9]+|\S*([0-9]{3}|@)\S*")


@dataclass(frozen=True, slots=True)
class Roster:
    path: Path
    table: Table
    sheet: Sheet
    header: Row | None
    id_heading: str  # which column the IDs came from, to tell the teacher
    members: tuple[Member, ...]  # `row` is the line in the file
    warnings: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Columns:
    ids: list[int]  # the likeliest first
    names: list[int]
    account: int | None
    group: int | None


def read_roster(path: Path, id_column: str | None = None) -> Roster:
    """Read a class list, or raise `UserError`. `id_column` is a heading or a number from 1."""
    table, warnings = _choose_table(path)
    header = _find_header(table.rows, id_column)
    below = [
        r for r in table.rows if not header or (r.line > header.line and r.cells != header.cells)
    ]
    sheet = recognise(header.cells if header else (), below)
    if not sheet.students:
        raise UserError(f"{path} lists no students.")
    columns = _find_columns(path, sheet, id_column)
    members: dict[str, Member] = {}
    for row in sheet.students:
        try:
            member = _read_member(row, columns, sheet)
        except ValueError as error:
            raise UserError(f"{place(path, table, row.line)}: {error}") from None
        if member is None:
            warnings.append(f"{place(path, table, row.line)}: no student ID, so it is left out.")
        elif (first := members.setdefault(id_key(member.id), member)) is not member:
            both = f"{path.name}, lines {first.row} and {row.line}"
            if (name_keys(first.name), first.account) != (name_keys(member.name), member.account):
                raise UserError(f'{both}: two students have the ID "{member.id}".')
            warnings.append(f'{both}: "{member.id}" is listed twice; the first row is used.')
    if not members:
        raise UserError(f"{path} lists no student IDs.")
    first_column = columns.ids[0] if columns.ids else 0
    heading = header[first_column] if header else f"column {first_column + 1}"
    return Roster(path, table, sheet, header, heading, (*members.values(),), tuple(warnings))


def column_names(path: Path) -> list[str]:
    """Return each column's heading, or else its first cell, even if `read_roster` would refuse."""
    rows = _choose_table(path)[0].rows
    return [*(_find_header(rows, None) or rows[0]).cells]


def _choose_table(path: Path) -> tuple[Table, list[str]]:
    """Of a workbook's sheets, take the first that has a heading for IDs."""
    tables = [table for table in read_tables(path) if table.rows]
    if not tables:
        raise UserError(f"{path} lists no students.")
    lists = [t for t in tables if any(find(row.cells, headings.ANY_ID) for row in t.rows[:20])]
    first, *others = lists or tables
    unread = headings.listed([table.title for table in others])
    return first, [f'{path.name}: only "{first.title}" was read, not {unread}.'] if others else []


def _find_header(rows: Sequence[Row], id_column: str | None) -> Row | None:
    """Look past any title rows. None means that the first row is a student already."""
    known = {*headings.ANY_ID, *headings.FULL_NAME, *headings.LAST_NAME, *headings.GRADE}
    if id_column and not id_column.isdecimal():
        known.add(fold(id_column))
    best = max(rows[:20], key=lambda row: _count_headings(row, known))
    if _count_headings(best, known):
        return best
    if len(rows) > 1 and not _has_id(rows[0]) and _has_id(rows[1]):
        return rows[0]
    return None


def _count_headings(row: Row, known: set[str]) -> int:
    beside_an_id = any(map(_SURELY_AN_ID.fullmatch, row.cells))
    found = [fold(row[at]) for at in find(row.cells, known)]
    return 0 if beside_an_id and _ALSO_IN_ROWS.issuperset(found) else len(found)


def _has_id(row: Row) -> bool:
    return any(map(LOOKS_LIKE_ID.fullmatch, row.cells))


def _find_columns(path: Path, sheet: Sheet, id_column: str | None) -> _Columns:
    rows, account = sheet.students, sheet.account_column()
    width = max(len(row.cells) for row in rows)
    titles = sheet.titles or ("",) * width
    filled = [at for at in range(width) if at != account and any(row[at] for row in rows)]
    ids = [at for at in sheet.id_columns() if at in filled]
    # Beside a "Student ID", a bare "ID" is some database's row number.
    if len(numbers := [at for at in ids if fold(titles[at]) in headings.STUDENT_ID]) > 1:
        ids = [at for at in ids if at == numbers[0] or fold(titles[at]) != "id"]
    if id_column:
        chosen = headings.choose(titles, id_column)
        if chosen is None:
            raise UserError(f'{path} has no column "{id_column}". {_offer(titles)}')
        ids = [chosen, *(at for at in ids if at != chosen)]
    elif not ids and account is None:
        ids = [at for at in filled if all(LOOKS_LIKE_ID.fullmatch(row[at]) for row in rows)]
        ids = filled if len(filled) == 1 else ids
        if len(ids) != 1:
            raise UserError(f"Which column of {path} holds the student IDs? {_offer(titles)}")
    names = [at for at in sheet.name_columns() if at not in ids]
    return _Columns(ids, names, account, sheet.group_column())


def _offer(titles: Sequence[str]) -> str:
    choices = headings.listed(titles) or f"a number from 1 to {len(titles)}"
    return f"Name one with --id-column: {choices}."


def _read_member(row: Row, columns: _Columns, sheet: Sheet) -> Member | None:
    ids = [spelling for at in columns.ids for spelling in read_id(sheet.id_in(row[at]))]
    number = re.search(r"[0-9]+", plain(row[columns.account]))
    account = number[0] if number else ""
    if not ids and account:  # anonymous marking: the sheet has nothing else
        ids = [sheet.stand_in(row[columns.account])]
    if not ids:
        return None
    aliases = (*ids[1:], *(each.partition("@")[0] for each in ids if "@" in each))
    name = " ".join(" ".join(row[at] for at in columns.names).split())
    return Member(ids[0], name, aliases, account, row.line, sheet.system, row[columns.group])
