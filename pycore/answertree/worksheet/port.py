"""The one call that the page makes: JSON text in, JSON text out. See `protocol`."""

import base64
import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from answertree.files import Assignment, BadFile, SavedFile, from_manifest, read_saved
from answertree.messages import Message, say
from answertree.worksheet.coaching import Coaching
from answertree.worksheet.events import read_log
from answertree.worksheet.ownership import owner_of, with_seeds
from answertree.worksheet.protocol import Reply
from answertree.worksheet.sheet import Worksheet
from answertree.worksheet.state import read_state, write_state

Request = Mapping[str, Any]


class Port:
    def __init__(self) -> None:
        self._opened: Coaching | None = None

    def handle(self, text: str) -> str:
        operations: dict[str, Callable[[Request], object]] = {
            "open": self._open,
            "events": self._events,
            "run": self._run,
            "foresee": self._foresee,
            "merge": self._merge,
            "import": self._import,
            "owner": _owner,
            "save": self._save,
            "download": self._download,
            "coach": self._coach,
        }
        request = json.loads(text)
        return json.dumps(operations[request["op"]](request), separators=(",", ":"))

    @property
    def _sheet(self) -> Worksheet:
        return self._coaching.sheet

    @property
    def _coaching(self) -> Coaching:
        if self._opened is None:
            raise RuntimeError("no worksheet is open: send `open` first")
        return self._opened

    def _open(self, request: Request) -> Reply:
        sheet = Worksheet(from_manifest(request["assignment"]), request["student"])
        self._opened = Coaching(sheet, request.get("coach"))
        states = enumerate(request.get("states", ()))
        unreadable = [position for position, text in states if not self._restore(text)]
        for event in read_log(request.get("events", ())):
            self._sheet.apply(event)
        return {**self._reply(), "unreadable": unreadable}

    def _events(self, request: Request) -> Reply:
        for event in read_log(request["events"]):
            if event.tab == request.get("tab", event.tab):
                self._coaching.apply(event)
            else:
                self._sheet.apply(event)
        return self._reply()

    def _run(self, request: Request) -> Reply:
        self._sheet.run(request["key"])
        return self._reply()

    def _foresee(self, request: Request) -> dict[str, object]:
        exercises = self._sheet.exercises
        events = read_log(request["events"])
        return {"views": [exercises[event.problem].foresee(event) for event in events]}

    def _merge(self, request: Request) -> Reply:
        whole = self._restore(request["state"])
        return {**self._reply(), "unreadable": [] if whole else [0]}

    def _import(self, request: Request) -> Reply:
        try:
            saved = _uploaded(request, self._sheet.assignment)
        except BadFile as refusal:
            return {**self._reply([refusal.message]), "opened": False}
        owner = owner_of(saved, self._sheet.assignment, self._sheet.student)
        if owner is None:
            return {**self._reply([say("worksheet.no_owner")]), "opened": False}
        if owner["reason"]:
            return {**self._reply(), "opened": False, "foreign": owner}
        return {**self._reply(self._sheet.open_file(saved)), "opened": True}

    def _save(self, _: Request) -> dict[str, object]:
        state = self._sheet.state()
        self._sheet.unsaved = False
        return {"state": write_state(state), "applied": state.applied}

    def _download(self, _: Request) -> dict[str, str]:
        name, text = self._sheet.download()
        return {"name": name, "file": text}

    def _coach(self, request: Request) -> object:
        return self._coaching.handle(request) or self._reply()

    def _restore(self, text: str) -> bool:
        """Take in what can be read of a stored state, and say whether that was all of it."""
        try:
            state = read_state(text)
        except BadFile:
            return False
        self._sheet.restore(state)
        return state.whole

    def _reply(self, notices: Iterable[Message] = ()) -> Reply:
        return {
            "view": self._sheet.view(),
            "coach": self._coaching.view(),
            "run": self._sheet.next_run(),
            "unsaved": self._sheet.unsaved,
            "notices": [notice.as_json() for notice in notices],
        }


def _owner(request: Request) -> dict[str, object]:
    assignment = from_manifest(request["assignment"])
    try:
        owner = owner_of(_uploaded(request, assignment), assignment)
    except BadFile as refusal:
        return {"owner": None, "notices": [refusal.message.as_json()]}
    return {"owner": owner, "notices": [] if owner else [say("worksheet.no_owner").as_json()]}


def _uploaded(request: Request, assignment: Assignment) -> SavedFile:
    return with_seeds(read_saved(base64.b64decode(request["file"])), assignment)
