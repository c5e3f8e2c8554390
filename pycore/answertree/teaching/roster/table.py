"""A CSV file that remembers where each cell lies, so that some can change and the rest stay.

The `csv` module reads the same cells, but writing them back would requote every one.
"""

import codecs
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from answertree.files import decode_text

_DELIMITERS = ",;\t|"
_DECLARED = re.compile(r'\ufeff*"?sep=(.)"?[^\w\r\n]*(?:\r\n|\r|\n)', re.IGNORECASE)
_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "cp1252")


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: tuple[str, ...]
    spans: tuple[tuple[int, int], ...]

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Table:
    data: bytes
    text: str
    delimiter: str
    rows: tuple[Row, ...]  # without the empty ones

    def with_column(self, column: int, values: Mapping[int, str]) -> bytes:
        """Return the file with `values`, by their rows' lines, in one column."""
        text, mark, encoding = self._as_saved()
        pieces, done = [], 0
        for row in _rows(text, self.delimiter):
            if row.line not in values:
                continue
            value, lacking = values[row.line], max(0, column + 1 - len(row.cells))
            start, end = (row.spans[-1][1],) * 2 if lacking else row.spans[column]
            if text[start:end].startswith('"') or self.delimiter in value or '"' in value:
                value = '"' + value.replace('"', '""') + '"'
            pieces += [text[done:start], self.delimiter * lacking, value]
            done = end
        return mark + "".join([*pieces, text[done:]]).encode(encoding, errors="replace")

    def _as_saved(self) -> tuple[str, bytes, str]:
        for encoding in _ENCODINGS:
            mark = "\ufeff".encode(encoding, errors="ignore")
            mark = mark if self.data.startswith(mark) else b""
            if mark + self.text.encode(encoding, errors="replace") == self.data:
                return self.text, mark, encoding
        # Some other national code page. Latin-1 gives every byte back as it came.
        mark = codecs.BOM_UTF8 if self.data.startswith(codecs.BOM_UTF8) else b""
        return self.data.removeprefix(mark).decode("latin-1"), mark, "latin-1"


def read_table(data: bytes) -> Table:
    text = decode_text(data)
    declared = _DECLARED.match(text)
    delimiter = declared[1] if declared else max(_DELIMITERS, key=lambda each: _fit(text, each))
    return Table(data, text, delimiter, tuple(_rows(text, delimiter)))


def _fit(text: str, delimiter: str) -> tuple[int, int]:
    """Say how many of the first rows agree on one width, and what it is."""
    widths = Counter(len(row.cells) for row in islice(_rows(text, delimiter), 50))
    return max(((count, width) for width, count in widths.items() if width > 1), default=(0, 0))


def _rows(text: str, delimiter: str) -> Iterator[Row]:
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
            value = whole if quoted is None else quoted.replace('""', '"')
            cells.append(value.strip().strip("\ufeff\u200b\u200e\u200f\x00\x1a").strip())
            spans.append(found.span(1))
            position, line = found.end(), line + whole.count("\n")
        line += 1
        if any(cells):
            yield Row(first_line, tuple(cells), tuple(spans))
