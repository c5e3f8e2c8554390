"""Blackboard's zip and its Grade Center download, after its guide to working offline."""

import re

from answertree.teaching.sheets.cells import Number, plain, read_number
from answertree.teaching.systems.model import Sender, Sheet, Unfillable

SYSTEM = "Blackboard"
# Title, username, a word for "attempt" and the time. With no file's name, it is the receipt.
_PATH = re.compile(r"(?<![^/])[^/_]+_([^/]+?)_[^\W\d_]+_([0-9]{4}(?:-[0-9]{2}){5})(?:_|(?=\.txt$))")
_ITEM = re.compile(r"(.*?) ?\[[^\[\]:]+: ?([^\[\]]*)\] ?\|[0-9]+")
_POINTS = re.compile(r"([0-9][0-9,.]*) ?(.*)")


def sender(path: str) -> Sender | None:
    if not (found := _PATH.search(path)):
        return None
    # The title and the username may both hold the underscore that parts them.
    words = found[1].split("_")
    logins = tuple("_".join(words[at:]) for at in range(len(words)))
    return Sender(SYSTEM, found.span(), logins=logins, order=int(found[2].replace("-", "")))


class GradeCenter(Sheet):
    system, kind = SYSTEM, "Blackboard gradebook"

    def fits(self) -> bool:
        return bool(self._titled(_ITEM))

    def items(self) -> dict[int, str]:
        return {at: title for at, title in self._titled(_ITEM).items() if self._points(at)}

    def is_ungraded(self, cell: str) -> bool:
        """An attempt that waits for its grade shows as "Needs Grading" or "In Progress"."""
        return read_number(cell, decimal=".,") is None

    def maximum(self, column: int) -> Number:
        if not (points := self._points(column)):
            raise Unfillable("it is worked out by Blackboard, or its heading gives no total.")
        if points[2].casefold() not in ("", "score"):
            raise Unfillable(
                f'it shows grades as "{points[2]}". Set its primary display to Score and download '
                'it again. If these are points, change that word in the heading to "Score".'
            )
        return self.stated([points[1]], decimal=".", thousands=",")

    def _points(self, column: int) -> re.Match[str] | None:
        """A calculated column has "up to" before its total."""
        item = _ITEM.fullmatch(plain(self.titles[column]))
        return _POINTS.fullmatch(item[2]) if item else None
