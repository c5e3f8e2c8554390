"""What every operation of the desk is given."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from answertree.teaching.desk.wheels import dropped_wheel
from answertree.teaching.errors import UserError
from answertree.teaching.jobs import Runtime
from answertree.teaching.placing import Placement, place
from answertree.teaching.site import Kit
from answertree.teaching.source import Source

T = TypeVar("T")

_RUNTIMES = frozenset({Runtime.PAGE, Runtime.KATEX})


class Desk:
    """Bytes never pass as JSON: the page writes and reads files under `root`."""

    def __init__(self, kit: Kit, root: Path) -> None:
        self.root = root
        self.work = root / "work"  # the teacher's folder
        self.inbox = root / "in"  # what was dropped, to be opened or graded
        self.outbox = root / "out"  # what is to be downloaded
        for folder in (self.work, self.inbox, self.outbox):
            folder.mkdir(parents=True, exist_ok=True)
        self.kit = replace(kit, fetch_wheel=lambda *wanted: dropped_wheel(self.work, *wanted))
        self.news: object = None
        self._kept: dict[object, Any] = {}

    def progress(self, news: object) -> None:
        """Tell whoever waits for the running task. Only the latest news is passed on."""
        self.news = news

    def shown(self, message: str) -> str:
        """Return a message without the folders that the teacher knows nothing of."""
        for folder in (self.work, self.inbox, self.outbox):
            message = message.replace(f"{folder}{os.sep}", "")
        return message

    def kept(self, make: Callable[[], T]) -> T:
        """Return the one result of `make` for this desk. A new worker starts without it."""
        if make not in self._kept:
            self._kept[make] = make()
        value: T = self._kept[make]
        return value

    def place(self, source: Source, *, solutions: bool = True, command: str = "") -> Placement:
        """Place every problem in the page's Python, which is all that a browser has.

        With `command`, refuse a problem that needs more, and name that command for it.
        """
        placement = place(source, self.kit, _RUNTIMES, solutions=solutions)
        if command and placement.stranded:
            advice = (
                "The desk has only the page's Python. For your own, install answertree and run "
                f"`answertree {command}` on this folder."
            )
            raise UserError("\n".join([*placement.stranded, *placement.notes, advice]))
        return placement
