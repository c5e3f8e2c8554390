"""Notices saved files by their size and time, which works on every system and network drive."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from answertree.teaching.source import Course, Source, pictures
from answertree.teaching.source.settings_file import COURSE_FILE

Stamps = dict[Path, tuple[int, int]]

_RELEVANT = {"py", "toml", "txt", "whl", "csv", "tsv", "json", "pdf", *pictures.FORMATS}


def watched(path: Path, loaded: Source | Course | None) -> set[Path]:
    """Return the files whose change, arrival or removal could change the site."""
    root = path if path.is_dir() else path.parent
    # A course above an assignment gives it defaults.
    settings = {above / COURSE_FILE for above in root.resolve().parents}
    folders = {root}
    if path.is_dir():
        folders |= {entry for entry in _listing(root) if entry.is_dir()}
    relevant = set(_RELEVANT)
    for source in loaded.sources if loaded else ():
        included = source.included.values()
        folders.add(source.folder)
        folders |= {file.parent for file in (*source.scripts, *included, *attachments(source))}
        relevant |= {file.suffix[1:].lower() for file in included}
    files = (entry for folder in folders for entry in _listing(folder))
    return {path, *settings, *(file for file in files if file.suffix[1:].lower() in relevant)}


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
