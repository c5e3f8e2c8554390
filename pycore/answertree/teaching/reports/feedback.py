"""A page for each student, with their questions, answers and marks."""

import json
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO

from answertree.teaching.grading.marking import Outcome
from answertree.teaching.grading.outcomes import read_outcome
from answertree.teaching.grading.records import Gradebook, Marked
from answertree.teaching.reports.pages import Pages
from answertree.teaching.site import Kit
from answertree.teaching.source import Source
from answertree.teaching.writing import replace

_RESERVED = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9])(\..*)?|", re.IGNORECASE)


class Feedback:
    """Whose a file is shows only once all are read, so outcomes wait in `spool`, not in memory."""

    def __init__(self, source: Source, kit: Kit, spool: IO[bytes]) -> None:
        self._pages = Pages(source, kit, source.assignment.language)
        self._spool = spool
        self._places: dict[int, int] = {}

    def keep(self, work: Marked, outcomes: Sequence[Outcome]) -> None:
        self._places[work.number] = self._spool.tell()
        self._spool.write(json.dumps(outcomes).encode() + b"\n")

    def write(self, book: Gradebook, folder: Path, on_page: Callable[[], None]) -> None:
        taken: set[str] = set()
        for student in book.students:
            self._spool.seek(self._places[student.work.number])
            outcomes = [*map(read_outcome, json.loads(self._spool.readline()))]
            page = self._pages.render(
                "feedback.html", student=student, outcomes=outcomes, out_of=book.out_of
            )
            replace(folder / _file_name(student.id, taken), page)
            on_page()


def _file_name(student: str, taken: set[str]) -> str:
    """Return a name that stays in its folder, and is no one else's on any file system."""
    stem = re.sub(r"[^\w@.-]+", "_", student)[:50].strip("._")
    stem = f"student-{stem}" if _RESERVED.fullmatch(stem) else stem
    name, count = stem, 1
    while name.casefold() in taken:
        count += 1
        name = f"{stem} ({count})"
    taken.add(name.casefold())
    return f"{name}.html"
