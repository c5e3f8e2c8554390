"""The questions that must be answered before going on."""

from ui import TYPE_CHECKING
from ui.browser import browser
from ui.draw_coach import draw_settings
from ui.nodes import button, el
from ui.words import say, say_of_keeping

if TYPE_CHECKING:
    from ui import Json
    from ui.nodes import Child, Node
    from ui.state import PageState

TEXT_FIELD = "work-as-text"


def dialog_facts(state: "PageState") -> object:
    """Return all that `draw_dialog` shows, to tell cheaply whether it has changed."""
    dialog, session = state.dialog, state.session
    if dialog and session and dialog["name"] in ("sign_out", "erase"):
        return dialog.copy(), session.file_standing(), browser.hasCopies()
    return dialog and dialog.copy()


def draw_dialog(state: "PageState") -> "list[Child]":
    if state.dialog is None:
        return []
    name = state.dialog["name"]
    if name == "coach":
        return draw_settings(state.dialog)
    title = el("h2", {"id": "dialog-title"}, say(name + "_title"))
    return [title, _BODIES[name](state, state.dialog)]


def _sign_out(state: "PageState", _: "Json") -> "list[Child]":
    return [
        el("p", "", say("sign_out_loses" if state.storage_fault else "sign_out_keeps")),
        _undownloaded(state),
        _buttons(
            button("sign-out", "button primary", say("sign_out_keep")),
            button("ask-erase", "erase button danger", say("sign_out_erase")),
        ),
    ]


def _erase(state: "PageState", dialog: "Json") -> "list[Child]":
    box: dict[str, str | bool] = {
        "type": "checkbox",
        "checked": bool(dialog.get("with_copies")),
        "data-setting": "erase-copies",
    }
    copies = el("label", "choice", el("input", box), el("span", "", say_of_keeping("erase_copies")))
    return [
        el("p", "", say("erase_warning")),
        _undownloaded(state),
        copies if browser.hasCopies() else None,
        _buttons(button("erase", "button danger", say("erase"))),
    ]


def _foreign(_: "PageState", dialog: "Json") -> "list[Child]":
    owner = dialog["owner"]
    student = owner["student"]
    if owner["reason"] == "scripts":
        anyway = button("open-anyway", "button", say_of_keeping("open_anyway"))
        return [el("p", "", say_of_keeping("foreign_scripts")), _buttons(anyway)]
    whose = say("foreign_" + owner["reason"], student=student, assignment=owner["assignment"] or "")
    switch = button("switch", "button primary", say("switch", student=student))
    return [el("p", "", whose), _buttons(switch if owner["switchable"] else None)]


def _copy(_: "PageState", dialog: "Json") -> "list[Child]":
    return [
        el("p", "", say("copy_how")),
        _text_field(readonly=True),
        el("p", {"class": "muted", "role": "status"}, dialog.get("outcome")),
        _buttons(
            button("copy", "button primary", say("copy")),
            button("ask-paste", "paste button", say("paste_text")),
        ),
    ]


def _paste(_state: "PageState", _: "Json") -> "list[Child]":
    return [
        el("div", "", el("p", "", say("paste_how")), _text_field(readonly=False)),
        _buttons(button("paste", "button primary", say("paste"))),
    ]


def _text_field(*, readonly: bool) -> "Node":
    attributes: dict[str, str | bool] = {
        "id": TEXT_FIELD,
        "rows": "6",
        "dir": "ltr",
        "spellcheck": "false",
        "aria-label": say("work_as_text"),
        "readonly": readonly,
    }
    return el("textarea", attributes)


def _undownloaded(state: "PageState") -> "Node | None":
    standing = state.session and state.session.file_standing()
    if standing in ("empty", "filed"):
        return None
    known = standing == "changed"
    return el(
        "p",
        "fresh",
        say("sign_out_undownloaded") if known else say_of_keeping("perhaps_undownloaded"),
    )


def _buttons(*choices: "Child") -> "Node":
    close = button("close-dialog", "close button", say("close"), id="close-dialog")
    return el("div", "buttons", list(choices), close)


_BODIES = {
    "sign_out": _sign_out,
    "erase": _erase,
    "foreign": _foreign,
    "copy": _copy,
    "paste": _paste,
}
