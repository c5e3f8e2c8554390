"""Takes each message from the browser to whoever deals with it, then paints and asks the core."""

import json

from ui import TYPE_CHECKING, words
from ui.answering import Answering
from ui.browser import browser
from ui.choosing import Choosing
from ui.coach import Coach
from ui.foresight import look_ahead
from ui.nodes import forget_drawings
from ui.painter import Painter
from ui.practising import Practising
from ui.signing import Signing
from ui.state import PageState
from ui.transfer import Transfer

if TYPE_CHECKING:
    from collections.abc import Callable

    from ui import Json
    from ui.session import Session

    Handlers = dict[str, Callable[[Json], None]]


class App:
    def __init__(self) -> None:
        words.load()
        state = self._state = PageState(json.loads(browser.setting()))
        self._painter = Painter(state)
        self._to_focus = ""
        self._answering: Answering | None = None
        signing = self._signing = Signing(state, self._focus_after_painting)
        transfer = self._transfer = Transfer(state, signing, self._painter.paint)
        coach = self._coach = Coach(state)
        own_actions: Handlers = {
            "dismiss": self._dismiss,
            "close-dialog": self._close_dialog,
            "restart": lambda _: state.link.restart(),
            "update": lambda _: browser.applyUpdate(),
        }
        self._actions = own_actions | signing.actions | transfer.actions | coach.actions
        self._actions |= Choosing(state).actions | Practising(state).actions
        self._settings: Handlers = {
            "student-id": signing.on_typing,
            "remember": signing.on_remember,
            "erase-copies": signing.on_erase_copies,
            "language": self._choose_language,
            "coach": coach.settings.on_input,
        }
        own_messages: Handlers = {
            "python": self._on_python,
            "reply": self._on_reply,
            "disk": self._on_disk,
            "storage": self._on_storage,
            "offline": self._on_offline,
            "dialog-closed": self._close_dialog,
        }
        self._messages = own_messages | signing.messages | transfer.messages | coach.messages
        signing.resume()

    def receive(self, messages: str) -> bool:
        """Act on a list of messages, and say whether a key among them was taken over."""
        taken = False
        for message in json.loads(messages):
            taken = self._route(message) or taken
        self._transfer.catch_up()
        self._coach.catch_up()
        session = self._state.session
        self._painter.paint()
        if self._to_focus:
            browser.focus(self._to_focus)
            self._to_focus = ""
        if session:
            self._answering_for(session).announce_outcome()
        return taken

    def _route(self, message: "Json") -> bool:
        kind, session = message["type"], self._state.session
        if kind in self._messages:
            self._messages[kind](message)
        elif kind == "input" and "setting" in message:
            self._settings[message["setting"]](message)
        elif kind == "click" and message["action"] in self._actions:
            self._actions[message["action"]](message)
        elif kind == "key" and "enter" in message:
            if message["key"] == "Enter":
                self._actions[message["enter"]](message)
                return True
        elif session:
            return self._route_to_work(message, session)
        return False

    def _route_to_work(self, message: "Json", session: "Session") -> bool:
        kind, answering = message["type"], self._answering_for(session)
        if kind == "key":
            return answering.on_key(message)
        if kind == "input" and message["place"]:
            answering.on_input(message)
            if self._state.notes and not self._state.notes_are_bad:
                self._state.report()  # old news, and on a phone it is in the way
        elif kind == "leave":
            answering.on_leave(message)
        elif kind == "click":
            answering.actions[message["action"]](message)
            self._to_focus = message.get("goesTo", "")
        elif kind == "last-view" and message["student"] == session.student:
            session.recall(message["view"])
        elif kind == "arrive":
            session.look_ahead_soon()
        elif kind == "look-ahead":
            look_ahead(session)
        return False

    def _answering_for(self, session: "Session") -> Answering:
        if self._answering is None or self._answering.session is not session:
            self._answering = Answering(session)
        return self._answering

    def _focus_after_painting(self, element: str) -> None:
        self._to_focus = element

    def _dismiss(self, click: "Json") -> None:
        if click["name"] == "notes":
            self._state.report()
        else:
            self._state.dismissed.add(click["name"])

    def _close_dialog(self, _: "Json") -> None:
        self._state.dialog = None

    def _choose_language(self, message: "Json") -> None:
        browser.chooseLanguage(message["text"])
        words.load()
        forget_drawings()
        self._state.report()

    def _on_python(self, message: "Json") -> None:
        link, session = self._state.link, self._state.session
        link.on_status(message["status"])
        if session and link.state != "ready":  # a worker can die between requests, too
            session.lose_worker()

    def _on_reply(self, message: "Json") -> None:
        session, reply = self._state.session, message["reply"]
        if session and reply:
            session.take(reply, message["seq"])
        self._state.link.on_reply(message)
        if session and session.keeping and session.keeping["id"] == "refused":
            self._signing.refuse(session.student)

    def _on_disk(self, message: "Json") -> None:
        self._state.disk = message["standing"]

    def _on_storage(self, message: "Json") -> None:
        self._state.storage_fault = message["fault"]

    def _on_offline(self, message: "Json") -> None:
        self._state.offline_ready = message["ready"]
        self._state.update_waiting = message["updateWaiting"]
