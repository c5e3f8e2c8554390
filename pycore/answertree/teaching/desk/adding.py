"""Where a new file may go in the teacher's folder, so that it can be saved and opened again."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from answertree.teaching.desk import opening
from answertree.teaching.desk.context import Desk
from answertree.teaching.desk.editing import Folder
from answertree.teaching.errors import UserError

_NOTHING = "Nothing was added."


@dataclass(frozen=True, slots=True)
class Places:
    paths: list[tuple[int, str]]  # the number of each file to add, and where it goes
    replaced: str  # the files that are there already, in words


def place_files(desk: Desk, folder: str, sizes: Sequence[tuple[str, int]]) -> Places:
    """Judge the files that were dropped or chosen, by their names and sizes."""
    within = Folder(desk)
    present = within.sizes()
    spellings = {path.casefold(): path for path in present}
    paths, after = [], dict(present)
    for number, (name, size) in enumerate(sizes):
        given = PurePosixPath(opening.tidy(name))
        if opening.is_hidden(given):
            continue
        if size > opening.MAX_FILE_BYTES:
            raise UserError(f"{name} is {opening.megabytes(size)}, and {opening.LIMIT}. {_NOTHING}")
        path = (folder / given).as_posix()
        path = spellings.get(path.casefold(), path)
        if path not in present:
            refuse_obstacles(path, present)
        paths.append((number, path))
        after[path] = size
    if not paths:
        raise UserError(f"That is empty, or holds only hidden files. {_NOTHING}")
    if sum(after.values()) > opening.MAX_TOTAL_BYTES or len(after) > opening.MAX_FILES:
        raise UserError(f"The folder would be too large. {opening.LIMIT_IN_ALL}. {_NOTHING}")
    return Places(paths, opening.listed(path for _, path in paths if path in present))


def refuse_obstacles(path: str, present: Iterable[str]) -> None:
    """Case does not count, since Windows and macOS would keep only one of the two files."""
    new = f"{path.casefold()}/"
    for other in present:
        old = f"{other.casefold()}/"
        if old.startswith(new) or new.startswith(old):
            raise UserError(f"{other} is in the way of {path}.")


OPERATIONS = {"place_files": place_files}
