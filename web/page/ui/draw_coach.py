"""The coach's remark beside a field, and its settings."""

import json

from ui import TYPE_CHECKING
from ui.nodes import button, el, icon, value
from ui.words import arrange, in_words, say_of_coach

if TYPE_CHECKING:
    from answertree.messages import MessageJson
    from answertree.worksheet.coach_protocol import ActionView, RemarkView
    from ui import Json
    from ui.exercise import Exercise
    from ui.nodes import Child, Node

    Attributes = dict[str, str | bool]


def draw_coach(exercise: "Exercise", depth: int) -> "Node":
    # A live region is announced only if it was there, empty, before its news.
    live: Attributes = {"class": "coach-place", "aria-live": "polite"}
    remark = exercise.coach and exercise.coach["remark"]
    return el(
        "div", live, _remark(exercise, remark) if remark and remark["depth"] == depth else None
    )


def draw_hint_button(exercise: "Exercise") -> "Node | None":
    if not (exercise.coach and exercise.coach["hints"]):
        return None
    waiting = exercise.coach["waiting"]
    asking = say_of_coach("asking") if waiting and waiting["asked"] else None
    status = el("span", {"role": "status"}, asking)
    return el("p", "coach-ask", button("coach-hint", "link", say_of_coach("ask")), status)


def draw_settings_button() -> "Node":
    return button("coach-settings", "coach-settings link", say_of_coach("settings"))


def draw_settings(dialog: "Json") -> "list[Child]":
    form = dialog["form"]
    with_model = form["on"] and form["uses_model"]
    outcome: list[Child] = [el("p", "", _with_values(message)) for message in dialog["outcome"]]
    buttons = el(
        "div",
        "buttons",
        button("coach-test", "test button", say_of_coach("test")) if with_model else None,
        button("coach-save", "save button primary", say_of_coach("save")),
        button("close-dialog", "close button", say_of_coach("cancel")),
    )
    status: Attributes = {"class": "coach-outcome " + dialog["tone"], "role": "status"}
    return [
        el("h2", {"id": "dialog-title"}, say_of_coach("settings")),
        _switch(form, "on", "switch", "about"),
        _switch(form, "uses_model", "model_switch", "model_about") if form["on"] else None,
        _model(form) if with_model else None,
        el("div", "coach-foot", el("div", status, outcome), buttons),
    ]


def _with_values(message: "MessageJson") -> "Node":
    return el("span", "", arrange(message, lambda text: value(in_words(text))))


def _remark(exercise: "Exercise", remark: "RemarkView") -> "Node":
    message, action = remark["message"], remark["action"]
    words = el(
        "div",
        "coach-words",
        el("p", "", _with_values(message)) if message else None,
        _hint(remark["hint"]) if remark["hint"] else None,
    )
    dismiss = button(
        "coach-dismiss",
        "dismiss",
        icon("cross"),
        aria_label=say_of_coach("dismiss"),
        aria_keyshortcuts="Escape",
        data_keeps_focus=True,
    )
    return el(
        "section",
        {"class": "coach", "aria-label": say_of_coach("name")},
        el("p", "coach-title", say_of_coach("name")),
        words,
        _action(exercise, remark, action) if action else None,
        dismiss,
    )


def _hint(text: str) -> "Node":
    source = el("p", "coach-source", say_of_coach("by_model"))
    return el("div", "coach-hint", source, el("p", {"dir": "auto"}, text))


def _action(exercise: "Exercise", remark: "RemarkView", action: "ActionView") -> "Node":
    field = exercise.field_id(action["depth"])
    part = exercise.part(action["depth"])
    if part and part["kind"] == "radio":  # its group takes no focus
        field += "-part"
    return button(
        "restore",
        "button",
        _with_values(action["label"]),
        data_of=exercise.id,
        data_answers=json.dumps(action["answers"]),
        # Other actions leave focus alone, and so raise no keyboard on a phone.
        data_goes_to=remark["pattern"] == "dead-end" and field,
        data_keeps_focus=True,
    )


def _input(name: str, kind: str) -> "Attributes":
    return {"id": "coach-" + name, "type": kind, "data-setting": "coach", "data-name": name}


def _switch(form: "Json", name: str, label: str, about: str) -> "Node":
    note = "coach-" + about
    box = el("input", _input(name, "checkbox") | {"checked": form[name], "aria-describedby": note})
    return el(
        "div",
        "coach-switch",
        el("label", "choice", box, el("span", "", say_of_coach(label))),
        el("p", {"class": "muted", "id": note}, say_of_coach(about)),
    )


def _text(form: "Json", name: str, label: str, kind: str, **more: "str | bool") -> "Node":
    attributes = _input(name, kind) | {
        "value": form[name],
        "data-enter": "coach-save",
        "dir": "ltr",
        "autocapitalize": "off",
        "autocomplete": "off",
        "spellcheck": "false",
    }
    return el(
        "label",
        "coach-" + name,
        el("span", "", say_of_coach(label)),
        el("input", attributes | more),
    )


def _model(form: "Json") -> "Node":
    where: MessageJson = {"key": "coach.sent_to", "params": {"url": form["address"].strip() or "…"}}
    return el(
        "div",
        "coach-model",
        _text(form, "address", "address", "url"),
        el("p", "muted", say_of_coach("sent"), " ", _with_values(where)),
        _text(form, "name", "model", "text"),
        _text(form, "seconds", "seconds", "number", min="1", max="120"),
        _text(form, "key", "key", "password"),
        el("p", "muted", say_of_coach("key_about")),
    )
