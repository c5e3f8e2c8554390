"""What a cell may hold, and what a spreadsheet does to it."""

import re
import unicodedata
from dataclasses import dataclass

UNWORKED = "formula with no value: "  # how such a cell of a workbook reads
LOOKS_LIKE_ID = re.compile(r"\S*[0-9@]\S*")
_INVISIBLE = "\ufeff\u200b\u200e\u200f\x00\x1a"
_DECIMAL_MARKS = ".,۔٫"  # the last two are Urdu's and Arabic's
_NUMBER = re.compile(
    rf"(?P<whole>\d*|[1-9]\d{{0,2}}(?P<gap>[,.'’ ])\d{{3}}(?:(?P=gap)\d{{3}})*)"
    rf"(?:(?!(?P=gap))(?P<mark>[{_DECIMAL_MARKS}])(?P<decimals>\d+))?"
)
_EITHER = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_NO_VALUE = frozenset({"", "-", "–", "—", "?", "n/a", "#n/a", "na", "nan", "null", "none", "\\n"})
_KEPT_AS_TEXT = re.compile(r"'(.+)|=\"(.*)\"")
_WHOLE_DECIMAL = re.compile(r"([0-9]+)[.,]00?")
_GROUPED = re.compile(r"[0-9]{1,3}([,.'’ ][0-9]{3})+")
_SCIENTIFIC = re.compile(r"([0-9])(?:[.,]([0-9]+))?E\+([0-9]{1,3})", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: tuple[str, ...]

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Number:
    """A number, and how it is spelt in a text file."""

    value: float
    mark: str = ""  # before the decimals, if it shows any
    places: int = 4

    def __str__(self) -> str:
        digits = f"{self.value:.{self.places or 1}f}".rstrip("0").rstrip(".")
        return digits.replace(".", self.mark or ".")


Cell = str | Number


def tidy(cell: str) -> str:
    # LibreOffice keeps a byte-order mark as three letters, if told that the file is Latin-1.
    return cell.removeprefix("ï»¿").strip().strip(_INVISIBLE).strip()


def plain(cell: str) -> str:
    """Turn full-width characters and no-break spaces into ordinary ones."""
    return unicodedata.normalize("NFKC", cell)


def is_empty(cell: str) -> bool:
    return plain(cell).casefold() in _NO_VALUE


def unprotected(cell: str) -> str:
    """Take off what keeps a spreadsheet from rewriting a cell.

    >>> unprotected("'007"), unprotected('="007"')
    ('007', '007')
    """
    kept = _KEPT_AS_TEXT.fullmatch(plain(cell))
    return (kept[1] or kept[2]) if kept else plain(cell)


def read_number(cell: str, *, decimal: str = "", thousands: str = "") -> Number | None:
    """`1,250` has two readings, and so none unless the caller knows what its mark means.

    >>> read_number("1.250,5").value, read_number("1,250"), read_number("1,250", decimal=",").value
    (1250.5, None, 1.25)
    """
    text = unprotected(cell)
    if _SCIENTIFIC.fullmatch(text):
        return Number(float(text.replace(",", ".")))
    if either := _EITHER.fullmatch(text):
        if either[1] in thousands:
            return Number(float(text.replace(either[1], "")), places=0)
        if either[1] not in decimal:
            return None
    found = _NUMBER.fullmatch(text) if text else None
    if found is None:
        return None
    whole, decimals = re.sub(r"\D", "", found["whole"]), found["decimals"] or ""
    return Number(float(f"0{whole}.{decimals}"), found["mark"] or "", len(decimals))


def read_id(cell: str) -> list[str]:
    """Undo what a spreadsheet did to an ID. Where that is uncertain, give both readings.

    Raises `ValueError`, with the reason, if the ID is not all there.
    """
    if cell.startswith(UNWORKED):
        raise ValueError(
            f'"{cell.removeprefix(UNWORKED)}" is a formula that has not been worked out. '
            "Open the file in a spreadsheet, and save it again."
        )
    cell = unprotected(cell)
    if found := _SCIENTIFIC.fullmatch(cell):
        if len(found[2] or "") == int(found[3]):  # every digit is still there
            return [found[1] + (found[2] or "")]
        raise ValueError(
            f'a spreadsheet has rounded the ID to "{cell}". '
            "Export the list again, or format that column as text before saving."
        )
    if whole := _WHOLE_DECIMAL.fullmatch(cell):
        return [whole[1]]
    if _GROUPED.fullmatch(cell):
        return [re.sub(r"[^0-9]", "", cell), cell]
    return [] if is_empty(cell) else [cell]
