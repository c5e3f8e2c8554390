"""Writes a file whole or not at all."""

from contextlib import suppress
from pathlib import Path

from answertree.host.errors import UserError


def write(path: Path, data: bytes) -> None:
    partial = path.with_name(f".{path.name}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_symlink() or (path.exists() and not path.is_file()):
            path.write_bytes(data)  # such as /dev/stdout, which must not be replaced
        else:
            partial.write_bytes(data)
            partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        hint = " Is it open in another program?" if isinstance(error, PermissionError) else ""
        raise UserError(f"Cannot write {path}: {error.strerror}.{hint}") from None
