"""The line to the core, which takes one request at a time."""

import json

from ui import TYPE_CHECKING
from ui.browser import browser

if TYPE_CHECKING:
    from collections.abc import Callable

    from answertree.messages import MessageJson
    from ui import Json

# A request that kills a fresh worker each time will not do better on a fourth.
_CRASHES_TOLERATED = 3


class Link:
    def __init__(self) -> None:
        self.state = "loading"  # or "ready", or "failed"
        self.progress = 0.0
        self.has_failed = False  # and has not been ready since, though it may be trying again
        self.reason: MessageJson | None = None
        self.request: Json | None = None  # the one under way
        self._outcomes: tuple[Callable[[Json], None], Callable[[str], None]] | None = None
        self._crashes = 0

    def is_free(self) -> bool:
        return self.request is None and self.state != "failed"

    def send(
        self, request: "Json", replied: "Callable[[Json], None]", failed: "Callable[[str], None]"
    ) -> None:
        self.request, self._outcomes = request, (replied, failed)
        browser.request(json.dumps(request))

    def abandon(self) -> None:
        self.request = self._outcomes = None
        browser.abandon()

    def restart(self) -> None:
        self.state, self._crashes = "loading", 0
        browser.restart()

    def on_status(self, message: "Json") -> None:
        if self._crashes < _CRASHES_TOLERATED:
            status = message["status"]
            self.state, self.progress = status["state"], status["progress"]
            if self.state != "loading":
                self.has_failed, self.reason = self.state == "failed", status["message"]

    def on_reply(self, message: "Json") -> None:
        request, outcomes = self.request, self._outcomes
        self.request = self._outcomes = None
        if request and outcomes:
            if request["op"] in ("save", "run"):
                self._crashes = 0
            outcomes[0](message["reply"])

    def on_no_reply(self, message: "Json") -> None:
        request, outcomes = self.request, self._outcomes
        self.request = self._outcomes = None
        if request and outcomes:
            if request["op"] != "run":
                self._crashes += 1
            if message["reason"] == "unavailable" or self._crashes >= _CRASHES_TOLERATED:
                self.state, self.has_failed = "failed", True
            outcomes[1](message["reason"])
