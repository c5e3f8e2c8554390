"""Reads a sheet by its content, and writes one in the format that its name asks for."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Protocol

from answertree.teaching.errors import UserError
from answertree.teaching.sheets.cells import Cell, Row
from answertree.teaching.sheets.delimited import read_delimited, write_csv
from answertree.teaching.source.text import read_bytes

_ZIP = b"PK\x03\x04"
_NOT_TEXT = (_ZIP, b"\xd0\xcf\x11\xe0", b"%PDF")
_LONGEST_CELL = 30_000  # Excel's limit, with room to spare
_SPELLING = "\n\u00a0\u202f\u3000\u200c\u200d"  # French, Japanese and Persian need these
_CUT = " … (cut short: the rest does not fit in a cell)"

Changes = Mapping[int, Mapping[int, Cell]]  # by line, and then by column


class Table(Protocol):
    @property
    def rows(self) -> tuple[Row, ...]: ...
    @property
    def title(self) -> str: ...  # in a workbook
    @property
    def delimiter(self) -> str: ...  # in a text file
    def with_cells(self, changes: Changes) -> bytes: ...


def read_tables(path: Path) -> Sequence[Table]:
    """Return a workbook's sheets, or the one of a text file. Raises `UserError`."""
    data = read_bytes(path)
    if not data.startswith(_NOT_TEXT):
        return [read_delimited(data)]
    from answertree.teaching.sheets.workbook import read_workbook  # slow to import

    try:
        return read_workbook(data)
    except ValueError:
        raise UserError(
            f"{path} is neither CSV nor a whole .xlsx workbook with no password. "
            "In the spreadsheet, use Save As, then one of those."
        ) from None


def place(path: Path, table: Table, line: int) -> str:
    return (
        f'{path.name}, "{table.title}", row {line}' if table.title else f"{path.name}, line {line}"
    )


def new_sheet(name: Path, rows: Iterable[Iterable[Cell]]) -> bytes:
    """Text stays text: a spreadsheet neither works it out nor rewrites it."""
    cells = ([_fitted(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    if not _names_a_workbook(name):
        return write_csv(cells)
    from answertree.teaching.sheets.workbook import write_workbook

    return write_workbook(cells)


def changed_sheet(name: Path, table: Table, changes: Changes) -> bytes:
    if _names_a_workbook(name) == bool(table.title):
        return table.with_cells(changes)
    rows = [{**dict(enumerate(row.cells)), **changes.get(row.line, {})} for row in table.rows]
    cells = [[row.get(column, "") for column in range(max(row) + 1)] for row in rows]
    if _names_a_workbook(name):
        return new_sheet(name, cells)
    # A course system reads this, and would take an apostrophe for part of an ID.
    return write_csv(cells, protect=_is_formula)


def _is_formula(cell: str) -> bool:
    return len(cell) > 1 and cell.startswith(("=", "+", "-", "@"))


def _names_a_workbook(name: Path) -> bool:
    return name.suffix.lower() == ".xlsx"


def _fitted(text: str) -> str:
    text = text if len(text) <= _LONGEST_CELL else text[:_LONGEST_CELL] + _CUT
    return "".join(c if c.isprintable() or c in _SPELLING else " " for c in text)
