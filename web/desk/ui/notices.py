"""One message at a time, under the header."""

import sys

from . import TYPE_CHECKING
from .bridge import Cancelled, Refused, call
from .nodes import banner, button, el, icon
from .tab import Part

if TYPE_CHECKING:
    from . import Json
    from .nodes import Child

_GOOD_NEWS_MS = 8000


class Notices(Part):
    name = "notices"

    def reset(self) -> None:
        self._text, self._tone = "", ""
        self._buttons: tuple[Child, ...] = ()

    def notify(self, text: str, tone: str = "good", *buttons: "Child") -> None:
        self._text, self._tone, self._buttons = text, tone, buttons
        if tone != "danger":  # which is an alert
            call("announce", text)
        if tone == "good":
            call("after", "notices.fade", _GOOD_NEWS_MS)

    clear = reset

    def explain(self, error: Exception) -> None:
        if not isinstance(error, Cancelled):
            self.notify(self.described(error), "danger")

    def described(self, error: Exception) -> str:
        if isinstance(error, Refused):
            return error.message
        sys.print_exception(error, sys.stderr)  # type: ignore[attr-defined]  # MicroPython's
        return f"The desk has a fault of its own ({type(error).__name__}: {error})."

    def on_fail(self, event: "Json") -> None:
        self.notify(event["message"], "danger")

    def on_dismiss(self, _: "Json") -> None:
        self.clear()
        self.desk.focus("tab-" + self.desk.tab)

    def on_fade(self, _: "Json") -> None:
        if self._tone == "good" and not self._buttons:
            self.clear()

    def draw(self) -> "Child":
        return self._python(), self._update(), self._notice() if self._text else None

    def _update(self) -> "Child":
        if not self.desk.offline.get("updateWaiting"):
            return None
        text = el("p", "", "A newer desk is ready. Your stored work carries over.")
        return banner("info", text, button("desk.update", "button small", "Load the update"))

    def _python(self) -> "Child":
        python = self.desk.python
        if python["state"] != "failed":
            return None
        text = el("p", {"role": "alert"}, "Python could not start. " + python.get("message", ""))
        return banner("danger", text, button("desk.reload", "button small", "Try again"))

    def _notice(self) -> "Child":
        text = el("p", {"class": "lines", "role": self._tone == "danger" and "alert"}, self._text)
        dismiss = button("notices.dismiss", "dismiss", icon("cross"), aria_label="Dismiss")
        return el("div", "notice " + self._tone, banner(self._tone, text, self._buttons, dismiss))
