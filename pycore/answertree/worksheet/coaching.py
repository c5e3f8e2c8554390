"""Sets the coach beside a worksheet, which it only reads. See `coach_protocol`."""

from collections.abc import Mapping
from typing import Any

from answertree.coach import (
    Caller,
    Coach,
    Context,
    Endpoint,
    Exchange,
    Failure,
    Occasion,
    Pattern,
    Words,
    diagnose,
    probe_body,
    request_body,
)
from answertree.messages import Message, Refusal
from answertree.worksheet.coach_protocol import (
    ActionView,
    CoachView,
    ModelRequest,
    ModelSettings,
    RemarkView,
    Settings,
)
from answertree.worksheet.events import Action, Event
from answertree.worksheet.moves import moves
from answertree.worksheet.sheet import Worksheet

Request = Mapping[str, Any]

# A test may have to wait for a permission prompt, and then for the model to load.
_TEST_SECONDS = 120


class Coaching:
    def __init__(self, sheet: Worksheet, settings: Settings | None = None) -> None:
        self.sheet = sheet
        self._coach = Coach(sheet.assignment.problems)
        self._on = False
        self._endpoint: Endpoint | None = None
        self._sent = Context(())
        self._configure(settings or {"on": True, "model": None})

    def apply(self, event: Event) -> None:
        """Apply what the student did just now. Anything replayed goes straight to the worksheet."""
        before = {name: exercise.work for name, exercise in self.sheet.exercises.items()}
        if not self.sheet.apply(event) or not self._on:
            return
        if event.action is Action.RESET:
            self._coach.forget(event.problem)
            return
        for name, exercise in self.sheet.exercises.items():
            for move in moves(event, before[name], exercise.work):
                self._coach.note_move(name, move)

    def view(self) -> CoachView:
        """Call this with each view of the worksheet: it is how the coach learns what was seen."""
        if not self._on:
            return {"remark": None, "waiting": None, "hints": []}
        for name, exercise in self.sheet.exercises.items():
            standing = exercise.standing
            is_judged = standing.score is not None and not standing.stopped
            run = standing.run if is_judged else None
            self._coach.look(name, exercise.work, run, standing.score or 0.0)
        exercises = self.sheet.exercises
        hints = [
            name for name in self._coach.open_to_hints() if not exercises[name].standing.stopped
        ]
        view: CoachView = {"remark": None, "waiting": None, "hints": hints}
        if (current := self._coach.current) and current.waiting:
            view["waiting"] = {"id": current.id, "problem": current.problem, "asked": current.asked}
        elif current:
            view["remark"] = _remark_view(current)
        return view

    def handle(self, request: Request) -> Mapping[str, object] | None:
        """Return the answer to a request, or None if that is an ordinary `Reply`."""
        match request["do"]:
            case "settings":
                self._configure(request["settings"])
            case "dismiss":
                self._coach.dismiss(request["id"])
            case "hint" if self._on:
                self._coach.ask_for_hint(request["problem"])
            case "request":
                return {"request": self._model_request(request)}
            case "reply":
                self._coach.hear(request["id"], _exchange(request["exchange"]), self._sent)
            case "probe":
                return _probe(request["model"])
            case "diagnose":
                return _diagnosis(request)
        return None

    def _configure(self, settings: Settings) -> None:
        self._on = self.sheet.assignment.coach and settings["on"]
        if not self._on:
            for name in self.sheet.exercises:
                self._coach.forget(name)
        try:
            self._endpoint = _endpoint(settings["model"]) if settings["model"] else None
        except Refusal:  # only if storage was damaged: the page has each address probed first
            self._endpoint = None
        self._coach.use_model(self._endpoint is not None)

    def _model_request(self, request: Request) -> ModelRequest | None:
        occasion, endpoint = self._coach.awaiting(request["id"]), self._endpoint
        if occasion is None or endpoint is None:
            return None
        self._sent = self._coach.context(occasion.problem, _words(request["wordings"]))
        pattern = Pattern.ASKED if occasion.asked else occasion.remark.pattern
        body = request_body(self._sent, pattern, endpoint.model, request["language"])
        return {"url": endpoint.url, "body": body, "seconds": endpoint.seconds}


def _remark_view(occasion: Occasion) -> RemarkView:
    remark = occasion.remark
    action: ActionView | None = None
    if offer := remark.offer:
        action = {"label": offer.label.as_json(), "answers": [*offer.answers], "depth": offer.depth}
    return {
        "id": occasion.id,
        "problem": occasion.problem,
        "depth": remark.depth,
        "pattern": remark.pattern.value,
        "message": remark.message.as_json() if remark.message else None,
        "hint": remark.hint,
        "action": action,
    }


def _words(wordings: Mapping[str, Any]) -> Words:
    def words(message: Message) -> str:
        wording = wordings.get(message.key, "")
        text: str = wording["other"] if isinstance(wording, dict) else wording
        return text.format_map(dict(message.params))

    return words


def _probe(model: ModelSettings) -> dict[str, object]:
    try:
        endpoint = _endpoint(model)
    except Refusal as refusal:
        return {"request": None, "messages": [refusal.message.as_json()]}
    body = probe_body(endpoint.model)
    return {"request": ModelRequest(url=endpoint.url, body=body, seconds=_TEST_SECONDS)}


def _diagnosis(request: Request) -> dict[str, object]:
    endpoint, caller = _endpoint(request["model"]), Caller(**request["caller"])
    found = diagnose(_exchange(request["exchange"]), endpoint, caller)
    return {"works": found.works, "messages": [message.as_json() for message in found.messages]}


def _endpoint(model: ModelSettings) -> Endpoint:
    return Endpoint.read(model["address"], model["name"], model["seconds"])


def _exchange(sent: Request) -> Exchange:
    failure = Failure(sent["failure"]) if sent.get("failure") else None
    return Exchange(**{**sent, "failure": failure})
