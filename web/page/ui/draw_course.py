"""Where an assignment stands in its course, when it is due, and where to hand it in."""

import json

from ui import TYPE_CHECKING
from ui.browser import browser
from ui.nodes import el, icon
from ui.words import say_of_course

if TYPE_CHECKING:
    from answertree.worksheet.protocol import PartView
    from ui.nodes import Child, Node
    from ui.state import PageState


def draw_way_up(state: "PageState") -> "Node | None":
    title = state.setting["course"]
    if not title:
        return None
    link = el("a", {"href": "index.html"}, icon("previous"), el("bdi", "", title))
    return el("nav", {"class": "way-up", "aria-label": say_of_course("course")}, link)


def draw_about(state: "PageState") -> "Node | None":
    if state.setting["practising"]:
        return el(
            "p",
            "about practising",
            el("strong", "", say_of_course("practice")),
            " ",
            say_of_course("no_marks"),
        )
    description, due = state.setting["description"], draw_due()
    if not (description or due):
        return None
    return el("div", "about", due, _typed(description) if description else None)


def draw_due() -> "Node | None":
    due = json.loads(browser.due())
    if not due:
        return None
    text = say_of_course("was_due" if due["past"] else "due", when=due["when"])
    return el("p", "due", icon("clock"), el("span", "", text))


def draw_next_step(state: "PageState") -> "Node | None":
    """Follow a download with what remains: a file that is not handed in earns nothing."""
    address = state.setting["submitUrl"]
    link: dict[str, str | bool] = {
        "class": "button primary",
        "href": address,
        "target": "_blank",
        "rel": "noopener noreferrer",
    }
    steps: list[Child] = [draw_due(), el("a", link, say_of_course("hand_in")) if address else None]
    return el("div", "next-step", steps) if any(steps) else None


def draw_typed_preview(part: "PartView") -> "Node | None":
    """Show an answer that a person will mark as they will see it, once it has mathematics."""
    text, kind = part["text"], part["kind"]
    if kind in ("", "textarea") and (text.count("$") > 1 or "\\(" in text or "\\[" in text):
        return el(
            "div", "typed-preview", el("p", "muted", say_of_course("typed_preview")), _typed(text)
        )
    return (
        el("p", "how muted", say_of_course("typed_how", example="$x^2$"))
        if kind == "textarea"
        else None
    )


def _typed(text: str) -> "Node":
    return el("div", {"class": "printed typed", "dir": "auto", "data-typed": text})
