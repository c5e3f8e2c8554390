"""Refuses an output that would take the place of what cannot be made again."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from answertree.files import BadFile, parse_json, read_problems
from answertree.teaching.errors import UserError
from answertree.teaching.grading.arrivals import Arrival, arrivals
from answertree.teaching.grading.hand_marks import holds_marks
from answertree.teaching.source import Course, Source
from answertree.teaching.source.settings_file import COURSE_FILE, SETTINGS_FILE


def files_of(subject: Source | Course) -> list[Path]:
    """Return the teacher's files that an assignment or a course is read from."""
    files = [subject.folder / COURSE_FILE]
    for source in subject.sources:
        files += [source.folder / SETTINGS_FILE, *source.paths.values(), *source.scripts]
        files += [*source.included.values(), *source.released_pictures.values()]
    return files


def refuse_to_overwrite(outputs: Sequence[Path], inputs: Iterable[Path]) -> None:
    taken = set(map(_identity, inputs))
    for path in outputs:
        if _identity(path) in taken:
            raise UserError(
                f"{path} is already in use here, and would be overwritten. Use a new name."
            )
        taken.add(_identity(path))
    for path in filter(os.path.isfile, outputs):
        if holds_marks(path):
            raise UserError(
                f"{path} holds marks, and would be overwritten. Use a new name, and give that "
                "file as --marks."
            )
        if any(_is_saved_work(each) for each in arrivals([path]) if isinstance(each, Arrival)):
            raise UserError(
                f"{path} holds saved answers or problems, and would be overwritten. Use a new name."
            )


def _identity(path: Path) -> object:
    """One file may have several names: on Windows and macOS, in capitals and without."""
    try:
        status = path.stat()
    except OSError:
        return path.resolve()
    return (status.st_dev, status.st_ino) if status.st_ino else path.resolve()


def _is_saved_work(arrival: Arrival) -> bool:
    try:
        read_problems(parse_json(arrival.data), trees=False)
    except BadFile:
        return False
    return True
