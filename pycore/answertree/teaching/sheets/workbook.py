"""An Excel workbook, whose cells read as the same sheet would in CSV."""

import io
import re
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import openpyxl
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from answertree.teaching.sheets.cells import UNWORKED, Cell, Number, Row, tidy

_ROUNDED_FROM = 1e15  # Excel keeps fifteen digits
_WIDEST_COLUMN = 60


@dataclass(frozen=True, slots=True)
class Worksheet:
    data: bytes  # of the whole workbook
    title: str
    rows: tuple[Row, ...]  # without the empty ones
    delimiter: str = ""

    def with_cells(self, changes: Mapping[int, Mapping[int, Cell]]) -> bytes:
        """Return the workbook with `changes`, by line and then by column."""
        book = _open(self.data, rich_text=True)
        for line, cells in changes.items():
            for column, cell in cells.items():
                _put(book[self.title].cell(line, column + 1), cell)
        return _saved(book)


def read_workbook(data: bytes) -> list[Worksheet]:
    """Return the sheets that show. Raises `ValueError` if it is not a workbook, or is damaged."""
    try:
        values, formulas = _open(data, data_only=True), _open(data)
    except Exception as error:  # the library lets its parsers' errors through as they are
        raise ValueError(error) from None
    sheets = []
    for sheet in (each for each in values.worksheets if each.sheet_state == "visible"):
        pairs = zip(sheet.iter_rows(), formulas[sheet.title].iter_rows(), strict=True)
        rows = (Row(at, tuple(map(_read, *pair))) for at, pair in enumerate(pairs, 1))
        sheets.append(Worksheet(data, sheet.title, tuple(row for row in rows if any(row.cells))))
    return sheets


def write_workbook(rows: Iterable[Iterable[Cell]]) -> bytes:
    book = openpyxl.Workbook()
    sheet, widths = book.worksheets[0], dict[int, int]()
    for line, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(line, column)
            _put(cell, value)
            cell.alignment = Alignment(vertical="top", wrap_text=True)
            if line == 1:
                cell.font = Font(bold=True)
            widths[column] = max(widths.get(column, 8), len(str(value)))
    for column, width in widths.items():
        sheet.column_dimensions[get_column_letter(column)].width = min(width, _WIDEST_COLUMN) + 2
    sheet.freeze_panes = "A2"
    return _saved(book)


def _open(data: bytes, **options: bool) -> openpyxl.Workbook:
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions that it skips
        return openpyxl.load_workbook(io.BytesIO(data), **options)


def _saved(book: openpyxl.Workbook) -> bytes:
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _read(cell: Any, formula: Any) -> str:
    value = cell.value
    if value is None:
        # No spreadsheet has worked this formula out yet. It must not pass for an empty cell.
        is_unworked = formula.data_type == "f" and cell.data_type == "n"
        return f"{UNWORKED}{formula.value}" if is_unworked else ""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return tidy(str(value).replace("_x000D_", ""))
    if abs(value) >= _ROUNDED_FROM:
        return f"{value:.5E}"
    if "%" in cell.number_format:
        return f"{value * 100:.10g}%"
    if value == int(value):
        padded = re.fullmatch("0+", cell.number_format)
        return str(int(value)).zfill(len(padded[0]) if padded else 0)
    text = f"{value:.15g}"
    return text + "0" if re.search(r"\.\d{3}$", text) else text  # 1.125 has no thousands


def _put(cell: Any, value: Cell) -> None:
    if isinstance(value, Number):
        cell.value = round(value.value, value.places)
        if "%" in cell.number_format or cell.is_date:
            cell.number_format = "General"
    elif value:
        cell.value = value
        cell.data_type, cell.number_format = "s", "@"  # or "=1+1" would be a formula
