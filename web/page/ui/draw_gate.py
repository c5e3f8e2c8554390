"""The ID screen."""

from ui import TYPE_CHECKING
from ui.draw_frame import draw_notes, draw_open, draw_progress
from ui.nodes import button, el, icon, value
from ui.words import say

if TYPE_CHECKING:
    from ui.nodes import Child, Node
    from ui.state import PageState


def draw_gate(state: "PageState") -> "Node":
    loading = state.link.state == "loading"
    return el(
        "div",
        {"class": "gate card", "tabindex": "-1"},
        _confirmation(state) if state.confirming else _question(state),
        draw_notes(state),
        el(
            "div",
            "elsewhere",
            el("p", "muted", say("have_file")),
            el("div", "more", draw_open(), button("ask-paste", "link", say("paste_text"))),
        ),
        el("div", "waiting", draw_progress(state) if loading else None),
    )


def _question(state: "PageState") -> "list[Child]":
    example = state.setting["idExample"]
    field: dict[str, str | bool] = {
        "id": "student-id",
        "type": "text",
        "value": state.typed_id,
        "dir": "ltr",
        "autocapitalize": "off",
        "autocomplete": "off",
        "autocorrect": "off",
        "spellcheck": "false",
        "enterkeyhint": "go",
        "aria-describedby": "id-hint id-refusal",
        "aria-invalid": state.id_refused and "true",
        "data-setting": "student-id",
        "data-enter": "start",
    }
    remember: dict[str, str | bool] = {
        "type": "checkbox",
        "checked": state.remember,
        "data-setting": "remember",
    }
    hint = say("id_hint") + (" " + say("id_example", example=example) if example else "")
    refusal = say("id_refused") if state.typed_id.strip() else say("id_missing")
    return [
        el("h2", "", say("welcome")),
        el("p", {"class": "muted", "id": "id-hint"}, hint),
        el("label", {"class": "label", "for": "student-id"}, say("student_id")),
        el(
            "div",
            "entry",
            el("div", "box line", el("input", field)),
            button("start", "button primary", say("start")),
        ),
        el(
            "p",
            {"class": "refusal", "id": "id-refusal", "role": "alert"},
            [icon("alert"), el("span", "", refusal)] if state.id_refused else None,
        ),
        el("label", "choice", el("input", remember), el("span", "", say("remember"))),
    ]


def _confirmation(state: "PageState") -> "list[Child]":
    confirm = button(
        "confirm-id", "button primary", say("confirm"), id="confirm-id", aria_describedby="id-check"
    )
    return [
        el(
            "div",
            {"id": "id-check"},
            el("h2", "", say("confirm_title")),
            el("p", "typed-id", value(state.typed_id.strip())),
            el("p", "muted", say("confirm_why")),
        ),
        el("div", "buttons", confirm, button("change-id", "change button", say("change_id"))),
    ]
