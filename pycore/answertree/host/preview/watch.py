"""Notices saved files by their size and time, which works on every system and network drive."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from answertree.teaching.source import Source, pictures

Stamps = dict[Path, tuple[int, int]]

_RELEVANT = {"py", "toml", "txt", "whl", "csv", "tsv", "json", *pictures.FORMATS}


def watched(path: Path, source: Source | None) -> set[Path]:
    """Return the files whose change, arrival or removal could change the site."""
    root = path if path.is_dir() else path.parent
    folders = {root}
    if path.is_dir():
        folders |= {entry for entry in _listing(root) if entry.is_dir()}
    relevant = set(_RELEVANT)
    if source:
        included = source.included.values()
        folders |= {file.parent for file in (*source.scripts, *included, *attachments(source))}
        relevant |= {file.suffix[1:].lower() for file in included}
    files = (entry for folder in folders for entry in _listing(folder))
    return {path, *(file for file in files if file.suffix[1:].lower() in relevant)}


def attachments(source: Source) -> list[Path]:
    """Return the files that go into a site without being read into the assignment."""
    wheels = [source.folder / name for name in source.assignment.packages if name.endswith(".whl")]
    return [*source.released_pictures.values(), *wheels]


def stamps(paths: Iterable[Path]) -> Stamps:
    found: Stamps = {}
    for path in paths:
        with suppress(OSError):  # an editor that saves by renaming has just moved it
            status = path.stat()
            found[path] = (status.st_mtime_ns, status.st_size)
    return found


def _listing(folder: Path) -> list[Path]:
    try:
        return [entry for entry in folder.iterdir() if not entry.name.startswith(".")]
    except OSError:
        return []
