"""Writes new files, and never over old ones."""

from collections.abc import Mapping
from pathlib import Path

from answertree.teaching.errors import UserError


def create(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Write every file or, if one is in the way or cannot be written, none."""
    if taken := [name for name in contents if is_taken(folder / name)]:
        raise UserError(f"{folder} already has {', '.join(taken)}. Nothing was written.")
    written: list[Path] = []
    try:
        for name, content in contents.items():
            path = folder / name
            if not path.resolve().is_relative_to(folder.resolve()):
                raise PermissionError(0, "a link leads out of the folder", str(path))
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                written.append(path)
                file.write(content)
    except OSError as error:
        for path in written:
            path.unlink()
        raise UserError(f"Cannot write {error.filename or folder}: {error.strerror}.") from error


def is_taken(path: Path) -> bool:
    return path.exists() or path.is_symlink()
