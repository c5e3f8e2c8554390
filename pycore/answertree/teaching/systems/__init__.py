"""Course systems: one adapter each, for the paths in its zip and for its sheet of grades."""

from collections.abc import Sequence

from answertree.teaching.sheets.cells import Row
from answertree.teaching.systems import blackboard, brightspace, canvas, moodle, teams
from answertree.teaching.systems.model import Sender, Sheet, Unfillable

__all__ = ["Sender", "Sheet", "Unfillable", "find_sender", "recognise"]

# Canvas's names are the easiest to match by chance, so they come last.
_SENDERS = (moodle.sender, blackboard.sender, brightspace.sender, teams.sender, canvas.sender)
_SHEETS = (canvas.Gradebook, brightspace.Export, blackboard.GradeCenter, moodle.Worksheet, Sheet)


def find_sender(path: str) -> Sender | None:
    """The outermost name counts, since the student chose what follows it."""
    found = filter(None, (read(path) for read in _SENDERS))
    return min(found, key=lambda sender: sender.span[0], default=None)


def recognise(titles: tuple[str, ...], rows: Sequence[Row]) -> Sheet:
    return next(sheet for kind in _SHEETS if (sheet := kind(titles, rows)).fits())
