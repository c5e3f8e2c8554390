"""Every file in what the teacher was given: folders, zips, and zips in zips.

Nothing is unpacked to disk, and no more than one file is in memory at a time.
"""

import io
import os
import stat
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import IO

from answertree.files import MAX_FILE_BYTES
from answertree.teaching.grading.records import Rejection
from answertree.teaching.zips import (
    ENCRYPTED,
    USUAL_METHODS,
    ZIP_ERRORS,
    entry_name,
    files_in,
    is_clutter,
)

MAX_NESTED_ZIP_BYTES = 100_000_000
MAX_ZIP_DEPTH = 3
MAX_ZIP_ENTRIES = 100_000
# Saved files shrink about 5 to 40 times. Zips made to fill a disk shrink 1,000 times.
MAX_EXPANSION = 100
_FREE_BYTES = 2_000_000  # so little is harmless at any ratio

_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
_DOCUMENT_PARTS = ("[Content_Types].xml", "mimetype")


@dataclass(frozen=True, slots=True)
class Arrival:
    file: str
    data: bytes
    modified: float


@dataclass(slots=True)
class _Allowance:
    """The bytes that a zip may still unpack to, with all the zips inside it."""

    left: int


def arrivals(paths: Sequence[Path]) -> Iterator[Arrival | Rejection]:
    for label, found in _on_disk(paths):
        if isinstance(found, Rejection):
            yield found
            continue
        try:
            yield from _read_file(label, found)
        except OSError as error:
            yield Rejection(label, f"It cannot be read: {error.strerror}.")


def estimate(paths: Sequence[Path]) -> int:
    """Count the files for a progress bar. A zip in a zip counts as one."""
    count = 0
    for _, found in _on_disk(paths):
        count += 1
        if isinstance(found, Path) and found.suffix.lower() == ".zip" and found.is_file():
            with suppress(*ZIP_ERRORS), zipfile.ZipFile(found) as archive:
                count += max(0, len(files_in(archive)) - 1)
    return count


def _on_disk(paths: Sequence[Path]) -> Iterator[tuple[str, Path | Rejection]]:
    """Name each file as briefly as tells it from the others, and yield it once."""
    roots = list({Path(os.path.abspath(path)): path for path in paths}.items())  # noqa: PTH100
    names = Counter(root.name for root, _ in roots)
    folders = {root for root, _ in roots if root.is_dir()}
    for root, typed in roots:
        label = root.name if names[root.name] == 1 else typed.as_posix()
        if not folders.isdisjoint(root.parents):
            continue
        if root in folders:
            yield from _walk(root, "" if len(roots) == 1 else f"{label}/")
        else:
            yield label, root


def _walk(folder: Path, prefix: str) -> Iterator[tuple[str, Path | Rejection]]:
    try:
        names = sorted(path.name for path in folder.iterdir())
    except OSError as error:
        yield prefix, Rejection(prefix or folder.name, f"It cannot be read: {error.strerror}.")
        return
    for name in names:
        path, label = folder / name, prefix + name
        if is_clutter(name):
            yield label, _clutter(label)
        elif not os.path.isdir(path):  # noqa: PTH112 (it never raises)
            yield label, path
        elif path.is_symlink():
            yield label, Rejection(label, "It is a link to a folder, which is not followed.")
        else:
            yield from _walk(path, f"{label}/")


def _read_file(label: str, path: Path) -> Iterator[Arrival | Rejection]:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        yield Rejection(label, "It is not an ordinary file.")
        return
    with path.open("rb") as stream:
        if stream.peek(4).startswith(_ZIP_MARKS):
            yield from _unzip(label, stream, status.st_size, depth=1, outer=None)
        elif status.st_size > MAX_FILE_BYTES:
            yield _too_large(label, status.st_size)
        else:
            yield Arrival(label, stream.read(), status.st_mtime)


