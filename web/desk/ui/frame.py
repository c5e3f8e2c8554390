"""The header, and the panels that the tabs fill."""

from . import TYPE_CHECKING
from .nodes import button, el, file_button, icon

if TYPE_CHECKING:
    from .app import Desk
    from .nodes import Attributes, Child, Node


def draw_header(desk: "Desk") -> "Child":
    tabs = [_tab(desk, kind.name, kind.title) for kind in desk.kinds]
    bar: Attributes = {
        "class": "tabs",
        "role": "tablist",
        "aria-label": "Steps",
        "data-keydown": "desk.tab_key",
    }
    logo = el("span", "logo", icon("tree"))
    if not desk.label:
        return el("div", "identity", logo, el("h1", "", "answertree desk")), el("div", bar, tabs)
    everything = button(
        "desk.browse",
        "button small quiet everything",
        logo,
        el("span", "", "My desk"),
        id="browse",
        aria_pressed="true" if desk.browsing else "false",
    )
    # The start screen has this input itself, and a page should have only one of that name.
    opener = file_button(
        "start.open",
        "button small",
        icon("folder"),
        el("span", "spare", "Open"),
        aria_label="Open assignment",
        multiple=True,
    )
    return (
        el("div", "identity", everything, el("h1", {"dir": "auto"}, desk.title)),
        el("div", bar, tabs),
        el("div", "keeping", desk.saving.draw_status(), opener if desk.shown else None),
    )


def _tab(desk: "Desk", name: str, title: str) -> "Node":
    chosen = name == desk.tab
    return button(
        "desk.tab",
        "tab",
        icon(name),
        title,
        id="tab-" + name,
        arg=name,
        role="tab",
        tabindex="0" if chosen else "-1",
        aria_selected="true" if chosen and not desk.browsing else "false",
        aria_controls="panel-" + (name if desk.shown else "start"),
    )


def draw_panels(desk: "Desk") -> "Child":
    """A hidden panel keeps its elements, and with them an editor's history and a frame's page."""
    shown = desk.shown
    panels = [_panel(name, name, shown is desk.tabs[name]) for name in sorted(desk.tabs)]
    return panels, None if shown else _panel("start", desk.tab, True)


def _panel(name: str, tab: str, visible: bool) -> "Node":
    attributes: Attributes = {
        "class": "panel",
        "id": "panel-" + name,
        "role": "tabpanel",
        "aria-labelledby": "tab-" + tab,
        "tabindex": "-1",
        "hidden": not visible,
        "data-slot": True,
        "data-drop": name == "start" and "start.open",
    }
    return el("div", attributes)
