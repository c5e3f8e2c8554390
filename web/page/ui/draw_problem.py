"""One problem: its heading and status, its parts, and what follows them."""

import json

from ui import TYPE_CHECKING
from ui.draw_keeping import draw_choices
from ui.draw_part import draw_ending, draw_part
from ui.nodes import button, el, icon, printed, value
from ui.words import compose, in_words, say, say_of_course

if TYPE_CHECKING:
    from answertree.worksheet.protocol import Ahead, Offer, ProblemView
    from ui.exercise import Exercise
    from ui.nodes import Child, Node

_STATUS_ICONS = {
    "loading": "clock",
    "new": "ring",
    "started": "dots",
    "edited": "ring",
    "correct": "tick",
    "recorded": "dots",
    "partial": "half",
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
        "data-behind": exercise.is_behind(),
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
    return exercise.status(), exercise.view["percent"] if exercise.view else 0


def draw_status(exercise: "Exercise") -> "Node":
    status, percent = status_of(exercise)
    wording = "status_started_score" if status == "started" and percent else "status_" + status
    text = el("span", "", say(wording, percent=percent))
    return el("span", "status " + status, icon(_STATUS_ICONS[status]), text)


def draw_offer(exercise: "Exercise", offer: "Offer", sentence: str, action: str) -> "Node":
    """Offer another whole path through a problem."""
    answers = value(" → ".join(map(in_words, offer["labels"])))
    percent = str(offer["percent"])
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


def file_notes(exercises: "list[Exercise]") -> "list[str]":
    """Say where a file that was made just now holds something other than the screen shows."""
    notes = []
    for exercise in exercises:
        for number, part in enumerate(exercise.parts(), 1):
            if part["slip"] and part["text"]:
                answer = part["answer"]
                wording = "file_holds_earlier" if answer else "file_holds_none"
                earlier = in_words(answer["label"]) if answer else ""
                notes.append(say(wording, problem=exercise.number, number=number, value=earlier))
            elif part["draft"] and part["text"]:  # it reached its field while the file was made
                notes.append(say("file_lacks_text", problem=exercise.number, number=number))
    return notes


def _body(exercise: "Exercise", view: "ProblemView", *, preview: bool) -> "list[Child]":
    parts, last = exercise.parts(), len(view["parts"]) - 1
    first_locked = exercise.first_locked()
    drawn: list[Child] = [
        draw_part(exercise, part, view if index == last else None, locked=index >= first_locked)
        for index, part in enumerate(parts)
    ]
    hidden = view["hidden"]
    return [
        drawn or el("div", "verdict", draw_ending(view)),
        el("p", "kept", icon("branch"), el("span", "", say("hidden", count=hidden)))
        if hidden
        else None,
        [_ahead(ahead) for ahead in view["ahead"]],
        draw_choices(exercise, view),
        _traceback(view["traceback"]) if preview and view["traceback"] else None,
        _solution(view["solution"]) if view["solution"] else None,
        _footer(exercise, view),
    ]


def _ahead(ahead: "Ahead") -> "Node":
    return el(
        "p",
        "ahead kept",
        icon("clock"),
        el("span", "", compose("typed_ahead", value=value(ahead["text"]))),
        button("discard-ahead", "link", say("discard"), data_depth=str(ahead["depth"])),
    )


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


def _footer(exercise: "Exercise", view: "ProblemView") -> "Node | None":
    stopped = view["status"] == "stopped"
    answered = any(part["answered"] for part in view["parts"])
    if not (stopped or answered or exercise.has_variants):
        return None
    return el(
        "div",
        "footer",
        button("retry", "retry button", say("try_again")) if stopped else None,
        button("practise", "practise link", say_of_course("practise"), data_of=exercise.id)
        if exercise.has_variants
        else None,
        button("reset", "reset link", say("start_again")) if answered else None,
    )
