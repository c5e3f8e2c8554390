"""Signing in and out."""

from ui import TYPE_CHECKING
from ui.browser import browser
from ui.session import Session
from ui.words import say

if TYPE_CHECKING:
    from collections.abc import Callable

    from ui import Json
    from ui.state import PageState


class Signing:
    def __init__(self, state: "PageState", focus: "Callable[[str], None]") -> None:
        self._state = state
        self._focus = focus
        self.actions: dict[str, Callable[[Json], None]] = {
            "start": self._start,
            "confirm-id": lambda _: self.sign_in(state.typed_id.strip()),
            "change-id": self._change_id,
            "ask-sign-out": lambda _: self._ask("sign_out"),
            "ask-erase": lambda _: self._ask("erase"),
            "sign-out": lambda _: self.sign_out(),
            "erase": self.erase,
        }

    def resume(self) -> None:
        """Go on with the student whom the page found signed in, if any."""
        state, student = self._state, self._state.setting["student"]
        if student:
            state.session = Session(student, state.setting["problems"], state.link)
            state.session.recall(state.setting["lastViews"])
        else:
            state.id_refused = bool(state.typed_id) and not browser.fitsPattern(state.typed_id)
            if not state.setting["framed"]:  # focus would scroll the page around the frame
                self._focus("student-id")

    def sign_in(self, student: str) -> None:
        state = self._state
        self._leave()
        browser.select(student)
        browser.rememberStudent(student, state.remember)
        state.session = Session(student, state.setting["problems"], state.link)
        browser.recallLastView(student)
        state.remember = False
        self._focus("main")

    def sign_out(self) -> None:
        self._leave()
        browser.select("")
        browser.forgetStudent()
        self._focus("student-id")

    def erase(self, _: "Json") -> None:
        if self._state.session:
            browser.forgetLastView(self._state.session.student)
            browser.erase()
        self.sign_out()
        self._state.report(say("erased"))

    def on_typing(self, message: "Json") -> None:
        self._state.typed_id, self._state.id_refused = message["text"], False

    def on_remember(self, message: "Json") -> None:
        self._state.remember = message["text"] == "true"

    def _leave(self) -> None:
        state = self._state
        state.link.abandon()
        state.session, state.dialog = None, None
        state.typed_id, state.confirming = "", False
        state.report()

    def _start(self, _: "Json") -> None:
        state, student = self._state, self._state.typed_id.strip()
        if not browser.fitsPattern(student):
            state.id_refused = True
            self._focus("student-id")
        elif state.setting["preview"] or browser.hasWork(student):
            self.sign_in(student)
        else:
            state.confirming = True
            self._focus("confirm-id")

    def _change_id(self, _: "Json") -> None:
        self._state.confirming = False
        self._focus("student-id")

    def _ask(self, name: str) -> None:
        self._state.dialog = {"name": name}
        self._focus("close-dialog")
