"""Keys and clicks that concern one blank, and not its whole group."""

from ui import TYPE_CHECKING
from ui.browser import browser
from ui.grouping import blank_id, dismiss_grey, grey_texts, join, split, step_grey
from ui.words import say

if TYPE_CHECKING:
    from collections.abc import Callable

    from answertree.worksheet.group_protocol import GroupView
    from answertree.worksheet.protocol import PartView
    from ui import Json
    from ui.exercise import Exercise

    Draft = Callable[[Json], None]


def on_blank_key(
    exercise: "Exercise", part: "PartView", group: "GroupView", message: "Json", draft: "Draft"
) -> "bool | None":
    """Say whether a key was taken over; None if it acts on the group, as it would on any field."""
    key, field = message["key"], message["field"]
    if field == "item":  # a button
        return False
    if key == "Enter" or field != "text" or message["control"]:
        return None
    at, part_id = int(message["at"]), exercise.field_id(len(part["place"]["above"]))
    text = split(message["text"], len(group["blanks"]))[at]
    if key in ("ArrowUp", "ArrowDown") and (part["can_step"] or "\n" in text):
        return False if "\n" in text else None
    grey = grey_texts(part, group, part_id, exercise.suggestion(part))[at]
    if text or (key in ("Tab", "Escape") and not grey):
        return False
    if not message["text"]:
        return None
    name, earlier = blank_id(part_id, at), group["blanks"][at]["earlier"]
    if key == "Tab":
        fill_blank(exercise, message | {"value": grey}, draft)
    elif key == "Escape":
        dismiss_grey(name)
        browser.announce(say("suggestion_dismissed"))
    elif earlier:
        position = step_grey(name, -1 if key in ("ArrowLeft", "ArrowUp") else 1, len(earlier))
        browser.announce(say("suggestion", value=earlier[position]["label"]))
    exercise.needs_painting = True
    return bool(earlier)


def fill_blank(exercise: "Exercise", click: "Json", draft: "Draft") -> None:
    """Put an earlier value or a word in one blank, as a draft."""
    place = click["place"]
    texts = split(click["text"], len(place["parameters"]))
    texts[int(click["at"])] = click["value"]
    text = join(texts)
    draft(click | {"text": text})
    browser.fill(exercise.field_id(len(place["above"])), text)
    exercise.needs_painting = True
