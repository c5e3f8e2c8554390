"""One student's time on the page: the core's last word, and what they have done since."""

import json

from ui import TYPE_CHECKING
from ui.browser import browser
from ui.exercise import Exercise

if TYPE_CHECKING:
    from answertree.worksheet.coach_protocol import CoachView
    from answertree.worksheet.keeping_protocol import FileStanding, KeepingView, Total
    from ui import Json
    from ui.link import Link

# Long enough for the frame to be drawn first, and shorter than the time between two keys.
_FORESIGHT_DELAY_MS = 30
_ANOTHER_TABS = -1  # in place of an event's number: any reply reflects it


class Session:
    def __init__(self, student: str, problems: "list[Json]", link: "Link") -> None:
        self.student = student
        self.exercises = [Exercise(number, about) for number, about in enumerate(problems, 1)]
        self.by_id = {exercise.id: exercise for exercise in self.exercises}
        self.opened = False
        self.damaged = False  # something stored could not be read, and was left alone
        self.keeping: KeepingView | None = None
        self.total: Total | None = None  # the last that was known
        self.total_is_old = False  # answers have changed since
        self.coach: CoachView | None = None
        self.errand = link.errand
        self._emitted = 0
        self._answered = 0
        for event in json.loads(browser.loggedEvents()):
            self._note(event["seq"] if event["tab"] == browser.tabName() else _ANOTHER_TABS, event)

    def recall(self, last: "Json | None") -> None:
        """Show the last visit's views until the core has newer ones."""
        if last:
            self.total = self.total or last["total"]
            for view in last["problems"]:
                self.by_id[view["id"]].recall(view)

    def emit(self, event: "Json") -> None:
        self._note(browser.emit(json.dumps(event)), event)

    def lose_worker(self) -> None:
        self.opened, self.coach = False, None

    def has_news(self) -> bool:
        return browser.hasNews()

    def is_prompt(self) -> bool:
        return browser.isPrompt()

    def look_ahead_soon(self) -> None:
        browser.after("look-ahead", _FORESIGHT_DELAY_MS)

    def file_standing(self) -> "FileStanding | None":
        """Say whether the last download holds the work. None: the core has yet to look."""
        if self._emitted > self._answered:
            return "changed"
        return self.keeping["file"] if self.keeping else None

    def take(self, reply: "Json", seq: int) -> None:
        """Take a reply that reflects this tab's events up to `seq`."""
        if "view" not in reply:
            return
        if "gathered" in reply:
            self.opened, self.damaged = True, reply["gathered"]["damaged"]
        for view in reply["view"]["problems"]:
            self.by_id[view["id"]].update(view, seq)
        for exercise in self.exercises:
            exercise.acknowledge(seq)
        self.keeping, self.coach, self._answered = reply["keeping"], reply["coach"], seq
        self.total = reply["view"]["total"] or self.total
        self.total_is_old &= not (reply["view"]["total"] and seq >= self._emitted)
        self.look_ahead_soon()

    def _note(self, seq: int, event: "Json") -> None:
        if event.get("problem") in self.by_id:
            self._emitted = max(seq, self._emitted)
            self.total_is_old |= event["type"] not in ("draft", "ahead")
            self.by_id[event["problem"]].note(seq, event)
