"""The desk's components, as trees for ../../shared/patch.js. A string in one is always text."""

from . import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Sequence

    Attributes = dict[str, str | bool]
    Node = tuple[str, Attributes, Sequence["Child"]]
    Child = Node | str | Sequence["Child"] | None

_ICONS = {
    "alert": "M12 4 2.5 20h19zM12 10.5v4M12 17.2v.1",
    "book": "M12 7c-2-2-5-2-8-2v13c3 0 6 0 8 2 2-2 5-2 8-2V5c-3 0-6 0-8 2v13",
    "branch": "M7 4v16M7 15c0-5 10-2 10-8V4",
    "calendar": "M4 6h16v14H4zM4 11h16M8 3v4M16 3v4",
    "check": "M12 3 5 6v6c0 4 3 7.5 7 9 4-1.5 7-5 7-9V6zM9 12l2 2 4-4",
    "clock": "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7.5V12l3 2",
    "cross": "M6 6l12 12M18 6 6 18",
    "download": "M12 4v11m-5-4.5 5 5 5-5M5 20h14",
    "eye": "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
    "file": "M6 3h8l5 5v13H6zM14 3v5h5",
    "flag": "M5 21V4h13l-3 4.5 3 4.5H5",
    "folder": "M3 19V5h6l2 3h10v11z",
    "grade": "M4 20h16M7 16v-5M12 16V5M17 16V8",
    "grid": "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
    "info": "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 11v5M12 7.8v.1",
    "lock": "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
    "matrix": "M7 4H4v16h3M17 4h3v16h-3M9.5 9v.1M14.5 9v.1M9.5 15v.1M14.5 15v.1",
    "next": "M5 12h14m-6-6 6 6-6 6",
    "picture": "M4 5h16v14H4zM4 16l5-5 5 5 2-2 4 4M15 9v.1",
    "play": "M8 5v14l11-7z",
    "plus": "M12 5v14M5 12h14",
    "previous": "M19 12H5m6-6-6 6 6 6",
    "publish": "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
    "settings": "M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6",
    "shuffle": "M4 12a8 8 0 0 1 14-5l2 2M20 4v5h-5M20 12a8 8 0 0 1-14 5l-2-2M4 20v-5h5",
    "tick": "M5 12.5l4.5 4.5L19 7.5",
    "trash": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
    "tree": "M12 20v-7L6.5 6M12 13l5.5-7M12 20v.1",
    "upload": "M12 16V5M7 9.5l5-5 5 5M5 20h14",
    "write": "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
}
_TONES = {"good": "tick", "info": "info", "warn": "alert", "danger": "alert"}


def el(tag: str, attributes: "str | Attributes", *children: "Child") -> "Node":
    """Make an element. A string in place of its attributes is its class; False leaves one out."""
    named = {"class": attributes or False} if isinstance(attributes, str) else attributes
    return (tag, named, children)


def _with(attributes: "Attributes", more: "Attributes") -> "Attributes":
    for name in more:
        attributes["data-arg" if name == "arg" else name.replace("_", "-")] = more[name]
    return attributes


def button(action: str, style: str, *label: "Child", **more: "str | bool") -> "Node":
    """Make a button whose click arrives as `action`. In `more`, an underscore stands for a dash."""
    # Without a tabindex, Safari's Tab passes buttons by.
    own: Attributes = {"class": style, "type": "button", "tabindex": "0", "data-action": action}
    return el("button", _with(own, more), *label)


def icon(name: str) -> "Node":
    shape = el("path", {"d": _ICONS[name]})
    return el("svg", {"class": "icon", "viewBox": "0 0 24 24", "aria-hidden": "true"}, shape)


def chip(tone: str, *text: "Child") -> "Node":
    return el("span", "chip " + tone, *text)


def banner(tone: str, *content: "Child") -> "Node":
    """The tone is good, info, warn or danger."""
    return el("div", "banner " + tone, icon(_TONES[tone]), el("div", "banner-text", *content))


def empty(picture: str, title: str, text: "Child", *buttons: "Child") -> "Node":
    """Say why there is nothing here yet, and offer the next step."""
    return el(
        "div",
        "empty",
        el("span", "badge", icon(picture)),
        el("h2", "", title),
        el("p", "muted", text),
        el("div", "buttons", *buttons) if buttons else None,
    )


def _hint(control_id: str, hint: str) -> "Node | None":
    return el("span", {"class": "hint", "id": control_id + "-hint"}, hint) if hint else None


def _control(control_id: str, hint: str, more: "Attributes") -> "Attributes":
    return _with({"id": control_id, "aria-describedby": bool(hint) and control_id + "-hint"}, more)


def field(
    id: str,
    label: str,
    value: str,
    action: str,
    hint: str = "",
    tag: str = "input",
    options: "Child" = None,
    **more: "str | bool",
) -> "Node":
    """A labelled control that sends `action` on each keystroke. A select takes `options`."""
    more["value"], more["data-input"] = value, action
    control = el(tag, _control(id, hint, more), options)
    return el("div", "field", el("label", {"for": id}, label), control, _hint(id, hint))


def checkbox(
    id: str, label: str, checked: bool, action: str, hint: str = "", **more: "str | bool"
) -> "Node":
    """With `type="radio"` and a `name`, it is one of a group."""
    own = _with({"type": "checkbox", "checked": checked, "data-change": action}, more)
    control = el("input", _control(id, hint, own))
    return el("div", "checkbox", control, el("label", {"for": id}, label), _hint(id, hint))


def file_button(action: str, style: str, *label: "Child", **more: "str | bool") -> "Node":
    """A real file input that looks like a button."""
    own: Attributes = {"class": "file", "type": "file", "data-change": action}
    return el("label", style + " chooser", el("input", _with(own, more)), *label)


def file_drop(
    action: str, label: str, hint: str, accept: str = "", multiple: bool = False, *more: "Child"
) -> "Node":
    """A place to drop files or folders, around a file input named `label`."""
    name = action.replace(".", "-")
    chooser = file_button(
        action,
        "button",
        icon("upload"),
        label,
        id=name,
        accept=accept or False,
        multiple=multiple,
        aria_describedby=name + "-hint",
    )
    zone: Attributes = {"class": "drop", "data-drop": action}
    return el("div", zone, el("div", "buttons", chooser, *more), _hint(name, hint))


def progress(label: str, done: float = 0, total: float = 0, cancel_action: str = "") -> "Node":
    """With no total, the bar shows only that work is going on."""
    share = "%d%%" % (100 * done / total) if total else ""  # noqa: UP031
    bar: Attributes = {
        "class": "meter" if total else "meter endless",
        "role": "progressbar",
        "aria-label": label,
        "aria-valuenow": share[:-1] or False,
        "style": "--done:" + (share or "30%"),
    }
    stop = button(cancel_action, "button small", "Cancel") if cancel_action else None
    return el("div", "working", el("span", "", label), el("div", bar), stop)


def printed(html: str) -> "Node | None":
    """Show what a script printed: sanitised, and with its mathematics typeset."""
    return el("div", {"class": "printed", "dir": "auto", "data-html": html}) if html else None


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
