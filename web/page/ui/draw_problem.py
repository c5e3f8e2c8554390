"""One problem: its heading and status, its parts, and what follows them."""

import json

from ui import TYPE_CHECKING
from ui.draw_part import draw_ending, draw_part
from ui.nodes import button, el, icon, printed, value
from ui.words import compose, say

if TYPE_CHECKING:
    from answertree.worksheet.protocol import Offer, ProblemView
    from ui.exercise import Exercise
    from ui.nodes import Child, Node

_STATUS_ICONS = {
    "loading": "clock",
    "new": "ring",
    "started": "dots",
    "correct": "tick",
    "recorded": "dots",
    "partial": "dots",
    "wrong": "cross",
    "stopped": "alert",
    "error": "alert",
}


def draw_problem(exercise: "Exercise", *, preview: bool) -> "Node":
    title = exercise.element + "-title"
    attributes: dict[str, str | bool] = {
        "class": "problem card",
        "id": exercise.element,
        "tabindex": "-1",
        "aria-labelledby": title,
        "aria-busy": "true" if exercise.is_busy() else "false",
        "data-problem": exercise.id,
    }
    heading = el(
        "h2",
        {"id": title},
        el("span", "number" if exercise.title else "", say("problem", number=exercise.number)),
        [" ", el("bdi", "", exercise.title)] if exercise.title else None,
    )
    view = exercise.view
    return el(
        "section",
        attributes,
        el("div", "heading", heading, draw_status(exercise)),
        _body(exercise, view, preview=preview) if view else el("div", "skeleton"),
    )


def status_of(exercise: "Exercise") -> "tuple[str, int]":
    """Return the name of a problem's status, and its score as a percentage."""
    view = exercise.view
    if view is None:
        return "loading", 0
    # Never round up to full marks, or down to none.
    score = view["score"] or 0
    percent = min(max(round(score * 100), 1), 99) if 0 < score < 1 else round(score * 100)
    return "partial" if view["status"] == "wrong" and percent else view["status"], percent


def draw_status(exercise: "Exercise") -> "Node":
    status, percent = status_of(exercise)
    wording = "status_started_score" if status == "started" and percent else "status_" + status
    text = el("span", "", say(wording, percent=percent))
    return el("span", "status " + status, icon(_STATUS_ICONS[status]), text)


def draw_offer(exercise: "Exercise", offer: "Offer", sentence: str, action: str) -> "Node":
    """Offer another whole path through a problem."""
    answers = value(" → ".join(offer["labels"]))
    percent = str(round((offer["score"] or 0) * 100))
    return el(
        "p",
        "offer",
        el("span", "", compose(sentence, answers=answers, percent=percent)),
        button(
            "restore",
            "link",
            say(action),
            data_of=exercise.id,
            data_answers=json.dumps(offer["answers"]),
        ),
    )


def _body(exercise: "Exercise", view: "ProblemView", *, preview: bool) -> "list[Child]":
    parts, last = exercise.parts(), len(view["parts"]) - 1
    first_locked = exercise.first_locked()
    drawn: list[Child] = [
        draw_part(exercise, part, view if index == last else None, locked=index >= first_locked)
        for index, part in enumerate(parts)
    ]
    hidden, offered = view["hidden"], view["offered"]
    return [
        drawn or el("div", "verdict", draw_ending(view)),
        el("p", "kept", icon("branch"), el("span", "", say("hidden", count=hidden)))
        if hidden
        else None,
        draw_offer(exercise, offered, "offer_file", "use_file") if offered else None,
        _traceback(view["traceback"]) if preview and view["traceback"] else None,
        _solution(view["solution"]) if view["solution"] else None,
        _footer(view),
    ]


def _traceback(text: str) -> "Node":
    listing = el("pre", {"dir": "ltr", "lang": "en"}, text)
    return el(
        "details",
        {"class": "traceback", "open": True},
        el("summary", "", say("traceback")),
        listing,
    )


def _solution(html: str) -> "Node":
    return el("details", "solution", el("summary", "", say("solution")), printed("worked", html))


def _footer(view: "ProblemView") -> "Node | None":
    stopped = view["status"] == "stopped"
    answered = any(part["answered"] for part in view["parts"])
    if not (stopped or answered):
        return None
    return el(
        "div",
        "footer",
        button("retry", "retry button", say("try_again")) if stopped else None,
        button("reset", "reset link", say("start_again")) if answered else None,
    )
