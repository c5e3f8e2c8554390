"""How the core stands, and the errands that are with it. ../core.js makes the requests."""

import json

from ui import TYPE_CHECKING
from ui.browser import browser

if TYPE_CHECKING:
    from collections.abc import Callable

    from answertree.messages import MessageJson
    from ui import Json

    Done = Callable[[Json | None], None]


class Link:
    def __init__(self) -> None:
        self.state = "loading"  # or "ready", or "failed"
        self.progress = 0.0
        self.has_failed = False  # and has not been ready since, though it may be trying again
        self.reason: MessageJson | None = None
        self._errands: dict[int, Done] = {}

    def begin(self, student: str, *, from_file: bool = False) -> None:
        """Go on with another student, or with nobody. Errands under way get no reply."""
        self._errands.clear()
        browser.begin(student, from_file)

    def errand(self, request: "Json", done: "Done | None" = None) -> None:
        """Queue a request behind the events so far. `done` gets its reply, or None if none came."""
        ticket = browser.ask(json.dumps(request))
        if done:
            self._errands[ticket] = done

    def restart(self) -> None:
        self.state = "loading"
        browser.restart()

    def on_status(self, status: "Json") -> None:
        self.state, self.progress = status["state"], status.get("progress", 0)
        if self.state != "loading":
            self.has_failed, self.reason = self.state == "failed", status.get("message")

    def on_reply(self, message: "Json") -> None:
        if done := self._errands.pop(message["ticket"], None):
            done(message["reply"])
