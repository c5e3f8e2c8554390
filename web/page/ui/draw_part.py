"""One question, its answer, the verdict, and what is known of earlier attempts."""

import json

from ui import TYPE_CHECKING
from ui.draw_coach import draw_coach, draw_hint_button
from ui.draw_course import draw_typed_preview
from ui.draw_field import draw_field
from ui.draw_group import draw_count, draw_group
from ui.nodes import button, el, icon, printed, remembered, value
from ui.words import compose, in_words, say, tell

if TYPE_CHECKING:
    from answertree.worksheet.protocol import Answer, Attempt, PartView, ProblemView, Suggestion
    from ui.exercise import Exercise
    from ui.nodes import Child, Node

_VERDICT_ICONS = {
    "draft": "ring",
    "pending": "clock",
    "unchecked": "clock",
    "accepted": "tick",
    "partial": "half",
    "recorded": "dots",
    "wrong": "cross",
    "stopped": "alert",
}


def draw_part(
    exercise: "Exercise", part: "PartView", ending: "ProblemView | None", *, locked: bool
) -> "Node":
    """Draw a part. The last is given its problem as `ending`, since the run ended on its answer."""
    name = exercise.field_id(len(part["place"]["above"]))
    suggestion, group = exercise.suggestion(part), part["group"]
    state = "slip" if part["slip"] else "draft" if part["draft"] else part["verdict"]
    attributes: dict[str, str | bool] = {
        "class": "part " + state,
        "id": name + "-part",
        "tabindex": "-1",
        "data-place": json.dumps(part["place"]),
        "data-locked": locked,
        "data-passed": part["passed"],
    }
    return el(
        "div",
        attributes,
        draw_group(part, group, name, suggestion, locked=locked)
        if group
        else [
            printed("question", part["question"], name + "-question"),
            draw_field(part, name, suggestion, locked=locked),
            draw_typed_preview(part) if exercise.manual else None,
        ],
        el(
            "div",
            {"class": "help", "id": name + "-help"},
            _suggestion(exercise, part, suggestion) if suggestion else None,
            _eviction(part["evicts"]) if part["evicts"] else None,
        ),
        el(
            "div",
            {"class": "verdict", "id": name + "-verdict", "role": "status"},
            _verdict(part, "unchecked" if state == "pending" and not exercise.can_check else state),
            draw_count(part, group) if group else None,
            _said(part, ending),
        ),
        _not_counted(part) if part["slip"] and part["text"] and part["can_step"] else None,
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
    return None if part["verdict"] == "none" else _outcome(state, part["lost"])


@remembered
def _outcome(state: str, lost: int) -> "Node":
    words = say("verdict_" + state, percent=lost)
    return el("p", "outcome", icon(_VERDICT_ICONS[state]), el("span", "", words))


def _said(part: "PartView", ending: "ProblemView | None") -> "list[Child]":
    """Draw the script's words on an answer. They go with its text, unless they help to mend it."""
    if part["slip"] or part["verdict"] == "pending":
        return []
    said: list[Child] = [printed("reason feedback", reason) for reason in part["reasons"]]
    answer = part["answer"]
    if not (part["draft"] and answer):
        return said + draw_ending(ending) if ending else said
    if ending and part["verdict"] in ("wrong", "stopped"):
        said += draw_ending(ending)
    about = el("p", "said-of", compose("said_of_earlier", value=_label(answer)))
    return [about, said] if any(said) else []


def _not_counted(part: "PartView") -> "Node":
    """Unreadable text keeps its field, so say what counts in its place, and how to leave it."""
    answer = part["answer"]
    words = compose("still_counts", value=_label(answer)) if answer else say("mend_first")
    discard = button("discard-text", "link", say("discard"), data_keeps_focus=True)
    return el("p", "instead kept", el("span", "", words), discard)


def _suggestion(exercise: "Exercise", part: "PartView", suggestion: "Suggestion") -> "Node":
    total = len(part["suggestions"])
    details: list[Child] = []
    if suggestion["under"] is not None:
        details += [" ", compose("suggestion_under", value=value(in_words(suggestion["under"])))]
    if total > 1 and part["kind"] not in ("radio", "checkbox"):  # there the arrow keys choose
        position = exercise.suggestion_position(part) + 1
        details += [" ", say("suggestion_of", position=position, total=total)]
    return el(
        "p",
        "suggestion",
        el("span", "", compose("suggestion", value=_label(suggestion))),
        el("span", "detail", " ·", details) if details else None,
    )


def _label(answer: "Answer | Attempt") -> "Node":
    return value(in_words(answer["label"]))


def _attempts(attempts: "list[Attempt]") -> "Node":
    values: list[Child] = [say("list_separator")] * (2 * len(attempts) - 1)
    for index, attempt in enumerate(attempts):
        values[2 * index] = _attempt(attempt["value"], attempt["label"])
    return el("p", "attempts", compose("attempts", len(attempts), values=values))


@remembered
def _attempt(answer: str, label: str) -> "Node":
    return button("choose", "attempt", value(in_words(label)), data_value=answer)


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
