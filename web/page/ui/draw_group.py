"""A question with several blanks: each where it was printed, and one row of buttons for all.

A blank is made of spans, since it may stand in a sentence.
"""

import json

from ui import TYPE_CHECKING
from ui.draw_field import draw_arrows, draw_check, draw_take, typing_key
from ui.draw_options import OPTION_CONTROLS
from ui.grouping import blank_id, grey_texts, texts_in
from ui.nodes import button, el, icon, remembered, unless_unchanged, value
from ui.words import say, say_of_blanks, tell

if TYPE_CHECKING:
    from answertree.worksheet.group_protocol import BlankView, GroupView, Plot
    from answertree.worksheet.protocol import PartView, Suggestion
    from ui.nodes import Child, Node

    Attributes = dict[str, str | bool]

_ICONS = {"slip": "alert", "right": "tick", "partial": "half", "wrong": "cross"}
_MAX_ROWS = 12


def draw_group(
    part: "PartView", group: "GroupView", name: str, offer: "Suggestion | None", *, locked: bool
) -> "list[Child]":
    number = len(part["place"]["above"]) + 1
    texts = texts_in(part, group)
    greys = grey_texts(part, group, name, offer)
    # A key changes one blank, and comparing the others is far quicker than drawing them.
    blanks: list[Child] = [
        unless_unchanged(
            blank_id(name, at), _blank, blank, number, at, texts[at], greys[at], locked
        )
        for at, blank in enumerate(group["blanks"])
    ]
    question: Attributes = {
        "class": "question printed",
        "id": name + "-question",
        "dir": "auto",
        "data-html": group["question"],
    }
    typed = any(blank["shape"]["control"] not in OPTION_CONTROLS for blank in group["blanks"])
    buttons = el(
        "div",
        "entry for-all",
        draw_arrows(part["can_step"]),
        draw_take(typed=typed) if offer else None,
        draw_check(),
    )
    footnotes: list[Child] = [
        _footnote(blank, blank_id(name, at), at)
        for at, blank in enumerate(group["blanks"])
        if _has_footnote(blank) and texts[at] == blank["text"]
    ]
    return [("div", question, blanks), el("div", "footnotes", footnotes), buttons]


def draw_count(part: "PartView", group: "GroupView") -> "Node | None":
    """Say how many blanks are right, where the verdict on the whole does not."""
    right, total = group["right"], len(group["blanks"])
    if right is None or right == total or total == 1 or part["draft"]:
        return None
    slips = sum(1 for blank in group["blanks"] if blank["outcome"] == "slip")
    unread = " " + say_of_blanks("unread", count=slips) if slips else ""
    return el("p", "count", say_of_blanks("right_of", right=right, total=total), unread)


def _blank(
    name: str, blank: "BlankView", number: int, at: int, text: str, grey: str, locked: bool
) -> "Node":
    shape, control = blank["shape"], blank["shape"]["control"]
    current = text == blank["text"]  # or else the core has yet to see it
    outcome = blank["outcome"] if current else "none"
    layout = "tall" if shape["tall"] else control
    noted = current and _has_footnote(blank)
    label = say_of_blanks("name", number=number, blank=at + 1)
    shared: Attributes = {
        "id": name,
        "aria-label": label + ": " + shape["label"] if shape["label"] else label,
        "aria-describedby": f"{name}-said {name}-footnote" if noted else name + "-said",
        "data-at": str(at),
    }
    if control in OPTION_CONTROLS:
        field = OPTION_CONTROLS[control](shape, shared, text)
    else:
        state: Attributes = {"aria-invalid": outcome == "slip" and "true", "readonly": locked}
        field = _box(blank, shared | state, text, grey)
    return el(
        "span",
        {"class": f"blank as-{layout} is-{outcome}", "data-control": control},
        _plot(blank["plot"]) if blank["plot"] else None,
        el("span", "answer", field, _sign(outcome), _number(at) if noted else None),
        _reading(blank["preview"], text),
        el("span", {"class": "said", "id": name + "-said"}, _said(blank) if current else None),
        el("span", "tray-place", _tray(blank, name, at)),
    )


def _box(blank: "BlankView", shared: "Attributes", text: str, grey: str) -> "Node":
    shape, lines = blank["shape"], (text or grey).split("\n")
    attributes: Attributes = shared | {
        "class": "written prose" if shape["prose"] else "written",
        "style": f"--length:{max(len(line) for line in lines)}",
        "data-field": "text",
        "value": text,
        "placeholder": grey or False,
        "dir": "auto" if shape["prose"] else "ltr",
        "autocapitalize": "off",
        "autocomplete": "off",
        "autocorrect": "off",
        "spellcheck": "false",
        "enterkeyhint": "go",
    }
    if shape["control"] != "lines":
        attributes["type"] = "text"
        return el("input", attributes)
    attributes["rows"] = str(min(max(len(lines), 3 if shape["tall"] else 1), _MAX_ROWS))
    return el("textarea", attributes)


