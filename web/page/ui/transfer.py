"""Work leaving the page as a file or as text, and coming back."""

from ui import TYPE_CHECKING
from ui.browser import browser
from ui.draw_dialog import TEXT_FIELD
from ui.words import say, tell

if TYPE_CHECKING:
    from collections.abc import Callable

    from ui import Json
    from ui.signing import Signing
    from ui.state import PageState

# How long to wait for the core before making the file from storage. If storage is behind, the
# core's file is the better one, and worth a longer wait.
_PATIENCE_MS = 2000
_PATIENCE_WHEN_BEHIND_MS = 8000


class Transfer:
    def __init__(self, state: "PageState", signing: "Signing", paint: "Callable[[], None]") -> None:
        self._state = state
        self._signing = signing
        self._paint = paint
        self._wanted = ""  # "download", "share" or "copy", while the file is being made
        self.actions: dict[str, Callable[[Json], None]] = {
            "download": lambda _: self._make_file("download"),
            "share": lambda _: self._make_file("share"),
            "copy-work": lambda _: self._make_file("copy"),
            "copy": lambda _: browser.copy(TEXT_FIELD),
            "ask-paste": self._ask_paste,
            "paste": self._paste,
            "switch": self._switch,
        }
        self.messages: dict[str, Callable[[Json], None]] = {
            "out-of-patience": lambda _: self._rescue(),
            "shared": lambda _: self._note_taken(),
            "share-failed": lambda _: self._download(),
            "copied": self._on_copied,
            "file-chosen": lambda _: self._open(),
            "file-too-large": self._on_too_large,
            "file-unreadable": lambda _: state.report(say("file_unreadable"), bad=True),
        }

    def _make_file(self, purpose: str) -> None:
        session = self._state.session
        if session is None:
            return
        patience = _PATIENCE_MS if session.is_all_stored() else _PATIENCE_WHEN_BEHIND_MS
        session.emit({"type": "settle"})
        self._wanted = purpose
        if self._state.link.has_failed:
            self._rescue()
            return
        self._state.report(say("preparing"))
        session.errand({"op": "events", "everyTab": True})
        session.errand({"op": "download"}, self._on_file)
        browser.after("out-of-patience", patience)

    def _on_file(self, reply: "Json | None") -> None:
        if reply is None:
            self._rescue()
        elif self._wanted:
            self._deliver()

    def _rescue(self) -> None:
        state = self._state
        if self._wanted and state.session:
            incomplete = browser.rescue(state.session.student)
            self._deliver()
            if incomplete:
                state.report(*state.notes, say("file_incomplete"), bad=True)
        self._wanted = ""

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
        self._state.report(say("file_made", name=browser.download()))
        self._note_taken()

    def _note_taken(self) -> None:
        if self._state.session:
            self._state.session.note_downloaded()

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

    def _open(self) -> None:
        state = self._state
        if state.link.state == "failed":
            self._on_opened(None)
            return
        state.report(say("opening"))
        if state.session:
            state.session.errand({"op": "import"}, self._on_opened)
        else:
            state.link.send({"op": "owner"}, self._on_owner, lambda _: self._on_opened(None))

    def _on_owner(self, reply: "Json") -> None:
        owner = reply["owner"]
        if owner is None:
            self._state.report(*map(tell, reply["notices"]), bad=True)
        elif owner["reason"]:
            self._ask_about(owner)
        else:
            self._open_as(owner["student"])

    def _on_opened(self, reply: "Json | None") -> None:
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
            browser.forgetStudent()
            self._open_as(self._state.dialog["owner"]["student"])

    def _open_as(self, student: str) -> None:
        self._signing.sign_in(student)
        self._open()
