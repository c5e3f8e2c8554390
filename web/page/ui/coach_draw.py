"""The coach's remark beside a field, and its settings."""

import json

from ui import TYPE_CHECKING
from ui.nodes import button, el, icon, value
from ui.words import arrange, tell

if TYPE_CHECKING:
    from answertree.messages import MessageJson
    from answertree.worksheet.coach_protocol import ActionView, RemarkView
    from ui import Json
    from ui.exercise import Exercise
    from ui.nodes import Child, Node

    Attributes = dict[str, str | bool]


def draw_coach(exercise: "Exercise", depth: int, *, is_last: bool) -> "list[Child]":
    # A live region is announced only if it was there, empty, before its news.
    live: Attributes = {"class": "coach-place", "aria-live": "polite"}
    coach = exercise.coach
    if coach is None:
        return [el("div", live)]
    remark, waiting = coach["remark"], coach["waiting"]
    asking = is_last and waiting is not None and waiting["asked"]
    return [
        el(
            "div",
            live,
            _remark(exercise, remark) if remark and remark["depth"] == depth else None,
            el("p", "coach-asking", _say("asking")) if asking else None,
        ),
        button("coach-hint", "coach-ask link", _say("ask")) if is_last and coach["hints"] else None,
    ]


def draw_settings_button() -> "Node":
    return button("coach-settings", "coach-settings link", _say("settings"))


def draw_settings(dialog: "Json") -> "list[Child]":
    form = dialog["form"]
    return [
        el("h2", {"id": "dialog-title"}, _say("settings")),
        _switch(form, "on", "switch", "about"),
        _switch(form, "uses_model", "model_switch", "model_about") if form["on"] else None,
        _model(dialog) if form["on"] and form["uses_model"] else None,
        el(
            "div",
            "buttons",
            button("coach-save", "button primary", _say("save")),
            button("close-dialog", "close button", _say("cancel")),
        ),
    ]


def _say(name: str) -> str:
    return tell({"key": "coach." + name, "params": {}})


def _with_values(message: "MessageJson") -> "Node":
    return el("span", "", arrange(message, value))


def _remark(exercise: "Exercise", remark: "RemarkView") -> "Node":
    message, action = remark["message"], remark["action"]
    words = el(
        "div",
        "coach-words",
        el("p", {"class": "coach-title", "aria-hidden": "true"}, _say("name")),
        el("p", "", _with_values(message)) if message else None,
        _hint(remark["hint"]) if remark["hint"] else None,
        _action(exercise, remark, action) if action else None,
    )
    dismiss = button(
        "coach-dismiss",
        "dismiss",
        icon("cross"),
        aria_label=_say("dismiss"),
        aria_keyshortcuts="Escape",
        data_keeps_focus=True,
    )
    return el("section", {"class": "coach", "aria-label": _say("name")}, words, dismiss)


def _hint(text: str) -> "Node":
    source = el("p", "coach-source", _say("by_model"))
    return el("div", "coach-hint", source, el("p", {"dir": "auto"}, text))


def _action(exercise: "Exercise", remark: "RemarkView", action: "ActionView") -> "Node":
    field = exercise.element + "-answer-" + str(action["depth"] + 1)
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
        el("label", "choice", box, el("span", "", _say(label))),
        el("p", {"class": "muted", "id": note}, _say(about)),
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
    return el("label", "coach-" + name, el("span", "", _say(label)), el("input", attributes | more))


def _model(dialog: "Json") -> "Node":
    form = dialog["form"]
    where: MessageJson = {"key": "coach.sent_to", "params": {"url": form["address"].strip() or "…"}}
    outcome: list[Child] = [el("p", "", _with_values(message)) for message in dialog["outcome"]]
    return el(
        "div",
        "coach-model",
        _text(form, "address", "address", "url"),
        _text(form, "name", "model", "text"),
        _text(form, "seconds", "seconds", "number", min="1", max="120"),
        _text(form, "key", "key", "password"),
        el("p", "coach-sent muted", _with_values(where), " ", _say("sent"), " ", _say("key_about")),
        button("coach-test", "button", _say("test")),
        el("div", {"class": "coach-outcome " + dialog["tone"], "role": "status"}, outcome),
    )