@remembered
def _sign(outcome: str) -> "Node":
    return el("span", "sign", icon(_ICONS[outcome]) if outcome in _ICONS else None)


def _reading(tex: "str | None", text: str) -> "Node | None":
    if not tex or tex == text.strip():  # a plain number needs no second showing
        return None
    formula = el("span", {"class": "formula", "data-tex": tex})
    return el(
        "span", "read-as", el("span", {"class": "unseen", "dir": "auto"}, say("read_as")), formula
    )


def _has_footnote(blank: "BlankView") -> bool:
    return blank["in_table"] and bool(blank["notice"] or blank["message"])


def _number(at: int) -> "Node":
    return el("span", {"class": "number-of-blank", "aria-hidden": "true"}, str(at + 1))


def _footnote(blank: "BlankView", name: str, at: int) -> "Node":
    style = "footnote printed is-" + blank["outcome"]
    return el("div", {"class": style, "id": name + "-footnote"}, _number(at), _notes(blank))


def _notes(blank: "BlankView") -> "list[Child]":
    notice = blank["notice"]
    return [
        el("span", {"class": "aside", "dir": "auto"}, tell(notice)) if notice else None,
        _rich("message aside", blank["message"]) if blank["message"] else None,
    ]


def _said(blank: "BlankView") -> "list[Child]":
    outcome = blank["outcome"]
    spoken = say_of_blanks("is_" + outcome) + " " if outcome not in ("none", "slip") else ""
    solution: list[Child] = [say_of_blanks("solution"), " ", _rich("", blank["solution"])]
    return [
        el("span", {"class": "unseen", "dir": "auto"}, spoken) if spoken else None,
        None if blank["in_table"] else _notes(blank),
        el("span", {"class": "revealed aside", "dir": "auto"}, solution)
        if blank["solution"]
        else None,
    ]


def _rich(style: str, html: str) -> "Node":
    return el("span", {"class": style or False, "dir": "auto", "data-html": html})


def _plot(plot: "Plot") -> "Node":
    marks = el(
        "svg",
        {"class": "placed", "viewBox": plot["box"], "aria-hidden": "true"},
        el("path", {"class": "stroke", "d": plot["stroke"] or False}),
        el("path", {"class": "dots", "d": plot["dots"] or False}),
    )
    attributes: Attributes = {
        "class": "paper",
        "data-snap": json.dumps(plot["snap"]),
        "data-most": str(plot["most"]),
        "data-read": json.dumps(plot["read"]),
    }
    paper = el(
        "span", attributes, el("span", {"class": "figure", "data-html": plot["html"]}), marks
    )
    how = el("span", {"class": "how muted", "dir": "auto"}, say_of_blanks("points_how"))
    return el("span", "plotted", paper, how)


def _tray(blank: "BlankView", name: str, at: int) -> "Node":
    """What helps with one blank. Tab passes it by: the keyboard has its own ways to the same."""
    shape = blank["shape"]
    earlier: list[Child] = [
        button(
            "fill-blank",
            "attempt",
            value(each["label"]),
            tabindex="-1",
            data_at=str(at),
            data_value=each["text"],
            data_keeps_focus=True,
        )
        for each in blank["earlier"]
    ]
    signs, several_lines = tuple(shape["signs"]), shape["control"] == "lines"
    before = el("span", {"class": "muted", "dir": "auto"}, say_of_blanks("earlier"))
    how = el("span", {"class": "how muted", "dir": "auto"}, say("matrix_how"))
    return el(
        "span",
        "tray",
        _keypad(name, signs) if signs else None,
        _new_line(name) if several_lines else None,
        how if several_lines and not shape["tall"] else None,
        el("span", "earlier", before, earlier) if earlier else None,
    )


@remembered
def _keypad(field: str, signs: "tuple[str, ...]") -> "Node":
    keys: list[Child] = [
        typing_key(field, "key symbol", sign.strip().replace("-", "−"), sign, tabindex="-1")
        for sign in signs
    ]
    return el("span", {"class": "keypad", "dir": "ltr"}, keys)


@remembered
def _new_line(field: str) -> "Node":
    return typing_key(field, "new-line key", say_of_blanks("new_line"), "\n", tabindex="-1")
