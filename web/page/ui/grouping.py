"""A group's text as one text for each blank, and the suggestion that stands in each.

While the whole group is empty, a suggestion is a whole earlier set, which brings its later answers
with it. Once something is filled in, an empty blank suggests its own earlier values.
"""

import json

from ui import TYPE_CHECKING

if TYPE_CHECKING:
    from answertree.worksheet.group_protocol import GroupView
    from answertree.worksheet.protocol import PartView, Suggestion

_on_show: "dict[str, int]" = {}  # by a blank's id: which earlier value; -1 once dismissed


def blank_id(part_id: str, at: int) -> str:
    """The first blank takes the part's id, and with it the focus that is sent there."""
    return f"{part_id}-blank-{at + 1}" if at else part_id


def texts_in(part: "PartView", group: "GroupView") -> "list[str]":
    if part["text"] == group["text"]:
        return [blank["text"] for blank in group["blanks"]]
    return split(part["text"], len(group["blanks"]))


def split(text: str, count: int) -> "list[str]":
    """Text that was typed before the question had these blanks goes to the first."""
    try:
        texts = json.loads(text)
    except ValueError:
        texts = None
    if not isinstance(texts, list) or not all(isinstance(each, str) for each in texts):
        texts = [text]
    return (texts + [""] * count)[:count]


def join(texts: "list[str]") -> str:
    return json.dumps(texts, separators=(",", ":")) if any(texts) else ""


def grey_texts(
    part: "PartView", group: "GroupView", part_id: str, offer: "Suggestion | None"
) -> "list[str]":
    if not part["text"]:
        return split(offer["text"] if offer else "", len(group["blanks"]))
    greys = []
    for at, text in enumerate(texts_in(part, group)):
        name, earlier = blank_id(part_id, at), group["blanks"][at]["earlier"]
        if text:
            _on_show.pop(name, None)
        position = _on_show.get(name, 0)
        shown = earlier and not text and position >= 0
        greys.append(earlier[position % len(earlier)]["text"] if shown else "")
    return greys


def step_grey(name: str, by: int, count: int) -> int:
    """Show another of a blank's earlier values, and return its position."""
    shown = _on_show.get(name, 0)
    _on_show[name] = 0 if shown < 0 else (shown + by) % count
    return _on_show[name]


def dismiss_grey(name: str) -> None:
    _on_show[name] = -1
