"""Reads a teacher's text files, whichever editor saved them."""

import codecs
import re
from contextlib import suppress
from pathlib import Path

from answertree.files import decode_text
from answertree.teaching.errors import UserError

_DECLARED_ENCODING = re.compile(rb"(?:[^\n]*\n)?[ \t]*#[^\n]*?coding[:=][ \t]*([-\w.]+)")


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error


def read_text(path: Path) -> str:
    return _decoded(read_bytes(path), path)


def read_script(path: Path) -> str:
    """Like `read_text`, but follow a `coding:` line unless the file has since become UTF-8."""
    data = read_bytes(path)
    declared = _DECLARED_ENCODING.match(data)
    if declared and not _is_utf8(data):
        with suppress(LookupError, UnicodeError):
            return unix_lines(codecs.decode(data, declared[1].decode()))
    code = _decoded(data, path)
    if not code.strip():  # it would reach its end, and so give everyone full marks
        raise UserError(f"{path} is empty.")
    return code


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decoded(data: bytes, path: Path) -> str:
    text = decode_text(data)
    if "\0" in text or text.startswith("{\\rtf"):
        raise UserError(f"{path} is not plain text. Save it as plain text, in UTF-8.")
    return unix_lines(text)


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True
