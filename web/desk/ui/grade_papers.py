"""Draws what `Marking` has in hand."""

from . import TYPE_CHECKING
from .bridge import call
from .grade_answer import draw_answer, draw_boxes, draw_reusable
from .grade_table import draw_notes
from .nodes import banner, button, chip, el, empty, field, icon, progress

if TYPE_CHECKING:
    from . import Json
    from .grade_marking import Marking
    from .nodes import Child, Node


def _who(student: str, name: str) -> "Child":
    return (
        (el("bdi", "", name), " ", el("bdi", "muted", student)) if name else el("bdi", "", student)
    )


def _points_at(path: str) -> str:
    return str(call("markIn", {"path": path})["points"].strip())


def _boxes(marking: "Marking", slot: "Json") -> "Child":
    hint, common = "A number, or a share such as 75%.", _points_at(slot["everyone"])
    if common:
        hint = f"Left empty, the {common} that you gave everyone stands."
    elif slot["script"] is not None:
        hint = f"Left empty, the script's {slot['script']} stands."
    return draw_boxes(slot, hint, marking.tab.view["mistyped"].get(slot["path"], ""))


def draw_queue(marking: "Marking") -> "Child":
    about, queue = marking.about(), marking.queue
    if about is None:
        return empty("write", "Nothing to mark", "No file has been graded.")
    problems = marking.tab.view["tally"]["problems"]
    options = [
        el("option", {"value": str(number)}, _label(each)) for number, each in enumerate(problems)
    ]
    chosen = str(problems.index(about))
    chooser = field("grade-problem", "Problem", chosen, "grade.problem", "", "select", options)
    if queue is None:
        return el("div", "toolbar", chooser), el("div", "card", progress("Fetching the answers…"))
    common = _points_at(queue["everyone"]["path"])
    return (
        el("div", "toolbar", chooser),
        _finished(problems, about) if marking.finished else _in_hand(marking, queue),
        marking.tab.draw_mistyped(),
        el(
            "details",
            {"class": "everyone card", "id": "everyone-" + queue["everyone"]["id"]},
            el(
                "summary",
                "",
                "Give everyone the same mark for this problem ",
                chip("info", "Given: " + common[:20]) if common else None,
            ),
            el(
                "div",
                "stack",
                draw_boxes(
                    queue["everyone"],
                    "For a problem that turned out faulty. A student's own mark comes first.",
                    marking.tab.view["mistyped"].get(queue["everyone"]["path"], ""),
                    " for everyone",
                ),
            ),
        ),
    )


def _label(problem: "Json") -> str:
    waiting = f" ({len(problem['waiting'])} to mark)" if problem["waiting"] else ""
    return str((problem["group"] and problem["group"] + " · ") + problem["title"] + waiting)


def _in_hand(marking: "Marking", queue: "Json") -> "Node":
    slots, at = queue["slots"], marking.at
    slot = slots[at]

    def step(picture: str, label: str, by: int) -> "Node":
        off = not 0 <= at + by < len(slots) and "true"
        style = "button small"
        return button(
            "grade.step", style, icon(picture), arg=str(by), aria_label=label, aria_disabled=off
        )

    heading = el(
        "div",
        "heading",
        el("h3", {"id": "grade-who"}, _who(slot["paper"]["id"], slot["name"])),
        el(
            "div",
            "toolbar",
            button("grade.whole", "button small", "All their work"),
            step("previous", "Previous student", -1),
            el("span", "muted", f"{at + 1} of {len(slots)}"),
            step("next", "Next student", 1),
        ),
    )
    arrows = el("kbd", "", "↑"), " ", el("kbd", "", "↓"), " in the points go student by student. "
    keys = el("span", "by-key", arrows, el("kbd", "", "Shift+Enter"), " starts a line.")
    mark = el(
        "div",
        {"class": "mark stack", "role": "group", "aria-labelledby": "grade-who"},
        _boxes(marking, slot),
        el(
            "div",
            "buttons",
            button("grade.next", "button primary", "Next", el("kbd", "", "Enter")),
        ),
        draw_reusable(slot),
        el("p", "hint", "Stored as you type. ", keys),
    )
    work = draw_answer(slot, marking.answers.get(slot["id"]))
    box: dict[str, str | bool] = {"class": "in-hand card stack", "id": "in-hand-" + slot["id"]}
    return el("div", box, heading, draw_notes(slot["flags"]), el("div", "beside", work, mark))


def _finished(problems: "list[Json]", about: "Json") -> "Node":
    others = [n for n, each in enumerate(problems) if each["waiting"] and each is not about]
    step = button(
        "grade.section", "button primary", "Hand them back", icon("next"), arg="downloads"
    )
    if others:
        label = "Mark " + problems[others[0]]["title"]
        step = button("grade.problem", "button primary", label, icon("next"), arg=str(others[0]))
    back = button("grade.review", "button", "Look through them again")
    text = "You have been through every answer to this problem."
    box: dict[str, str | bool] = {"class": "card", "id": "grade-finished", "tabindex": "-1"}
    return el("div", box, empty("tick", "That was the last", text, step, back))


def draw_paper(marking: "Marking", found: "Json") -> "Child":
    paper = found["paper"]
    weeks = [
        button(
            "grade.other_paper",
            "button small quiet",
            found["weeks"][number],
            arg=str(number),
            aria_pressed="true" if each == paper else "false",
        )
        for number, each in enumerate(found["papers"])
    ]
    title: dict[str, str | bool] = {"class": "title", "id": "grade-paper", "tabindex": "-1"}
    about = el(
        "div",
        "card stack",
        el(
            "div",
            "heading",
            el("h2", title, _who(paper["id"], found["name"])),
            el("p", "score", el("b", "", found["total"]), " / " + found["outOf"]),
        ),
        el("div", "toolbar", weeks) if weeks else None,
        draw_notes(found["notes"]),
        _sender(found),
        el(
            "div",
            "toolbar",
            el("bdi", "hint", found["file"]),
            button("grade.leave_out", "button small", "Leave this file out", arg=paper["key"]),
        ),
    )
    problems = []
    for number, slot in enumerate(found["slots"]):
        name = f"Problem {number + 1}"
        work = draw_answer(slot, marking.answers.get(slot["id"]))
        problems.append(
            el(
                "section",
                {"class": "card stack", "id": "problem-" + slot["id"], "aria-label": name},
                el("h3", "", name, " ", el("bdi", "muted", found["titles"][number])),
                el("div", "beside", work, el("div", "mark stack", _boxes(marking, slot))),
            )
        )
    back = button("grade.close", "button small", icon("previous"), "Back")
    box: dict[str, str | bool] = {"class": "paper stack", "data-keydown": "grade.key"}
    return el("div", box, el("div", "toolbar", back), about, problems, marking.tab.draw_mistyped())


def _sender(found: "Json") -> "Child":
    key = found["paper"]["key"]
    if found["confirmed"]:
        undo = button("grade.confirm", "button small", "Undo", arg=key)
        return banner("info", el("p", "", "The filled sheet gets this grade, as you chose."), undo)
    if not found["unsure"]:
        return None
    text = "The filled sheet passes over this grade, since it is not sure who sent the file."
    if not found["canConfirm"]:
        return banner("warn", el("p", "", text + " Leave out the file that is not this student's."))
    sure = button("grade.confirm", "button small", "It is this student's", arg=key)
    return banner("warn", el("p", "", text), sure)
