"""Beside the problems: how each stands, and the ways to take the work away."""

from ui import TYPE_CHECKING
from ui.draw_frame import draw_notes, draw_open, draw_progress
from ui.draw_problem import draw_offer, draw_status, status_of
from ui.nodes import button, el, icon
from ui.words import say

if TYPE_CHECKING:
    from ui.exercise import Exercise
    from ui.nodes import Child, Node
    from ui.session import Session
    from ui.state import PageState


def practice_score(exercises: "list[Exercise]") -> "tuple[float, float]":
    """Return the points earned and the points to be had, among problems that the page marks."""
    marked = [exercise for exercise in exercises if not exercise.marked_later]
    earned = sum(each.points * (each.view["score"] or 0) for each in marked if each.view)
    return earned, sum(exercise.points for exercise in marked)


def standing_of(exercises: "list[Exercise]") -> "list[object]":
    """Return all that `draw_summary` shows, to tell cheaply whether it has changed."""
    return [(status_of(each), each.view and each.view["better"]) for each in exercises]


def draw_summary(state: "PageState", session: "Session") -> "list[Child]":
    earned, possible = practice_score(session.exercises)
    total = say("points", earned=_number(earned), possible=_number(possible))
    as_text = button("copy-work", "link", say("copy_as_text"))
    return [
        el(
            "div",
            "heading",
            el("h2", {"id": "summary-title"}, say("your_work")),
            el("span", "muted", total) if possible else None,
        ),
        el("ol", "standing", [_row(exercise) for exercise in session.exercises]),
        el("p", "reminder", say("hand_in_scorm" if state.setting["scorm"] else "hand_in")),
        el("div", "more", draw_open(), as_text),
    ]


def draw_bar(state: "PageState", session: "Session") -> "list[Child]":
    share = button("share", "share button", icon("share"), aria_label=say("share"))
    return [
        draw_notes(state),
        el(
            "div",
            "actions",
            el("div", "saved", _saved(state), _second_line(state, session)),
            share if state.setting["canShare"] else None,
            button("download", "download button primary", icon("download"), say("download")),
        ),
    ]


def _row(exercise: "Exercise") -> "Node":
    better = exercise.view and exercise.view["better"]
    link = el("a", {"href": "#" + exercise.element}, say("problem", number=exercise.number))
    offer = draw_offer(exercise, better, "offer_better", "restore_better") if better else None
    return el("li", "", el("div", "row", link, draw_status(exercise)), offer)


def _saved(state: "PageState") -> "Node":
    if state.storage_fault:
        return el("p", "where danger", icon("alert"), el("span", "", say("not_saved")))
    return el("p", "where", icon("tick"), el("span", "", say("saved")))


def _second_line(state: "PageState", session: "Session") -> "Node | None":
    if state.link.state == "loading":
        return draw_progress(state)
    if session.has_undownloaded_work():
        return el("p", "fresh", say("not_downloaded"))
    return el("p", "muted", say("downloaded")) if session.changed else None


def _number(points: float) -> str:
    return f"{points:.2f}".rstrip("0").rstrip(".")
