"""The control for one answer, of each kind, with the buttons that work on it."""

from ui import TYPE_CHECKING
from ui.nodes import button, el, icon, remembered
from ui.words import say

if TYPE_CHECKING:
    from answertree.worksheet.protocol import PartView, Suggestion
    from ui.nodes import Child, Node

    Attributes = dict[str, str | bool]

_MAX_ROWS = 12
# Phones hide these behind a second keyboard. Each is its label, what it types, and its name.
_MATRIX_KEYS = (("−", "-", "key_minus"), ("/", "/", "key_slash"), (";", "; ", "key_row"))


def draw_field(
    part: "PartView", name: str, suggestion: "Suggestion | None", *, locked: bool
) -> "list[Child]":
    """Draw the control whose elements' ids start with `name`."""
    number = len(part["place"]["above"]) + 1
    shared: Attributes = {
        "id": name,
        "aria-describedby": f"{name}-question {name}-verdict {name}-help",
        "aria-invalid": bool(part["slip"]) and "true",
    }
    label = say("answer", number=number)
    if part["kind"] == "radio":
        heading = el("span", {"class": "label", "id": name + "-label"}, label)
        control = _radios(part, name, shared)
    elif part["kind"] == "checkbox":
        heading = el("span", {"class": "label", "id": name + "-label"}, label)
        control = _checkbox(part, name, shared)
    else:
        heading = el("label", {"class": "label", "for": name}, label)
        control = _text_box(part, suggestion, shared | {"readonly": locked})
    take = draw_take(typed=part["kind"] not in ("radio", "checkbox")) if suggestion else None
    box = el("div", "box " + (part["kind"] or "line"), control, take, draw_arrows(part["can_step"]))
    return [
        heading,
        el("div", "entry", box, draw_check()),
        _matrix_tools(part, name, explain=not suggestion)
        if part["kind"] == "matrix"
        else _reading(part),
    ]


def _text_box(part: "PartView", suggestion: "Suggestion | None", shared: "Attributes") -> "Node":
    kind, grey = part["kind"], suggestion["text"] if suggestion else ""
    attributes: Attributes = shared | {
        "data-field": "text",
        "value": part["text"],
        "placeholder": grey or False,
        "dir": "auto" if kind == "textarea" else "ltr",
        "autocapitalize": "off",
        "autocomplete": "off",
        "autocorrect": "off",
        "spellcheck": "false",
        "enterkeyhint": kind != "textarea" and "go",
    }
    if not kind:
        attributes["type"] = "text"
        return el("input", attributes)
    lines = (part["text"] or grey).count("\n") + 1
    rows = min(max(lines, 4 if kind == "textarea" else 1), _MAX_ROWS)
    attributes["rows"] = str(rows)
    return el("textarea", attributes)


def _checkbox(part: "PartView", name: str, shared: "Attributes") -> "Node":
    attributes: Attributes = shared | {
        "type": "checkbox",
        "data-field": "choice",
        "aria-labelledby": f"{name}-label {name}-yes",
        "checked": part["text"] == "true",
    }
    return el(
        "label", "choice", el("input", attributes), el("span", {"id": name + "-yes"}, say("yes"))
    )


def _radios(part: "PartView", name: str, shared: "Attributes") -> "Node":
    group = shared | {"class": "choices", "role": "radiogroup", "aria-labelledby": name + "-label"}
    return el("div", group, [_radio(name, option, part["text"]) for option in part["options"]])


def _radio(name: str, option: str, chosen: str) -> "Node":
    attributes: Attributes = {
        "type": "radio",
        "name": name,
        "data-field": "choice",
        "value": option,
        "checked": option == chosen,
        # MathML gives a control no name, though it can still be read where it stands.
        "aria-label": "$" in option and spoken(option),
    }
    shown = el("span", {"dir": "auto", "data-typed": option})
    return el("label", "choice", el("input", attributes), shown)


def spoken(option: str) -> str:
    """Leave out the dollar signs around formulas, but not those of "$5 or $6"."""
    pieces = option.split("$")
    paired = len(pieces) % 2 and all(tex and tex == tex.strip() for tex in pieces[1::2])
    return "".join(pieces) if paired else option


def draw_take(*, typed: bool) -> "Node":
    return button(
        "take-suggestion",
        "take",
        say("tab_key") if typed else say("use"),
        aria_label=say("take_with_tab") if typed else say("take"),
        data_keeps_focus=True,
    )


@remembered
def draw_check() -> "Node":
    return button("check", "check button", say("check"))


@remembered
def draw_arrows(usable: bool) -> "Node":
    arrows: list[Child] = [
        button("step", "arrow", icon(side), aria_label=say(side), data_by=by, disabled=not usable)
        for side, by in (("previous", "-1"), ("next", "1"))
    ]
    return el("span", "arrows", arrows)


def _reading(part: "PartView") -> "Node | None":
    if not part["preview"]:
        return None
    formula = el("span", {"class": "formula", "data-tex": part["preview"]})
    transpose = button("transpose", "key", say("transpose"), data_keeps_focus=True)
    return el(
        "div",
        "reading",
        el("span", "muted", say("read_as")),
        formula,
        transpose if part["kind"] == "matrix" else None,
    )


def _matrix_tools(part: "PartView", name: str, *, explain: bool) -> "Node":
    return el(
        "div",
        "tools",
        _keypad(name),
        _reading(part) or (el("p", "how muted", say("matrix_how")) if explain else None),
        _add_another(name) if part["preview"] and part["several"] else None,
    )


@remembered
def _keypad(field: str) -> "Node":
    keys: list[Child] = [
        typing_key(field, "key symbol", label, typed, aria_label=say(name))
        for label, typed, name in _MATRIX_KEYS
    ]
    return el("span", "keypad", keys)


@remembered
def _add_another(field: str) -> "Node":
    return typing_key(field, "another key", say("add_another"), "\n\n", data_at_end=True)


def typing_key(field: str, style: str, label: str, keys: str, **more: "str | bool") -> "Node":
    more.update({"data_keys": keys, "data_into": field, "data_keeps_focus": True})
    return button("insert", style, label, **more)
