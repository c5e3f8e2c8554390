"""Committed work that was cleared or replaced, as it stood just before."""

from dataclasses import dataclass

from answertree import fields
from answertree.files import SavedInput, SavedProblem

KEPT = 3


@dataclass(frozen=True, slots=True)
class Erased:
    depth: int  # of the answer that was changed
    texts: tuple[str, ...]  # that answer and those below it, as their fields showed them


def erased_from(work: SavedProblem, depth: int) -> Erased | None:
    """Return what is erased when the answer at `depth` goes; None if there was only emptiness."""
    texts = tuple(_shown(entry) for entry in work.inputs[depth:] if entry.ready)
    return Erased(depth, texts) if any(text.strip() for text in texts) else None


def _shown(entry: SavedInput) -> str:
    return fields.editable(entry.question.field, entry.value)
