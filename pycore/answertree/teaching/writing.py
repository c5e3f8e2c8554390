"""Writes a file whole or not at all."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from answertree.teaching.errors import UserError

# Windows takes these for devices, whatever ending follows.
DEVICE_NAMES = r"con|prn|aux|nul|(?:com|lpt)\d"


def write(path: Path, data: bytes) -> None:
    """Write where the user said, which may be a link or a device such as /dev/stdout."""
    with _reporting(path):
        if path.is_symlink() or (path.exists() and not path.is_file()):
            path.write_bytes(data)
        else:
            replace(path, data)


def replace(path: Path, data: bytes) -> None:
    """Write under a name of our own choice. A link there goes, and what it led to stays."""
    partial = path.with_name(f".{path.name}.partial")
    with _reporting(path):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            partial.write_bytes(data)
            with suppress(OSError):  # grades that were kept from other users stay so
                shutil.copymode(path, partial)
            partial.replace(path)
        except OSError:
            with suppress(OSError):
                partial.unlink()
            raise


def remove(path: Path) -> None:
    with _reporting(path):
        path.unlink()


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.{_hint(path, error)}") from None


def _hint(path: Path, error: OSError) -> str:
    if not isinstance(error, PermissionError):
        return ""
    # A rename has two names. If only that failed, the folder let us write, and the file is held.
    held = error.filename2 is not None
    return " Is it open in another program?" if held else f" Is {path.absolute().parent} read-only?"
