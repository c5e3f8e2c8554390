"""Reads a teacher's text files, whichever editor saved them."""

import re
from contextlib import suppress
from pathlib import Path

from answertree.files import decode, decode_text
from answertree.teaching.errors import UserError

_DECLARED_ENCODING = re.compile(rb"(?:[^\n]*\n)?[ \t]*#[^\n]*?coding[:=][ \t]*([-\w.]+)")


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error


def read_text(path: Path) -> str:
    return _plain(decode_text(read_bytes(path)), path)


def read_script(path: Path) -> str:
    """Like `read_text`, but follow a `coding:` line unless the file has since become Unicode."""
    data = read_bytes(path)
    code, encoding, _ = decode(data)
    if encoding in ("cp1252", "latin_1") and (declared := _DECLARED_ENCODING.match(data)):
        with suppress(LookupError, UnicodeError):
            code = data.decode(declared[1].decode())
    if not code.strip():  # it would reach its end, and so give everyone full marks
        raise UserError(f"{path} is empty.")
    return _plain(code, path)


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _plain(text: str, path: Path) -> str:
    if "\0" in text or text.startswith("{\\rtf"):
        raise UserError(f"{path} is not plain text. Save it as plain text, in UTF-8.")
    return unix_lines(text)
