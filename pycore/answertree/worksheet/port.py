"""The one call that the page makes: JSON text in, JSON text out. See `protocol`."""

import base64
import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from answertree.files import Assignment, BadFile, SavedFile, fingerprint, from_manifest, read_saved
from answertree.messages import Message, say
from answertree.worksheet.coaching import Coaching
from answertree.worksheet.events import read_log
from answertree.worksheet.gathering import Gathering
from answertree.worksheet.keeping_protocol import Keep, KeepingView
from answertree.worksheet.ownership import id_fits, owner_of, spelling_in_use, with_seeds
from answertree.worksheet.practice import next_variant, right_answers
from answertree.worksheet.protocol import Reply
from answertree.worksheet.sheet import Worksheet
from answertree.worksheet.state import write_state
from answertree.worksheet.traces import traces_in

Request = Mapping[str, Any]


class Port:
    def __init__(self) -> None:
        self._visit: _Visit | None = None

    def handle(self, text: str) -> str:
        return json.dumps(self._answer(json.loads(text)), separators=(",", ":"))

    def _answer(self, request: Request) -> object:
        match request["op"]:
            case "identify":
                return {"fits": id_fits(request["student"], from_manifest(request["assignment"]))}
            case "owner":
                return _owner(request)
            case "open":
                self._visit = _Visit(request)
                return self._visit.opening
        if self._visit is None:
            raise RuntimeError("no worksheet is open: send `open` first")
        return self._visit.operations[request["op"]](request)


class _Visit:
    """One tab's worksheet, from `open` on."""

    def __init__(self, request: Request) -> None:
        assignment, student = from_manifest(request["assignment"]), request["student"]
        address, self._tab = request.get("address", ""), request.get("tab", "")
        traces = traces_in(request.get("stored", ()))
        from_file = request.get("fromFile", False)
        if not from_file:
            here = [trace for trace in traces if trace.address == address and trace.works]
            begun = [work for trace in here or traces for work in trace.works if work.is_begun]
            student = spelling_in_use(student, assignment, begun)
        self._sheet = sheet = Worksheet(assignment, student)
        self._coaching = Coaching(sheet, request.get("coach"))
        self._gathering = Gathering(sheet, address, self._tab)
        self._home = fingerprint(address)
        gathered = self._gathering.gather(traces)
        self._id_fits = id_fits(student, assignment)
        self._has_claim = from_file or any(work.is_begun for work in sheet.works)
        sheet.unsaved = self._id_fits or self._has_claim  # nothing is stored under a refused ID
        self.opening: Reply = {**self._kept_reply(), "gathered": gathered}
        self.operations: dict[str, Callable[[Request], object]] = {
            "events": self._events,
            "run": self._run,
            "foresee": self._foresee,
            "gather": self._gather,
            "adopt": self._adopt,
            "import": self._import,
            "save": lambda _: {"keep": self._keep()},
            "download": self._download,
            "practise": lambda asked: {
                "variant": next_variant(sheet, asked["problem"], asked["start"])
            },
            "right-answers": lambda asked: {"answers": right_answers(sheet, asked["problem"])},
            "coach": lambda request: self._coaching.handle(request) or self._reply(),
        }

    def _events(self, request: Request) -> Reply:
        for event in read_log(request["events"]):
            self._coaching.apply(event)
        return self._reply()

    def _run(self, request: Request) -> Reply:
        self._sheet.run(request["key"])
        return self._reply()

    def _foresee(self, request: Request) -> dict[str, object]:
        exercises = self._sheet.exercises
        events = read_log(request["events"])
        return {"views": [exercises[event.problem].foresee(event) for event in events]}

    def _gather(self, request: Request) -> Reply:
        gathered = self._gathering.gather(traces_in(request["stored"]))
        return {**self._kept_reply(), "gathered": gathered}

    def _adopt(self, request: Request) -> Reply:
        self._gathering.settle_doubt(is_ours=request["take"])
        return self._kept_reply()

    def _import(self, request: Request) -> Reply:
        sheet = self._sheet
        try:
            saved = _uploaded(request, sheet.assignment)
        except BadFile as refusal:
            return {**self._reply([refusal.message]), "opened": False}
        home = None if request.get("anyway") else self._home
        owner = owner_of(saved, sheet.assignment, sheet.student, home)
        if owner is None:
            return {**self._reply([say("worksheet.no_owner")]), "opened": False}
        if owner["reason"]:
            return {**self._reply(), "opened": False, "foreign": owner}
        return {**self._kept_reply(sheet.open_file(saved, request["at"])), "opened": True}

    def _download(self, _: Request) -> dict[str, str]:
        name, text = self._sheet.download(self._home)
        content = self._sheet.filing.content(self._sheet.works)
        return {"name": name, "file": text, "content": content}

    def _keep(self) -> Keep:
        state = self._sheet.state()
        self._sheet.unsaved = False
        return {"state": write_state(state), "applied": state.applied.get(self._tab, 0)}

    def _kept_reply(self, notices: Iterable[Message] = ()) -> Reply:
        """Reply to a change that is in no log. Later events will be replayed on this state."""
        if not self._sheet.unsaved:
            return self._reply(notices)
        keep = self._keep()
        return {**self._reply(notices), "keep": keep}

    def _reply(self, notices: Iterable[Message] = ()) -> Reply:
        return {
            "view": self._sheet.view(),
            "keeping": self._keeping(),
            "coach": self._coaching.view(),
            "run": self._sheet.next_run(),
            "unsaved": self._sheet.unsaved,
            "notices": [notice.as_json() for notice in notices],
        }

    def _keeping(self) -> KeepingView:
        sheet = self._sheet
        return {
            "file": sheet.filing.standing(sheet.works),
            "id": "fits" if self._id_fits else "misfit" if self._has_claim else "refused",
            "setAside": sheet.shelf.view(list(sheet.exercises)),
            "newlyAside": sheet.shelf.has_news,
            "elsewhere": self._gathering.doubtful_address(),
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
