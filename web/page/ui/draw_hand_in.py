"""Beside the problems: how each stands, and the ways to take the work away."""

from ui import TYPE_CHECKING
from ui.draw_course import draw_next_step
from ui.draw_frame import draw_notes, draw_open, draw_progress
from ui.draw_keeping import draw_rivals, draw_set_aside, draw_undecided, undecided
from ui.draw_problem import draw_offer, draw_status, status_of
from ui.nodes import button, el, icon
from ui.words import say, say_of_keeping

if TYPE_CHECKING:
    from answertree.worksheet.keeping_protocol import Total
    from ui.exercise import Exercise
    from ui.nodes import Child, Node
    from ui.session import Session
    from ui.state import PageState


def summary_facts(state: "PageState", session: "Session") -> object:
    """Return all that `draw_summary` shows, to tell cheaply whether it has changed."""
    rows = [
        (status_of(each), each.view and (each.view["better"], each.view["rivals"]))
        for each in session.exercises
    ]
    return rows, _total_on_show(state, session), session.keeping and session.keeping["setAside"]


def bar_facts(state: "PageState", session: "Session") -> object:
    saving = (state.storage_fault, state.disk, session.file_standing())
    return saving, state.link.state, state.link.progress, undecided(session)


def draw_summary(state: "PageState", session: "Session") -> "list[Child]":
    as_text = button("copy-work", "link", say("copy_as_text"))
    return [
        el(
            "div",
            "heading",
            el("h2", {"id": "summary-title"}, say("your_work")),
            _total(_total_on_show(state, session)),
        ),
        el("ol", "standing", [_row(exercise) for exercise in session.exercises]),
        draw_set_aside(session),
        el("p", "reminder", say("hand_in_scorm" if state.setting["scorm"] else "hand_in")),
        el("div", "more", draw_open(), as_text),
    ]


def draw_bar(state: "PageState", session: "Session") -> "list[Child]":
    share = button("share", "share button", icon("share"), aria_label=say("share"))
    return [
        draw_notes(state),
        draw_undecided(session),
        draw_next_step(state) if session.file_standing() in ("filed", "unsure") else None,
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
    return el("li", "", el("div", "row", link, draw_status(exercise)), offer, draw_rivals(exercise))


def _total_on_show(state: "PageState", session: "Session") -> "Total | None":
    """The last total stays through a check, so as not to blink, but not through a wait."""
    is_waiting = state.link.has_failed or not session.opened
    return None if session.total_is_old and is_waiting else session.total


def _total(total: "Total | None") -> "Node | None":
    points = total and total["shown"]
    return el("span", "muted", say("points", **points)) if points else None


def _saved(state: "PageState") -> "Node":
    if state.storage_fault and state.disk == "failed":
        return el("p", "where danger", icon("alert"), el("span", "", say("not_saved")))
    if state.storage_fault or state.disk == "failed":  # the other store has the work
        return el(
            "p", "where danger", icon("alert"), el("span", "", say_of_keeping("saving_unsure"))
        )
    if state.disk == "saving":
        return el("p", "where saving", icon("clock"), el("span", "", say_of_keeping("saving")))
    return el("p", "where", icon("tick"), el("span", "", say("saved")))


def _second_line(state: "PageState", session: "Session") -> "Node | None":
    if state.link.state == "loading":
        return draw_progress(state)
    standing = session.file_standing()
    if standing == "changed":
        return el("p", "fresh", say("not_downloaded"))
    if standing == "unsure":
        return el("p", "fresh", say_of_keeping("file_unsure"))
    return el("p", "muted", say("downloaded")) if standing == "filed" else None
