"""Writes a build to disk without ever touching a file that an earlier build did not write."""

import json
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from answertree.teaching.errors import UserError
from answertree.teaching.site.assets import FOLDER
from answertree.teaching.site.builder import GIT_ATTRIBUTES
from answertree.teaching.writing import replace, write

# Lists what was written, so that the next build knows what it may replace and remove.
RECORD = "answertree-files.json"
_GENERATOR = b'<meta name="generator" content="answertree">'
_OWN_NAME = re.compile(rf"({FOLDER}/)?\w[\w.-]*|{re.escape(GIT_ATTRIBUTES)}")
# A server may be reading the folder, and these refer to all the rest.
_WRITTEN_LAST = (".html", "service-worker.js")


def write_folder(out: Path, files: Mapping[str, bytes]) -> None:
    with _reporting(out):
        if out.exists() and not out.is_dir():
            raise UserError(f"{out} is a file. A site needs a folder: choose another with -o.")
        earlier = written_files(out)
        theirs = out / GIT_ATTRIBUTES
        if theirs.exists() and not _holds(theirs, files.get(GIT_ATTRIBUTES, b"")):
            earlier -= {GIT_ATTRIBUTES}
            files = {name: content for name, content in files.items() if name != GIT_ATTRIBUTES}
        for name, content in files.items():
            path = out / name
            if name not in earlier and path.exists() and not _holds(path, content):
                raise UserError(
                    f"{path} was not written by answertree, and the site would replace it. "
                    "Move it, or choose another folder with -o."
                )
        (out / FOLDER).mkdir(parents=True, exist_ok=True)
        # First both sets, so that an interrupted build leaves nothing unaccounted for.
        _record(out, earlier | set(files))
        for name in sorted(
            files, key=lambda name: [name.endswith(end) for end in reversed(_WRITTEN_LAST)]
        ):
            _update(out / name, files[name])
        for name in earlier - set(files):
            (out / name).unlink(missing_ok=True)
        _record(out, set(files))


def write_file(out: Path, content: bytes) -> None:
    with _reporting(out):
        if out.is_file() and out.stat().st_size and not _is_ours(out):
            raise UserError(
                f"{out} was not written by answertree. Move it, or choose another name with -o."
            )
        if not _holds(out, content):
            write(out, content)


def earlier_pages(out: Path) -> list[bytes]:
    """Return the pages of whatever was last built there."""
    with suppress(OSError, KeyError, zipfile.BadZipFile):  # writing will say what is wrong
        if out.is_dir():
            paths = (out / name for name in sorted(written_files(out)) if name.endswith(".html"))
            return [path.read_bytes() for path in paths if path.is_file()]
        if not zipfile.is_zipfile(out):
            return [out.read_bytes()]
        with zipfile.ZipFile(out) as archive:
            return [archive.read("index.html")]
    return []


@contextmanager
def _reporting(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"Cannot write {error.filename or out}: {error.strerror}.") from None


def written_files(out: Path) -> set[str]:
    try:
        names = json.loads((out / RECORD).read_bytes())
    except (FileNotFoundError, ValueError):
        return set()
    if not isinstance(names, list):
        return set()
    return {name for name in names if isinstance(name, str) and _OWN_NAME.fullmatch(name)}


def record_of(names: Iterable[str]) -> bytes:
    return json.dumps(sorted(names), indent=0).encode()


def _record(out: Path, names: set[str]) -> None:
    _update(out / RECORD, record_of(names))


def _is_ours(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        with path.open("rb") as file:
            return _GENERATOR in file.read(4096)
    try:
        with zipfile.ZipFile(path) as archive, archive.open("index.html") as page:
            return _GENERATOR in page.read(4096)
    except (KeyError, zipfile.BadZipFile):
        return False


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content


def _update(path: Path, content: bytes) -> None:
    if not _holds(path, content):  # otherwise its date stays, so that an upload can skip it
        replace(path, content)
