"""Signing in and out."""

from ui import TYPE_CHECKING
from ui.browser import browser
from ui.session import Session
from ui.words import say, say_of_keeping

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
            "sign-out": lambda _: self._sign_out(everywhere=True),
            "erase": self._erase,
        }
        self.messages: dict[str, Callable[[Json], None]] = {
            "signed-out": lambda _: self._sign_out(everywhere=False),
            "erased": self._on_erased,
        }

    def resume(self) -> None:
        """Go on with the student whom the page found signed in, if any."""
        state, student = self._state, self._state.setting["student"]
        if student:
            state.session = Session(student, state.setting["problems"], state.link)
            state.session.recall(state.setting["lastView"])
            state.link.begin(student)
        elif state.setting["frame"] == "none":  # focus would scroll the page around a frame
            self._focus("student-id")

    def sign_in(self, student: str, *, from_file: bool = False) -> None:
        """Start at once. If the core turns out not to take the ID, `refuse` follows."""
        state = self._state
        self._leave()
        browser.select(student)
        browser.rememberStudent(student, state.remember)
        state.session = Session(student, state.setting["problems"], state.link)
        state.link.begin(student, from_file=from_file)
        browser.recallLastView(student)
        state.remember = False
        self._focus("main")

    def refuse(self, student: str) -> None:
        state, file_waiting = self._state, self._state.file_waiting
        self._sign_out(everywhere=False)
        state.typed_id, state.id_refused, state.file_waiting = student, True, file_waiting

    def on_erase_copies(self, message: "Json") -> None:
        if self._state.dialog:
            self._state.dialog["with_copies"] = message["text"] == "true"

    def on_typing(self, message: "Json") -> None:
        self._state.typed_id, self._state.id_refused = message["text"], False

    def on_remember(self, message: "Json") -> None:
        self._state.remember = message["text"] == "true"

    def _sign_out(self, *, everywhere: bool) -> None:
        self._leave()
        self._state.file_waiting = False
        browser.select("")
        browser.forgetStudent(everywhere)
        self._focus("student-id")

    def _erase(self, _: "Json") -> None:
        state = self._state
        if state.session and state.dialog:
            with_copies = bool(state.dialog.get("with_copies"))
            a_copy_stays = browser.hasCopies() and not with_copies
            browser.forgetLastView(state.session.student)
            browser.erase(with_copies)
            self._sign_out(everywhere=True)
            state.report(say_of_keeping("erased_but_copy") if a_copy_stays else say("erased"))

    def _on_erased(self, _: "Json") -> None:
        """Another tab has erased the work, and this one may have stored some of it since."""
        if self._state.session:
            browser.forgetLastView(self._state.session.student)
            browser.eraseOwn()
            self._sign_out(everywhere=False)
            self._state.report(say("erased"))

    def _leave(self) -> None:
        state = self._state
        state.link.begin("")
        state.session, state.dialog = None, None
        state.typed_id, state.confirming = "", False
        state.report()

    def _start(self, _: "Json") -> None:
        state, student = self._state, self._state.typed_id.strip()
        if not browser.idKey(student):
            state.id_refused = True
            self._focus("student-id")
        elif state.setting["preview"] or browser.hasWork(student):
            self.sign_in(student)
        else:
            state.confirming = True
            self._focus("confirm-id")
            state.link.errand(
                {"op": "identify", "student": student}, lambda reply: self._on_fit(student, reply)
            )

    def _on_fit(self, student: str, reply: "Json | None") -> None:
        state = self._state
        if reply and not reply["fits"] and state.typed_id.strip() == student:
            state.confirming, state.id_refused = False, True
            self._focus("student-id")

    def _change_id(self, _: "Json") -> None:
        self._state.confirming = False
        self._focus("student-id")

    def _ask(self, name: str) -> None:
        self._state.dialog = {"name": name}
        self._focus("close-dialog")
