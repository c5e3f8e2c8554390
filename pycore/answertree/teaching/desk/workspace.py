"""The teacher's folder on the desk."""

from pathlib import Path

from answertree.teaching.errors import UserError


def folder(root: Path) -> Path:
    """The folder keeps its own name, since that is the id of an assignment that sets none."""
    for path in (root / "work").glob("*"):
        return path
    raise UserError("The folder has no files.")
