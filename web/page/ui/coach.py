"""Shows what the core's coach has to say, and carries its questions to a model."""

import json

from ui import TYPE_CHECKING
from ui.browser import browser
from ui.coach_settings import CoachSettings

if TYPE_CHECKING:
    from collections.abc import Callable

    from answertree.worksheet.coach_protocol import CoachView
    from ui import Json
    from ui.session import Session
    from ui.state import PageState

_QUIET: "CoachView" = {"remark": None, "waiting": None, "hints": []}


class Coach:
    def __init__(self, state: "PageState") -> None:
        self._state = state
        self.settings = CoachSettings(state, self._send_settings)
        self._session: Session | None = None
        self._shown = _QUIET
        self._consulting = 0  # the id of the question that is with the model
        self.actions: dict[str, Callable[[Json], None]] = {
            "coach-dismiss": self._dismiss,
            "coach-hint": lambda click: self._send("hint", {"problem": click["problem"]}),
            "coach-settings": self.settings.open,
            "coach-test": self.settings.test,
            "coach-save": self.settings.save,
        }
        self.messages: dict[str, Callable[[Json], None]] = {
            "coach-dismiss": self._dismiss,
            "coach-consult": self._on_exchange,
            "coach-settings": lambda _: self._send_settings(),
            "coach-test": self.settings.on_exchange,
        }

    def catch_up(self) -> None:
        """Bring the problems, and the request to a model, in line with the core's last reply."""
        self.settings.catch_up()
        session = self._state.session
        if session is not self._session:
            if self._session:
                browser.forgetCoachKey()
            self._session, self._shown = session, _QUIET
            self._consult(0)
        view = (session and session.coach) or _QUIET
        if session is None or view == self._shown:
            return
        self._shown = view
        for exercise in session.exercises:
            share = _share_of(view, exercise.id)
            if share != exercise.coach:
                exercise.coach, exercise.needs_painting = share, True
        self._consult(view["waiting"]["id"] if view["waiting"] else 0)

    def _send_settings(self) -> None:
        if self._session:
            settings = json.loads(browser.coachSettings(self._session.student))
            self._send("settings", {"settings": settings})

    def _dismiss(self, _: "Json") -> None:
        shown = self._shown["remark"] or self._shown["waiting"]
        if shown:
            self._send("dismiss", {"id": shown["id"]})

    def _consult(self, question: int) -> None:
        if question == self._consulting:
            return
        browser.stopModel("consult")
        self._consulting = question

        def ask(reply: "Json | None") -> None:
            if reply and reply["request"] and self._session and question == self._consulting:
                key = browser.coachKey(self._session.student)
                browser.askModel("consult", json.dumps(reply["request"]), key)

        if question:
            self._send("request", {"id": question}, ask)

    def _on_exchange(self, message: "Json") -> None:
        self._send("reply", {"id": self._consulting, "exchange": message["exchange"]})

    def _send(
        self, do: str, details: "Json", done: "Callable[[Json | None], None] | None" = None
    ) -> None:
        if self._session:
            self._session.errand(details | {"op": "coach", "do": do}, done)


def _share_of(view: "CoachView", problem: str) -> "CoachView | None":
    remark, waiting = view["remark"], view["waiting"]
    share: CoachView = {
        "remark": remark if remark and remark["problem"] == problem else None,
        "waiting": waiting if waiting and waiting["problem"] == problem else None,
        "hints": [problem] if problem in view["hints"] else [],
    }
    return None if share == _QUIET else share
