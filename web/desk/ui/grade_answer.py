"""One student's answer to one problem, beside the boxes for its mark."""

from . import TYPE_CHECKING
from .bridge import call
from .nodes import banner, button, chip, el, field, printed

if TYPE_CHECKING:
    from . import Json
    from .nodes import Child, Node


def _typed(text: str, style: str = "") -> "Node":
    return el("div", {"class": "printed typed " + style, "dir": "auto", "data-typed": text})


def _given(label: "Child", *content: "Child") -> "Node":
    return el("div", "given-answer", el("p", "hint", label), content)


def _unanswered() -> "Node":
    return el("p", "muted", "No answer")


def _blank(blank: "Json") -> "Node":
    score, verdict = blank["score"], None
    if score is not None:
        tone = "good" if score == 1 else "warn" if score else "danger"
        verdict = chip(tone, "Right" if score == 1 else "Partly right" if score else "Wrong")
    return _given(
        (el("bdi", "", blank["label"]), " ", verdict),
        printed(blank["answer"]) or _unanswered(),
        printed(blank["said"]),
        el("p", "", blank["notice"]) if blank["notice"] else None,
    )


def _part(part: "Json") -> "Node":
    given = None
    if part["tex"]:
        given = _given("Answer", el("div", {"class": "printed", "data-tex": part["tex"]}))
    elif part["answer"] is not None:
        given = _given("Answer", _typed(part["answer"]) if part["answer"] else _unanswered())
    said = [printed(each) for each in part["said"]]
    blanks = [_blank(each) for each in part["blanks"]]
    return el("div", "part stack tight", printed(part["question"]), given, blanks, said)


def draw_answer(slot: "Json", answer: "Json | None") -> "Node":
    box: dict[str, str | bool] = {"class": "work stack", "id": "work-" + slot["id"]}
    if answer is None:
        box["aria-busy"] = "true"
        return el("div", box, el("p", "muted", "Fetching the answer…"))
    verdict = answer["verdict"]
    if slot["script"] is not None:
        verdict += f": the script gives {slot['script']} of {slot['outOf']}"
    said = [printed(each) for each in answer["said"]], [el("p", "", n) for n in answer["notices"]]
    return el(
        "div",
        box,
        [_part(each) for each in answer["parts"]],
        el("div", "verdict stack tight", el("strong", "", verdict), said) if verdict else None,
    )


def draw_boxes(slot: "Json", hint: str, fault: str = "", whose: str = "") -> "Child":
    """Each box carries its slot's id, and so does every keystroke that it sends."""
    mark, key = call("markIn", slot), slot["id"]
    stale = None
    if slot.get("stale") and not mark["own"]:
        text = el("p", "", "This mark was for an earlier answer.")
        stale = banner("warn", text, button("grade.stand", "button small", "Keep it", arg=key))
    more: dict[str, str | bool] = {"arg": key, "data_keydown": "grade.key", "autocomplete": "off"}
    own: dict[str, str | bool] = {"class": "points", "aria_invalid": bool(fault) and "true"}
    own["inputmode"], own["enterkeyhint"] = "decimal", "next"
    own.update(more)
    label = f"Points{whose}, out of {slot['outOf']}"
    comment = mark["comment"]
    return (
        stale,
        field(
            "points-" + key,
            label,
            mark["points"],
            "grade.points",
            fault or hint,
            "input",
            None,
            **own,
        ),
        field(
            "comment-" + key,
            "Comment" + whose,
            comment,
            "grade.comment",
            "",
            "textarea",
            None,
            **more,
        ),
        _typed(comment, "typeset") if "$" in comment else None,
    )


def draw_reusable(slot: "Json") -> "Child":
    used = [
        button(
            "grade.reuse",
            "reuse",
            el("kbd", "", str(number + 1)),
            el("bdi", "", each["comment"][:160]),
            chip("", each["points"]) if each["points"] else None,
            arg=f"{slot['id']} {number}",
            aria_keyshortcuts=f"Alt+{number + 1}",
        )
        for number, each in enumerate(call("usedComments", slot))
    ]
    if not used:
        return None
    keys = "To reuse one, press Alt and its number in the points."
    return el("div", "reusable stack tight", el("p", "hint", keys), used)
