"""Asks the core, in a pause, what an arrow or Tab would show, so that the key need not wait."""

import json

from ui import TYPE_CHECKING
from ui.browser import browser

if TYPE_CHECKING:
    from answertree.worksheet.protocol import PartView
    from ui import Json
    from ui.exercise import Exercise
    from ui.session import Session


def look_ahead(session: "Session") -> None:
    """Foresee the switches that are open to the answer that has focus."""
    focused = json.loads(browser.focusedPart())
    if not focused or not session.opened or session.has_news():
        return
    exercise = session.by_id[focused["problem"]]
    depth = len(focused["place"]["above"])
    # Enter may just have moved on from the answer above, whose arrows are still near.
    near = exercise.parts()[max(depth - 1, 0) : depth + 1]
    if any(part["draft"] for part in near):
        return
    events = [event for part in near for event in _switches(exercise, part)]
    if not events or events == [event for event, _ in exercise.foreseen]:
        return

    def keep(reply: "Json | None") -> None:
        if reply:
            exercise.foreseen = [(event, reply["views"][at]) for at, event in enumerate(events)]

    session.errand({"op": "foresee", "events": events}, keep)


def _switches(exercise: "Exercise", part: "PartView") -> "list[Json]":
    """Return the events, just as `Answering` would emit them."""
    switches: list[Json] = [{"type": "step", "by": by} for by in (1, -1) if part["can_step"]]
    if suggestion := exercise.suggestion(part):
        switches.append(
            {"type": "choose", "value": suggestion["value"], "text": suggestion["text"]}
        )
    return [each | {"problem": exercise.id, "place": part["place"]} for each in switches]
