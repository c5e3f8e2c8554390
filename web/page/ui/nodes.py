"""Trees of elements, for ../patch.js. A string in a tree is always text, never markup."""

import json

from ui import TYPE_CHECKING
from ui.browser import browser

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import TypeVar

    Node = tuple[str, dict[str, str | bool], Sequence["Child"]] | int  # see `remembered`
    Child = Node | str | Sequence["Child"] | None
    Draw = TypeVar("Draw", bound=Callable[..., Node])

_ICONS = {
    "previous": "M19 12H5m6-6-6 6 6 6",
    "next": "M5 12h14m-6-6 6 6-6 6",
    "tick": "M5 12.5l4.5 4.5L19 7.5",
    "cross": "M6 6l12 12M18 6 6 18",
    "alert": "M12 4 2.5 20h19zM12 10.5v4M12 17.2v.1",
    "clock": "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7.5V12l3 2",
    "ring": "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16z",
    "dots": "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM9 12v.1M12 12v.1M15 12v.1",
    "half": "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM12 4v16M14.5 5v14M17 6.5v11",
    "branch": "M7 4v16M7 15c0-5 10-2 10-8V4",
    "download": "M12 4v11m-5-4.5 5 5 5-5M5 20h14",
    "share": "M12 15V4M8 7.5l4-4 4 4M5 12v8h14v-8",
    "up": "M12 19V5m-6 6 6-6 6 6",
    "down": "M12 5v14m-6-6 6 6 6-6",
    "in": "M12 5v14M5 12h14",
    "out": "M5 12h14",
    "grip": "M9 6v.1M15 6v.1M9 12v.1M15 12v.1M9 18v.1M15 18v.1",
    "folder": "M3 19V5h6l2 3h10v11z",
}

_TREES_KEPT = 500

_drawn: "dict[object, Node]" = {}
_latest: "dict[str, tuple[object, Node]]" = {}
_trees = 0  # how many the browser holds


def el(tag: str, attributes: "str | dict[str, str | bool]", *children: "Child") -> "Node":
    """Make an element. A string in place of its attributes is its class; False leaves one out."""
    # Children go as they are: flattening them costs far less in JavaScript.
    if isinstance(attributes, str):
        return (tag, {"class": attributes or False}, children)
    return (tag, attributes, children)


def remembered(draw: "Draw") -> "Draw":
    """Hand what `draw` makes to the browser once, and refer to it from then on.

    Most of a problem is the same from one key to the next, and writing JSON is slow here.
    """

    def recall(*facts: object) -> "Node":
        key = (draw, facts)
        node = _drawn.get(key)
        if node is None:
            node = _drawn[key] = _hand_over(draw(*facts))
        return node

    return recall  # type: ignore[return-value]  # it takes what `draw` takes


def unless_unchanged(name: str, draw: "Callable[..., Node]", *facts: object) -> "Node":
    """Draw the thing called `name` only if its facts differ from last time's."""
    before, node = _latest.get(name, (None, 0))
    if before != facts:
        node = draw(name, *facts)
    elif not isinstance(node, int):  # it has come to rest, so spare the JSON too
        node = _hand_over(node)
    _latest[name] = (facts, node)
    return node


def _hand_over(node: "Node") -> int:
    global _trees
    _trees = browser.remember(json.dumps(node))
    return _trees


def forget_drawings() -> None:
    _drawn.clear()
    _latest.clear()


def limit_drawings() -> None:
    """Start afresh if many have been remembered. No tree may be half drawn at the time."""
    global _trees
    if _trees > _TREES_KEPT and browser.forgetTrees():
        _trees = 0
        forget_drawings()


def button(action: str, style: str, *label: "Child", **more: "str | bool") -> "Node":
    """Make a button whose click arrives as `action`. In `more`, an underscore stands for a dash."""
    # Without a tabindex, Safari's Tab passes buttons by.
    attributes: dict[str, str | bool] = {
        "class": style,
        "type": "button",
        "tabindex": "0",
        "data-action": action,
    }
    for name, value in more.items():
        attributes[name.replace("_", "-")] = value
    return el("button", attributes, *label)


@remembered
def icon(name: str) -> "Node":
    return el(
        "svg",
        {"class": "icon", "data-icon": name, "viewBox": "0 0 24 24", "aria-hidden": "true"},
        el("path", {"d": _ICONS[name]}),
    )


def printed(style: str, html: str, element_id: "str | bool" = False) -> "Node | None":
    """Show what a script printed: sanitised, and with its mathematics typeset."""
    if not html:
        return None
    return el(
        "div", {"class": style + " printed", "id": element_id, "dir": "auto", "data-html": html}
    )


def value(text: str) -> "Node":
    """Show a student's own text, which keeps its direction in any language."""
    return el("bdi", "value", text)


def paint(element_id: str, *children: "Child") -> None:
    browser.paint(element_id, json.dumps(children, separators=(",", ":")))
