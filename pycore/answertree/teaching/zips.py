"""Zips, as people's systems write them and as we do."""

import io
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime

ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)
ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800
# `zipfile` sets no bound on what the other methods unpack to.
USUAL_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)

_LONGEST_NAME = 1000  # a zip allows 65,535 characters, and patterns are matched against them
_UNDATED = datetime(1980, 1, 1)
_CLUTTER = frozenset({"__macosx", ".ds_store", "thumbs.db", "desktop.ini", ".git"})


def files_in(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    return [entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]


def entry_name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename[:_LONGEST_NAME]
    if not entry.flag_bits & _NAMED_IN_UTF8:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def is_clutter(name: str) -> bool:
    """Whether a file or folder is one that a system adds unasked."""
    return name.lower() in _CLUTTER or name.startswith(("._", "~$"))


def zipped(files: Mapping[str, bytes], date: datetime = _UNDATED) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name, date.timetuple()[:6])
            entry.external_attr = 0o644 << 16
            method = zipfile.ZIP_STORED if name.endswith(".bin") else zipfile.ZIP_DEFLATED
            archive.writestr(entry, content, method)
    return buffer.getvalue()
