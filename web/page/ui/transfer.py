"""Work leaving the page as a file or as text, and coming back."""

from ui import TYPE_CHECKING
from ui.browser import browser
from ui.draw_dialog import TEXT_FIELD
from ui.draw_problem import file_notes
from ui.words import say, say_of_keeping, tell

if TYPE_CHECKING:
    from collections.abc import Callable

    from ui import Json
    from ui.session import Session
    from ui.signing import Signing
    from ui.state import PageState


class Transfer:
    def __init__(self, state: "PageState", signing: "Signing", paint: "Callable[[], None]") -> None:
        self._state = state
        self._signing = signing
        self._paint = paint
        self._wanted = ""  # "download", "share" or "copy", while the file is being made
        self._content = ""  # the core's name for what that file holds
        self._session: Session | None = None  # for whom a file is being made or read
        self.actions: dict[str, Callable[[Json], None]] = {
            "download": lambda _: self._make_file("download"),
            "share": lambda _: self._make_file("share"),
            "copy-work": lambda _: self._make_file("copy"),
            "copy": lambda _: browser.copy(TEXT_FIELD),
            "ask-paste": self._ask_paste,
            "paste": self._paste,
            "switch": self._switch,
            "open-anyway": self._open_anyway,
        }
        self.messages: dict[str, Callable[[Json], None]] = {
            "shared": lambda _: self._note_taken(sure=True),
            "share-failed": lambda _: self._download(),
            "copied": self._on_copied,
            "file-chosen": lambda _: self._open(),
            "file-too-large": self._on_too_large,
            "file-unreadable": lambda _: state.report(say("file_unreadable"), bad=True),
        }

    def catch_up(self) -> None:
        """Signing in or out ends the errands under way, but a chosen file is still to be opened."""
        if self._session is not self._state.session:
            self._session, self._wanted, self._content = self._state.session, "", ""
            if self._state.file_waiting:
                self._open()

    def _make_file(self, purpose: str) -> None:
        session, is_under_way = self._state.session, bool(self._wanted)
        if session is None:
            return
        session.emit({"type": "settle"})
        self._wanted = purpose
        if self._state.link.has_failed:
            self._on_file(None)
        elif not is_under_way:
            self._state.report(say("preparing"))
            session.errand({"op": "download"}, self._on_file)

    def _on_file(self, reply: "Json | None") -> None:
        """Deliver the core's file or, if Python cannot start, one made from storage."""
        state, session = self._state, self._state.session
        if session is None or not self._wanted:
            return
        self._content = reply["content"] if reply else ""
        if reply:
            caveats = file_notes(session.exercises)
        else:
            caveats = [say("file_incomplete")] if browser.rescue(session.student) else []
        self._deliver()
        if caveats:
            state.report(*(state.notes + caveats), bad=True)

    def _deliver(self) -> None:
        purpose, self._wanted = self._wanted, ""
        self._state.report()
        if purpose == "download":
            self._download()
        elif purpose == "share":
            browser.share()
        else:
            self._state.dialog = {"name": "copy"}
            self._paint()
            browser.releasePainting()
            browser.showAsText(TEXT_FIELD)

    def _download(self) -> None:
        # A frame can block a download without a sign.
        sure = self._state.setting["frame"] != "foreign"
        name = browser.download()
        self._state.report(
            say("file_made", name=name) if sure else say_of_keeping("file_maybe", name=name)
        )
        self._note_taken(sure=sure)

    def _note_taken(self, *, sure: bool) -> None:
        if self._state.session and self._content:
            event = {"type": "filed", "key": self._content}
            self._state.session.emit(event if sure else event | {"reason": "frame"})

    def _on_copied(self, message: "Json") -> None:
        if self._state.dialog:
            self._state.dialog["outcome"] = say("copied" if message["copied"] else "copy_yourself")

    def _ask_paste(self, _: "Json") -> None:
        self._state.dialog = {"name": "paste"}

    def _paste(self, _: "Json") -> None:
        browser.receivePasted(TEXT_FIELD)
        self._state.dialog = None

    def _on_too_large(self, message: "Json") -> None:
        params = {"megabytes": message["megabytes"]}
        self._state.report(tell({"key": "files.too_large", "params": params}), bad=True)

    def _open(self, *, anyway: bool = False) -> None:
        state = self._state
        self._session, state.file_waiting = state.session, True
        state.report(say("opening"))
        if state.session:
            state.link.errand({"op": "import", "anyway": anyway}, self._on_opened)
        else:
            state.link.errand({"op": "owner"}, self._on_owner)

    def _open_anyway(self, _: "Json") -> None:
        self._state.dialog = None
        self._open(anyway=True)

    def _on_owner(self, reply: "Json | None") -> None:
        if reply is None:
            self._on_opened(None)
            return
        owner, self._state.file_waiting = reply["owner"], False
        if owner is None:
            self._state.report(*map(tell, reply["notices"]), bad=True)
        elif owner["reason"]:
            self._ask_about(owner)
        else:
            self._open_as(owner["student"])

    def _on_opened(self, reply: "Json | None") -> None:
        self._state.file_waiting = False
        if reply is None:
            self._state.report(say("open_needs_python"), bad=True)
        elif "foreign" in reply:
            self._ask_about(reply["foreign"])
        elif reply["opened"]:
            self._state.report(say("opened"), *map(tell, reply["notices"]))
        else:
            self._state.report(*map(tell, reply["notices"]), bad=True)

    def _ask_about(self, owner: "Json") -> None:
        self._state.report()
        self._state.dialog = {"name": "foreign", "owner": owner}

    def _switch(self, _: "Json") -> None:
        if self._state.dialog:
            browser.forgetStudent(False)
            self._open_as(self._state.dialog["owner"]["student"])

    def _open_as(self, student: str) -> None:
        self._signing.sign_in(student, from_file=True)
        self._open()