def _unzip(
    label: str, stream: IO[bytes], size: int, depth: int, outer: _Allowance | None
) -> Iterator[Arrival | Rejection]:
    try:
        archive = zipfile.ZipFile(stream)
    except ZIP_ERRORS:
        yield Rejection(label, "This zip is damaged or cut short. Download it again.")
        return
    with archive:
        entries = files_in(archive)
        wanted = [entry for entry in entries if not _refuse(label, entry)]
        allowance = outer or _Allowance(10 * _FREE_BYTES + MAX_EXPANSION * size)
        # One student's blank pictures must not cost the others their grades.
        if too_much := sum(entry.file_size for entry in wanted) > allowance.left:
            wanted = [entry for entry in wanted if not _swells(entry)] or wanted
        unpacked = sum(entry.file_size for entry in wanted)
        if any(entry.filename in _DOCUMENT_PARTS for entry in entries):
            yield Rejection(label, "This is an office document, not saved answers.")
        elif not entries:
            yield Rejection(label, "This zip is empty.")
        elif depth > MAX_ZIP_DEPTH:
            yield Rejection(
                label, f"It is a zip inside {MAX_ZIP_DEPTH} others, so it was not opened."
            )
        elif len(entries) > MAX_ZIP_ENTRIES:
            yield Rejection(label, f"This zip holds more than {MAX_ZIP_ENTRIES:,} files.")
        elif unpacked > allowance.left:
            yield Rejection(label, f"This zip unpacks to {_size(unpacked)}, so it was not opened.")
        else:
            allowance.left -= unpacked
            # What one student's zip uses up must not be taken from the next one's.
            shared = allowance if depth > 1 else None
            for entry in entries:
                name = f"{label}/{entry_name(entry)}"
                if too_much and _swells(entry):
                    yield _refuse(name, entry) or _too_large(name, entry.file_size)
                else:
                    yield from _read_entry(name, archive, entry, depth, shared)


def _swells(entry: zipfile.ZipInfo) -> bool:
    return entry.file_size > MAX_EXPANSION * entry.compress_size


def _read_entry(
    label: str,
    archive: zipfile.ZipFile,
    entry: zipfile.ZipInfo,
    depth: int,
    allowance: _Allowance | None,
) -> Iterator[Arrival | Rejection]:
    if rejection := _refuse(label, entry):
        yield rejection
        return
    try:
        with archive.open(entry) as stream:
            data = stream.read(entry.file_size + 1)  # with no size, it would unpack all at once
    except ZIP_ERRORS:
        yield Rejection(label, "This part of the zip is damaged.")
        return
    if data.startswith(_ZIP_MARKS):
        yield from _unzip(label, io.BytesIO(data), entry.compress_size, depth + 1, allowance)
    else:
        yield Arrival(label, data, _modified(entry))


def _refuse(label: str, entry: zipfile.ZipInfo) -> Rejection | None:
    """Judge an entry by its header, which `zipfile` holds it to."""
    name = entry.filename.replace("\\", "/")
    if any(map(is_clutter, name.split("/"))):
        return _clutter(label)
    if entry.flag_bits & ENCRYPTED:
        return Rejection(label, "It is locked with a password.")
    most = MAX_NESTED_ZIP_BYTES if name.lower().endswith(".zip") else MAX_FILE_BYTES
    if entry.file_size > min(most, _FREE_BYTES + MAX_EXPANSION * entry.compress_size):
        return _too_large(label, entry.file_size)
    if entry.compress_type not in USUAL_METHODS:
        return Rejection(label, "It is packed by an unusual method. Unpack the zip first.")
    return None


def _modified(entry: zipfile.ZipInfo) -> float:
    try:
        return datetime(*entry.date_time).timestamp()
    except (ValueError, OSError, OverflowError):
        return 0.0


def _clutter(label: str) -> Rejection:
    return Rejection(label, "It is a system file, not a student's.", clutter=True)


def _too_large(label: str, size: int) -> Rejection:
    return Rejection(label, f"At {_size(size)} it is far too large to be saved answers.")


def _size(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"
