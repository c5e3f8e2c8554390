"""From bytes, as people's programs save them, to text and to JSON."""

import json
import math
from typing import Any, NamedTuple

from answertree.fields.nesting import shallow_json
from answertree.messages import Refusal, say

# Twice what a browser would store for a whole course site.
MAX_FILE_BYTES = 10_000_000

# Lowest first. Left to its statistics, the library reads `print("√2→")` in UTF-8 as Windows-1252,
# and a short class list as UTF-16. Latin-1 takes any bytes, and gives them back as they came.
_PREFERENCE = {"ascii": 0, "utf_8": 0, "cp1252": 1, "latin_1": 2} | dict.fromkeys(
    ("utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"), 3
)
_SIGNATURES = {
    b"%PDF": "PDF",
    b"PK\x03\x04": "ZIP/Office",
    b"\xd0\xcf\x11\xe0": "Office",
    b"{\\rtf": "RTF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"<!DOCTYPE": "HTML",
    b"<!doctype": "HTML",
    b"<html": "HTML",
}


class BadFile(Refusal):
    """A file that cannot be opened."""


class Decoded(NamedTuple):
    text: str
    encoding: str  # as charset_normalizer names it
    marked: bool  # whether a byte order mark came before the text


def decode(data: bytes) -> Decoded:
    # Imported here, because the page fetches it only once the student is at work.
    from charset_normalizer import from_bytes

    readings = from_bytes(
        data, threshold=math.inf, cp_isolation=list(_PREFERENCE), preemptive_behaviour=False
    )
    best = min(readings, key=lambda it: ("\0" in str(it).rstrip("\0"), _PREFERENCE[it.encoding]))
    return Decoded(str(best), best.encoding, best.bom)


def decode_text(data: bytes) -> str:
    return decode(data).text


def parse_json(data: bytes | str) -> Any:
    """Parse a whole file, or raise `BadFile` quickly, whatever it holds."""
    if len(data) > MAX_FILE_BYTES:
        raise BadFile(say("files.too_large", megabytes=MAX_FILE_BYTES // 1_000_000))
    if isinstance(data, bytes):
        for signature, name in _SIGNATURES.items():
            if data.startswith(signature):
                raise BadFile(say("files.other_format", format=name))
        data = decode_text(data)
    # Old editors end a file with Ctrl-Z, and an interrupted copy pads it with zeros.
    text = data.lstrip("\ufeff").rstrip("\x00\x1a \t\r\n")
    if not text:
        raise BadFile(say("files.empty"))
    if text.lstrip()[:1] not in ("[", "{"):
        raise BadFile(say("files.not_ours"))
    try:
        return shallow_json(text, strict=False, parse_constant=_finite, parse_float=_finite)
    except json.JSONDecodeError as error:
        if error.pos >= len(text) or error.msg.startswith("Unterminated"):
            raise BadFile(say("files.cut_short")) from None
        raise BadFile(say("files.broken", line=error.lineno, column=error.colno)) from None
    except ValueError:  # a number with thousands of digits
        raise BadFile(say("files.not_ours")) from None
    except RecursionError:
        raise BadFile(say("files.too_deep")) from None


def _finite(number: str) -> float | None:
    """Python would write `NaN` and `1e999` back in a form that no browser reads."""
    return value if math.isfinite(value := float(number)) else None
