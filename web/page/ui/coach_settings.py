"""The coach's settings, which change nothing until they are saved."""

import json

from ui import TYPE_CHECKING
from ui.browser import browser

if TYPE_CHECKING:
    from collections.abc import Callable

    from answertree.messages import MessageJson
    from ui import Json
    from ui.state import PageState

DIALOG = "coach"
_SUGGESTED_MODEL = {"address": "http://localhost:8080", "name": "", "seconds": 10}
_SWITCHES = ("on", "uses_model")


class CoachSettings:
    def __init__(self, state: "PageState", saved: "Callable[[], None]") -> None:
        self._state = state
        self._saved = saved
        self._testing: Json | None = None  # the form, while its test is under way

    def catch_up(self) -> None:
        """Stop a test whose form has been changed or closed."""
        if self._testing is not None and self._testing is not self._form():
            browser.stopModel("test")
            self._testing = None

    def open(self, _: "Json") -> None:
        if self._state.session:
            student = self._state.session.student
            settings = json.loads(browser.coachSettings(student))
            model = settings["model"] or _SUGGESTED_MODEL
            own = {"seconds": str(model["seconds"]), "key": browser.coachKey(student)}
            self._show(model | own | {"on": settings["on"], "uses_model": bool(settings["model"])})

    def on_input(self, message: "Json") -> None:
        form, name, text = self._form(), message["name"], message["text"]
        session = self._state.session
        if form and session:
            # A key that was saved for one server must not follow the student to another.
            if name == "address" and form["key"] == browser.coachKey(session.student):
                form = form | {"key": ""}
            self._show(form | {name: text == "true" if name in _SWITCHES else text})

    def test(self, _: "Json") -> None:
        self._probe(self._start_test)

    def save(self, _: "Json") -> None:
        form = self._form()
        if form and form["on"] and form["uses_model"]:
            self._probe(lambda probed, _: self._keep(probed))
        elif form:
            self._keep(form)

    def on_exchange(self, message: "Json") -> None:
        def diagnosed(form: "Json", reply: "Json") -> None:
            self._show(form, *reply["messages"], tone="good" if reply["works"] else "bad")

        facts = {"exchange": message["exchange"], "caller": message["caller"]}
        self._ask_core(facts | {"do": "diagnose"}, diagnosed)

    def _form(self) -> "Json | None":
        dialog = self._state.dialog
        return dialog["form"] if dialog and dialog["name"] == DIALOG else None

    def _show(self, form: "Json", *outcome: "MessageJson", tone: str = "") -> None:
        self._state.dialog = {"name": DIALOG, "form": form, "outcome": outcome, "tone": tone}

    def _keep(self, form: "Json") -> None:
        if self._state.session:
            settings = {"on": form["on"], "model": _model(form) if form["uses_model"] else None}
            key = form["key"].strip()
            browser.keepCoachSettings(self._state.session.student, json.dumps(settings), key)
            self._state.dialog = None
            self._saved()

    def _probe(self, then: "Callable[[Json, Json], None]") -> None:
        """Have the core read the address, and go on with the request for a test if it can."""

        def probed(form: "Json", reply: "Json") -> None:
            if reply["request"]:
                then(form, reply["request"])
            else:
                self._show(form, *reply["messages"], tone="bad")

        self._ask_core({"do": "probe"}, probed)

    def _start_test(self, form: "Json", request: "Json") -> None:
        self._testing = form
        self._show(form, {"key": "coach.testing", "params": {}})
        browser.askModel("test", json.dumps(request), form["key"].strip())

    def _ask_core(self, request: "Json", then: "Callable[[Json, Json], None]") -> None:
        form, session = self._form(), self._state.session
        if form is None or session is None:
            return

        def replied(reply: "Json | None") -> None:
            if form is not self._form():
                return
            if reply:
                then(form, reply)
            else:
                self._show(form, {"key": "coach.test_not_ready", "params": {}}, tone="bad")

        if self._state.link.state == "ready":
            session.errand(request | {"op": "coach", "model": _model(form)}, replied)
        else:
            replied(None)


def _model(form: "Json") -> "Json":
    try:
        seconds = int(float(form["seconds"]))
    except (ValueError, OverflowError):
        return _model(form | {"seconds": _SUGGESTED_MODEL["seconds"]})
    return {"address": form["address"].strip(), "name": form["name"].strip(), "seconds": seconds}
