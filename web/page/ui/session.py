"""One student's time on the page: what to ask of the core next, and what to do with its replies.

The order is always the same: an event is stored, then sent; a state is stored, then a new answer is
run. So the worker holds nothing that storage does not, and can be killed at any moment.
"""

import json

from ui import TYPE_CHECKING
from ui.browser import browser
from ui.exercise import Exercise

if TYPE_CHECKING:
    from collections.abc import Callable

    from answertree.worksheet.coach_protocol import CoachView
    from answertree.worksheet.protocol import RunRequest
    from ui import Json
    from ui.link import Link

    Errand = tuple[Json, Callable[[Json | None], None] | None]

# The log already holds every event, so a state can wait for a pause.
_SAVE_DELAY_MS = 700
# A view is kept sooner after a new answer, or a quick reload would begin with the one before.
_VIEW_DELAY_MS = 100
# Long enough for the frame to be drawn first, and shorter than the time between two keys.
_FORESIGHT_DELAY_MS = 30


class Session:
    def __init__(self, student: str, problems: "list[Json]", link: "Link") -> None:
        self.student = student
        self.exercises = [Exercise(number, about) for number, about in enumerate(problems, 1)]
        self.by_id = {exercise.id: exercise for exercise in self.exercises}
        self.opened = False
        self.damaged = False  # something stored could not be read, and was left alone
        self.changed = 0
        self.coach: CoachView | None = None
        self.downloaded = browser.downloaded()
        self.typed_since_download = False  # a draft is work too, though no answer changed
        self._link = link
        self._serial = 0
        self._sent = 0
        self._unsent = False
        self._errands: list[Errand] = []
        self._run: RunRequest | None = None
        self._unsaved = False
        self._save_due = False
        self._view_kept = True
        self._changed_when_kept = -1
        for event in json.loads(browser.loggedEvents()):
            self._note(event)

    def recall(self, last_views: str) -> None:
        """Show the last visit's views until the core has newer ones."""
        for view in json.loads(last_views or "[]"):
            self.by_id[view["id"]].recall(view)

    def emit(self, event: "Json") -> None:
        browser.append(json.dumps(event))
        self._unsent = True
        self.typed_since_download |= event["type"] == "draft"
        self._note(event)

    def errand(self, request: "Json", done: "Callable[[Json | None], None] | None" = None) -> None:
        """Queue a request behind the events so far. `done` gets its reply, or None if none came."""
        self._errands.append((request, done))

    def lose_worker(self, _reason: str = "") -> None:
        """The next worker starts empty, and must be given everything again."""
        self.opened, self._run, self.coach = False, None, None

    def keep_view(self) -> None:
        if not (self._view_kept or self.has_news()):
            self._view_kept, self._changed_when_kept = True, self.changed
            browser.keepLastView(self.student)

    def look_ahead_soon(self) -> None:
        browser.after("look-ahead", _FORESIGHT_DELAY_MS)

    def save_now(self) -> None:
        self._save_due = True

    def store_again(self) -> None:
        self._unsaved = self._save_due = True

    def is_prompt(self) -> bool:
        """Say whether the core will answer an event soon, having no script to run first."""
        request = self._link.request
        return self.opened and (request is None or request["op"] in ("events", "foresee", "save"))

    def has_news(self) -> bool:
        """Say whether the core has events to apply, or a run to make."""
        return self._unsent or self._run is not None

    def is_all_stored(self) -> bool:
        return self.opened and not (self._unsaved or self._unsent)

    def has_undownloaded_work(self) -> bool:
        return bool(self.changed) and str(self.changed) != self.downloaded

    def note_downloaded(self) -> None:
        self.downloaded, self.typed_since_download = str(self.changed), False
        browser.noteDownloaded(self.downloaded)

    def advance(self) -> None:
        """Make the next request, if the core is free."""
        if not self._link.is_free():
            return
        if not self.opened:
            self._send_events({"op": "open", "student": self.student}, self._on_open)
        elif self._unsent:
            self._send_events({"op": "events"}, self._take)
        elif self._errands:
            self._send_errand(self._errands.pop(0))
        elif self._unsaved and self._run and self._run["risky"]:
            self._save()
        elif self._run:
            self._start_run(self._run)
        elif self._save_due:
            self._rest()

    def _note(self, event: "Json") -> None:
        self._serial += 1
        if event.get("problem") in self.by_id:
            self.by_id[event["problem"]].note(self._serial, event)

    def _send_events(self, request: "Json", replied: "Callable[[Json], None]") -> None:
        self._sent, self._unsent = self._serial, False
        self._link.send(request, replied, self.lose_worker)

    def _on_open(self, reply: "Json") -> None:
        self.opened = True
        self.damaged = bool(reply["damaged"])
        self._take(reply)

    def _take(self, reply: "Json") -> None:
        if "view" not in reply:
            return
        for view in reply["view"]["problems"]:
            self.by_id[view["id"]].update(view, self._sent)
            self._view_kept = False
        for exercise in self.exercises:
            exercise.acknowledge(self._sent)
        self.changed, self.coach = reply["view"]["changed"], reply["coach"]
        self._run, self._unsaved = reply["run"], reply["unsaved"]
        browser.after("pause", _SAVE_DELAY_MS)
        self.look_ahead_soon()
        if self.changed != self._changed_when_kept:
            browser.after("view-settled", _VIEW_DELAY_MS)

    def _send_errand(self, errand: "Errand") -> None:
        request, done = errand

        def replied(reply: "Json") -> None:
            self._take(reply)
            if request["op"] == "import":  # a file's work is in no log
                self._errands.insert(0, ({"op": "save"}, None))
            if done:
                done(reply)

        def failed(reason: str) -> None:
            self.lose_worker(reason)
            if done:
                done(None)

        self._link.send(request, replied, failed)

    def _start_run(self, run: "RunRequest") -> None:
        def finished(reply: "Json") -> None:
            if run["risky"]:
                browser.markRunning("")
            self._take(reply)

        def stopped(reason: str) -> None:
            if reason != "unavailable":
                self.emit(
                    {
                        "type": "stopped",
                        "problem": run["problem"],
                        "key": run["key"],
                        "reason": reason,
                    }
                )
            browser.markRunning("")
            self.lose_worker(reason)

        if run["risky"]:
            browser.markRunning(json.dumps(run))
        self._link.send({"op": "run", "key": run["key"]}, finished, stopped)

    def _save(self) -> None:
        self._unsaved = False
        self._link.send({"op": "save"}, self._take, self.lose_worker)

    def _rest(self) -> None:
        """Use a pause to keep the view and then the state, so that the view is never the older."""
        self._save_due = False
        self.keep_view()
        if self._unsaved:
            self._save()
