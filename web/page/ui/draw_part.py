"""One question, its answer, the verdict, and what is known of earlier attempts."""

import json

from ui import TYPE_CHECKING
from ui.coach_draw import draw_coach, draw_hint_button
from ui.draw_field import draw_field
from ui.nodes import button, el, icon, printed, remembered, value
from ui.words import compose, say, tell

if TYPE_CHECKING:
    from answertree.worksheet.protocol import Attempt, PartView, ProblemView, Suggestion
    from ui.exercise import Exercise
    from ui.nodes import Child, Node

_VERDICT_ICONS = {
    "draft": "ring",
    "pending": "clock",
    "accepted": "tick",
    "recorded": "dots",
    "wrong": "cross",
    "stopped": "alert",
}


def draw_part(
    exercise: "Exercise", part: "PartView", ending: "ProblemView | None", *, locked: bool
) -> "Node":
    """Draw a part. The last is given its problem as `ending`, since the run ended on its answer."""
    name = exercise.field_id(len(part["place"]["above"]))
    suggestion = exercise.suggestion(part)
    state = "slip" if part["slip"] else "draft" if part["draft"] else part["verdict"]
    attributes: dict[str, str | bool] = {
        "class": "part " + state,
        "id": name + "-part",
        "tabindex": "-1",
        "data-place": json.dumps(part["place"]),
        "data-locked": locked,
    }
    return el(
        "div",
        attributes,
        printed("question", part["question"], name + "-question"),
        draw_field(part, name, suggestion, locked=locked),
        el(
            "div",
            {"class": "help", "id": name + "-help"},
            _suggestion(exercise, part, suggestion) if suggestion else None,
            _eviction(part["evicts"]) if part["evicts"] else None,
        ),
        el(
            "div",
            {"class": "verdict", "id": name + "-verdict", "role": "status"},
            _verdict(part, state),
            draw_ending(ending) if ending and part["verdict"] != "pending" else None,
        ),
        draw_coach(exercise, len(part["place"]["above"])),
        _attempts(part["attempts"]) if part["attempts"] else None,
        _kept(part["kept"]) if part["kept"] else None,
        draw_hint_button(exercise) if ending else None,
    )


def draw_ending(view: "ProblemView") -> "list[Child]":
    """Draw what the script said last, or what the page has to say in its place."""
    notice = view["notice"]
    return [
        printed("closing", view["closing"]),
        printed("feedback", view["feedback"]),
        el("p", "feedback", tell(notice)) if notice else None,
    ]


def _verdict(part: "PartView", state: str) -> "Node | None":
    if part["slip"]:
        return el("p", "outcome", icon("alert"), el("span", "", tell(part["slip"])))
    # A draft takes the verdict's line, so that nothing below jumps at the first keystroke.
    return None if part["verdict"] == "none" else _outcome(state)


@remembered
def _outcome(state: str) -> "Node":
    return el("p", "outcome", icon(_VERDICT_ICONS[state]), el("span", "", say("verdict_" + state)))


def _suggestion(exercise: "Exercise", part: "PartView", suggestion: "Suggestion") -> "Node":
    label, total = suggestion["label"], len(part["suggestions"])
    details: list[Child] = []
    if suggestion["under"] is not None:
        details += [" ", compose("suggestion_under", value=value(suggestion["under"]))]
    if total > 1:
        position = exercise.suggestion_position(part) + 1
        details += [" ", say("suggestion_of", position=position, total=total)]
    return el(
        "p",
        "suggestion",
        el("span", "", compose("suggestion", value=value(label))),
        el("span", "detail", " ·", details) if details else None,
    )


def _label(attempt: "Attempt") -> "Node":
    return value(attempt["label"] or say("blank"))


def _attempts(attempts: "list[Attempt]") -> "Node":
    values: list[Child] = [say("list_separator")] * (2 * len(attempts) - 1)
    for index, attempt in enumerate(attempts):
        values[2 * index] = _attempt(attempt["value"], attempt["label"])
    return el("p", "attempts", compose("attempts", len(attempts), values=values))


@remembered
def _attempt(answer: str, label: str) -> "Node":
    return button("choose", "attempt", value(label or say("blank")), data_value=answer)


def _kept(kept: "Attempt") -> "Node":
    back = compose("go_back", value=_label(kept))
    return el(
        "p",
        "kept",
        icon("branch"),
        el("span", "", compose("kept", kept["below"], value=_label(kept))),
        button("choose", "link", back, data_value=kept["value"]),
    )


def _eviction(evicted: "Attempt") -> "Node":
    warning = compose("evicts", evicted["below"], value=_label(evicted))
    return el("p", "eviction", icon("alert"), el("span", "", warning))
