"""A CSV file that remembers where each cell lies, so that some can change and the rest stay.

The `csv` module reads the same cells, but writing them back would requote every one.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from answertree.files import decode
from answertree.teaching.sheets.cells import Cell, Row, tidy

_DELIMITERS = ",;\t|"
_DECLARED = re.compile(r'\ufeff*"?sep=(.)"?[^\w\r\n]*(?:\r\n|\r|\n)', re.IGNORECASE)
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
# What a spreadsheet would turn into another number or a date: 00130, 1E5, 3-12, sixteen digits.
_REWRITTEN = re.compile(r"(?=\D*\d)[\d\s.,/:%$()eE+-]+")
_PLAIN_NUMBER = re.compile(r"0|[1-9][0-9]{0,10}")
# Where the list separator is a semicolon, Excel ignores our quotes and starts a cell at these.
_CELL_START = re.compile(r"(?<=[;\n])(?=[ \"]*[=+\-@])")
_PROTECTION = re.compile(r"^'|(?<=[;\n])'(?=[ \"]*[=+\-@])")

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Delimited:
    text: str
    encoding: str
    mark: str  # of byte order, if it had one
    delimiter: str
    rows: tuple[Row, ...]  # without the empty ones
    title: str = ""

    def with_cells(self, changes: Mapping[int, Mapping[int, Cell]]) -> bytes:
        """Return the file with `changes`, by line and then by column."""
        text, pieces, done = self.text, [self.mark], 0
        for row, spans in _rows(text, self.delimiter):
            width = len(spans)
            for column, cell in sorted(changes.get(row.line, {}).items()):
                lacking = max(0, column + 1 - width)
                start, end = (spans[-1][1],) * 2 if lacking else spans[column]
                value = as_text(cell) if isinstance(cell, str) else str(cell)
                if text[start:end].startswith('"') or self.delimiter in value or '"' in value:
                    value = '"' + value.replace('"', '""') + '"'
                pieces += [text[done:start], self.delimiter * lacking, value]
                done, width = end, width + lacking
        return "".join([*pieces, text[done:]]).encode(self.encoding, errors="replace")


def read_delimited(data: bytes) -> Delimited:
    text, encoding, marked = decode(data)
    if encoding in ("utf_16", "utf_32"):  # these would write in this machine's order of bytes
        encoding += "_le" if data[0] == 0xFF else "_be"
    declared = _DECLARED.match(text)
    delimiter = declared[1] if declared else max(_DELIMITERS, key=lambda each: _fit(text, each))
    rows = tuple(row for row, _ in _rows(text, delimiter))
    encoding = "utf_8" if encoding == "ascii" else encoding  # a new heading may need more
    return Delimited(text, encoding, "\ufeff" * marked, delimiter, rows)


def write_csv(rows: Iterable[Iterable[Cell]], protect: Callable[[str], bool] = bool) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [as_text(cell) if isinstance(cell, str) and protect(cell) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")  # the mark tells Excel that it is UTF-8


def as_text(value: str) -> str:
    """Make a cell that a spreadsheet shows as it is, and never works out.

    >>> as_text("130"), as_text("00130"), as_text("=1+1")
    ('130', "'00130", "'=1+1")
    """
    value = _CELL_START.sub("'", value.replace("\t", " "))
    rewritten = _REWRITTEN.fullmatch(value) and not _PLAIN_NUMBER.fullmatch(value)
    return f"'{value}" if rewritten or _FORMULA.match(value) else value


def as_typed(cell: str) -> str:
    """Undo `as_text`.

    >>> as_typed("'-1 for the sign;'-1 for units"), as_typed("'Tis right")
    ('-1 for the sign;-1 for units', "'Tis right")
    """
    bare = _PROTECTION.sub("", cell)
    return bare if as_text(bare) == cell else cell


def _fit(text: str, delimiter: str) -> tuple[int, int]:
    """Say how many of the first rows agree on one width, and what it is."""
    widths = Counter(len(spans) for _, spans in islice(_rows(text, delimiter), 50))
    return max(((count, width) for width, count in widths.items() if width > 1), default=(0, 0))


def _rows(text: str, delimiter: str) -> Iterator[tuple[Row, list[Span]]]:
    gap = re.escape(delimiter)
    cell = re.compile(rf'(\ufeff* *"((?:[^"]|"")*+)" *|[^{gap}\r\n]*)({gap}|\r*\n|\r|\Z)')
    declared = _DECLARED.match(text)
    position, line = (declared.end(), 2) if declared else (0, 1)
    while position < len(text):
        cells, spans, first_line, ending = [], [], line, delimiter
        while ending == delimiter:
            found = cell.match(text, position)
            assert found  # the unquoted form matches anything
            whole, quoted, ending = found.groups()
            cells.append(tidy(whole if quoted is None else quoted.replace('""', '"')))
            spans.append(found.span(1))
            position, line = found.end(), line + whole.count("\n")
        line += 1
        if any(cells):
            yield Row(first_line, tuple(cells)), spans
