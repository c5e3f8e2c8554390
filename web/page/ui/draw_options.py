"""The controls of blanks that are answered with options. A blank's text has a line for each.

../screen/blanks.js reads the text back from what is drawn here.
"""

from ui import TYPE_CHECKING
from ui.draw_field import spoken
from ui.nodes import button, el, icon
from ui.words import say_of_blanks

if TYPE_CHECKING:
    from answertree.worksheet.group_protocol import Option, Row, Shape
    from ui.nodes import Child, Node

    Attributes = dict[str, str | bool]


def _menu(shape: "Shape", shared: "Attributes", text: str) -> "Node":
    names = [option["name"] for option in shape["options"]]
    return _select(shape, shared, names, text)


def _select(shape: "Shape", shared: "Attributes", lines: "list[str]", chosen: str) -> "Node":
    options: list[Child] = [el("option", {"value": ""}, "…")]
    for at, line in enumerate(lines):
        name, letter = shape["options"][at]["name"], shape["lettered"] and shape["letters"][at]
        heard = letter and letter + ": " + spoken(name)
        options.append(el("option", {"value": line, "aria-label": heard}, letter or name))
    value = chosen if chosen in lines else ""
    return el("select", shared | {"data-field": "choice", "dir": "auto", "value": value}, options)


def _boxes(shape: "Shape", shared: "Attributes", text: str) -> "Node":
    one, chosen = shape["control"] == "radios", text.split("\n")
    boxes: list[Child] = []
    for option in shape["options"]:
        attributes: Attributes = {
            "type": "radio" if one else "checkbox",
            "name": shared["id"],
            "data-field": "choice",
            "data-at": shared["data-at"],
            "value": option["name"],
            "checked": option["name"] in chosen,
            "aria-label": spoken(option["name"]),  # MathML gives a control no name
        }
        boxes.append(el("label", "choice", el("input", attributes), _content(option)))
    return el(
        "span", shared | {"class": "options", "role": "radiogroup" if one else "group"}, boxes
    )


def _content(option: "Option") -> "Node":
    return el("span", {"class": "option", "dir": "auto", "data-html": option["html"]})


def _order(shape: "Shape", shared: "Attributes", text: str) -> "Node":
    options = shape["options"]
    names = [option["name"] for option in options]
    chosen = [name for name in text.split("\n") if name in names]
    cards = [f"{shared['id']}-item-{at}" for at in range(len(names))]
    placed: list[Child] = [
        _placed(options[names.index(name)], cards[names.index(name)], position, len(chosen))
        for position, name in enumerate(chosen)
    ]
    spare: list[Child] = [
        _spare(option, cards[at]) for at, option in enumerate(options) if names[at] not in chosen
    ]
    sequence: Attributes = {"class": "sequence", "role": bool(placed) and "list"}
    return el(
        "span",
        shared | {"class": "arranged", "role": "group"},
        _holder(text),
        el("span", sequence, placed or _words("how muted", "order_how")),
        el("span", "pool", _words("caption muted", "not_placed") if spare else None, spare),
        _word_buttons(shape, shared, text),
    )


def _placed(option: "Option", card: str, position: int, count: int) -> "Node":
    moves: list[Child] = [
        _mover(option, card, move, icon(move), idle)
        for move, idle in (("up", position == 0), ("down", position == count - 1), ("out", False))
    ]
    return el(
        "span",
        {"class": "item", "id": card, "role": "listitem", "data-item": option["name"]},
        el("span", "grip", icon("grip"), str(position + 1)),
        _content(option),
        el("span", "moves", moves),
    )


def _spare(option: "Option", card: str) -> "Node":
    return el(
        "span",
        {"class": "item", "id": card, "data-item": option["name"]},
        el("span", "grip", icon("grip")),
        _content(option),
        el("span", "moves", _mover(option, card, "in", icon("in"), False)),
    )


def _mover(option: "Option", card: str, move: str, sign: "Node", idle: bool) -> "Node":
    attributes: Attributes = {
        "class": "move",
        "id": f"{card}-{move}",
        "type": "button",
        "tabindex": "0",
        "data-field": "item",
        "data-move": move,
        "aria-label": say_of_blanks("move_" + move, item=spoken(option["name"])),
        "aria-disabled": idle and "true",  # a disabled button would drop the focus
    }
    return el("button", attributes, sign)


def _match(shape: "Shape", shared: "Attributes", text: str) -> "Node":
    cards: list[Child] = [
        el(
            "span",
            {"class": "item", "data-item": str(at + 1), "role": "listitem"},
            el("span", "grip", icon("grip"), shape["letters"][at] if shape["lettered"] else None),
            _content(option),
        )
        for at, option in enumerate(shape["options"])
    ]
    chosen = text.split("\n")
    return el(
        "span",
        shared | {"class": "arranged", "role": "group"},
        _holder(text if text in shape["words"] else ""),
        el("span", "rows", [_row(shape, row, shared, chosen) for row in shape["rows"]]),
        _words("how muted", "match_how"),
        el("span", {"class": "pool", "role": "list"}, cards),
        _word_buttons(shape, shared, text),
    )


def _row(shape: "Shape", row: "Row", shared: "Attributes", chosen: "list[str]") -> "Node":
    lettered, lines = shape["lettered"], row["lines"]
    found = [at for at, line in enumerate(lines) if line in chosen]
    named: Attributes = {"aria-label": spoken(row["name"]), "data-at": shared["data-at"]}
    menu = _select(shape, named, lines, lines[found[0]] if found else "")
    match = _content(shape["options"][found[0]]) if found and lettered else None
    return el("span", "pairing", _content(row), el("span", "partner", menu, match))


def _holder(text: str) -> "Node":
    return el("input", {"type": "hidden", "value": text, "data-redraws": True})


def _words(style: str, wording: str) -> "Node":
    return el("span", {"class": style, "dir": "auto"}, say_of_blanks(wording))


def _word_buttons(shape: "Shape", shared: "Attributes", text: str) -> "list[Child]":
    return [
        button(
            "fill-blank",
            "word key",
            word,
            aria_pressed="true" if word == text else "false",
            data_field="item",
            data_at=shared["data-at"],
            data_value="" if word == text else word,
        )
        for word in shape["words"]
    ]


OPTION_CONTROLS = {
    "menu": _menu,
    "radios": _boxes,
    "ticks": _boxes,
    "order": _order,
    "match": _match,
}
