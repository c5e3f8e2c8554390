"""What the teacher takes away, and whether what they took before still holds."""

import json

from . import TYPE_CHECKING
from .bridge import ask, call, cancel, wait
from .dialogs import answer
from .grade_files import column_options
from .nodes import banner, button, chip, counted, el, field, file_button, icon, progress

if TYPE_CHECKING:
    from . import Json
    from .grade import Grade
    from .nodes import Child, Node

_TASK = "grade.download"
_NAMES = (
    ("grades", "the grades"),
    ("filled", "the filled sheet"),
    ("feedback", "the feedback"),
    ("report", "the report"),
)


def _taken_path() -> str:
    return "notes/grading/downloaded/" + str(call("choices").get("assignment", ""))


def _taken() -> "Json":
    """Return the stamp that each kind had when it was last downloaded."""
    stored: Json = json.loads(call("read", _taken_path()) or "{}")
    return stored if stored.get("version") == 1 else {"version": 1}


def _card(title: str, status: "Child", *content: "Child") -> "Node":
    heading = el("div", "heading", el("h3", "", title), status)
    return el("section", {"class": "card stack", "aria-label": title}, heading, content)


def _listed(tone: str, lines: "list[str]") -> "Child":
    return banner(tone, el("ul", "", [el("li", "", line) for line in lines])) if lines else None


class Downloads:
    def __init__(self, tab: "Grade") -> None:
        self._tab = tab
        self._suffix = ".csv"
        self._making = ""

    def on_format(self, event: "Json") -> None:
        self._suffix = event["value"]

    async def on_download(self, event: "Json") -> None:
        kind = self._making = event["arg"]
        self._tab.desk.notices.clear()
        try:
            request = {"given": await wait("given"), "kind": kind, "suffix": self._suffix}
            made = await ask("grading.download", request, task=_TASK)
            await wait("saveMade", made["name"])
        finally:
            self._making = ""
        taken = _taken()
        taken[kind] = made["stamp"]
        call("write", _taken_path(), json.dumps(taken))
        text = " ".join([f"Downloaded {made['name']}."] + made["cautions"])
        self._tab.desk.notify(text, "warn" if made["cautions"] else "good")

    def on_stop_download(self, _: "Json") -> None:
        cancel(_TASK)
        self._tab.desk.focus("grade-download-feedback")

    async def on_grade_column(self, event: "Json") -> None:
        await self._tab.choose({"grade_column": event["value"]})

    def on_maximum(self, event: "Json") -> None:
        maximums = call("choices").get("maximums", {})
        maximums[event["arg"]] = event["value"]
        call("choose", {"maximums": maximums})

    async def on_download_marks(self, _: "Json") -> None:
        name = await wait("downloadMarks", self._suffix)
        self._tab.desk.notify(f"Downloaded {name}. “Open marks” reads it back, here or elsewhere.")

    async def on_erase_marks(self, _: "Json") -> None:
        desk = self._tab.desk
        loss = "You have downloaded them." if call("isFiled", "marks/") else "Some are in no file."
        text = "Every mark and comment for this class goes from this browser. " + loss
        if await desk.confirm("Erase all marks?", text, "Erase", True):
            await wait("eraseMarks")
            self._tab.marking.outdate()
            desk.focus("grade-add")

    async def on_open_marks(self, event: "Json") -> None:
        desk = self._tab.desk
        found = await wait("readMarks", event["files"])
        count, choice = found["added"], "ours"
        if found["differing"]:
            text = (
                f"The sheet has {counted(found['differing'], 'mark')} unlike yours: {found['who']}."
            )
            choices = el(
                "div",
                "buttons",
                answer("", "button", "Cancel"),
                answer("theirs", "button danger", "Take the sheet's"),
                answer("ours", "button primary", "Keep mine", autofocus=True),
            )
            choice = await desk.dialog("Which marks count?", lambda: (el("p", "", text), choices))
        if not choice:
            return
        call("storeMarks", found["agreed"])
        if choice == "theirs":
            call("storeMarks", found["disputed"])
            count += found["differing"]
        self._tab.marking.outdate()
        news = " ".join([f"Took {counted(count, 'mark')} from the sheet."] + found["warnings"])
        desk.notify(news, "warn" if found["warnings"] else "good")

    def button(self, kind: str, style: str, *label: "Child", key: str = "") -> "Node":
        view = self._tab.view
        unfillable = kind == "filled" and view["filling"].get("fault")
        off = bool(view["stops"] or unfillable or self._making) and "true"
        key = key or "grade-download-" + kind
        return button("grade.download", style, *label, arg=kind, id=key, aria_disabled=off)

    def _outdated(self) -> "list[str]":
        taken, stamps = _taken(), self._tab.view["stamps"]
        return [kind for kind in stamps if taken.get(kind) not in (None, stamps[kind])]

    def draw_outdated(self) -> "Child":
        kinds = self._outdated()
        if not kinds or self._tab.view["stops"]:
            return None
        names = ", ".join(name for kind, name in _NAMES if kind in kinds)
        text = el("p", "", f"What you downloaded is now out of date: {names}.")
        there = button("grade.section", "button small", "Get them again", arg="downloads")
        return banner("warn", text, None if self._tab.section == "downloads" else there)

    def _status(self, kind: str) -> "Child":
        if kind not in _taken():
            return None
        if self._tab.view["stops"] or kind in self._outdated():
            return chip("warn", icon("alert"), "Yours is out of date")
        return chip("good", icon("tick"), "Downloaded")

    def _simple(self, kind: str, title: str, text: str, label: str, key: str = "") -> "Node":
        news = self._tab.desk.progress.get(_TASK) if self._making == kind == "feedback" else None
        work = None
        if news is not None:
            done, total = news.get("done", 0), news.get("total", 0)
            work = progress("Writing the pages…", done, total, "grade.stop_download")
        get = self.button(kind, "button", icon("download"), label, key=key)
        return _card(
            title, self._status(kind), el("p", "muted", text), el("div", "buttons", get), work
        )

    def draw(self) -> "Child":
        formats = [(".csv", "CSV"), (".xlsx", "Excel workbook")]
        options = [el("option", {"value": value}, label) for value, label in formats]
        label = "Format of grades and marks"
        return (
            _listed("warn", self._tab.view["cautions"] + self._tab.view["warnings"]),
            self._filling(self._tab.view["filling"]),
            el(
                "div",
                "offers columns",
                self._simple(
                    "feedback",
                    "Feedback",
                    "A page for each student: their answers, their points and your comments.",
                    "Download feedback",
                ),
                self._simple(
                    "report",
                    "The report",
                    "Where the class lost marks, and why. One page, to keep or to print.",
                    "Download report",
                ),
                self._simple(
                    "grades",
                    "The table",
                    "Each student's points, with their notes and flags.",
                    "Download the table",
                    "grade-download-table",
                ),
            ),
            self._marks(True),
            el(
                "div",
                "toolbar",
                field("grade-format", label, self._suffix, "grade.format", "", "select", options),
            ),
        )

    def _filling(self, filling: "Json | None") -> "Node":
        title = "The sheet for your course system"
        if not filling:
            text = "Add its exported sheet under “Roster”, and get it back with the grades in it."
            return _card(title, None, el("p", "muted", text))
        choices = call("choices")
        chosen, options = choices.get("grade_column", ""), filling["columns"]
        controls = [
            field(
                "grade-column",
                "Column to fill",
                chosen,
                "grade.grade_column",
                tag="select",
                options=column_options("Automatic", options),
            )
        ]
        for number, heading in enumerate(filling["unscaled"]):
            typed = choices.get("maximums", {}).get(heading, "")
            label, key = f"Scale “{heading}” to", f"grade-maximum-{number}"
            controls.append(
                field(key, label, typed, "grade.maximum", arg=heading, placeholder="as they are")
            )
        fault = filling.get("fault")
        get = self.button("filled", "button primary", icon("download"), "Download filled sheet")
        return _card(
            title,
            self._status("filled"),
            el("div", "toolbar", controls),
            el(
                "div",
                {"class": "stack", "role": "status"},
                banner("danger", el("p", "", fault)) if fault else None,
                [el("p", "", line + ".") for line in filling.get("summary", ())],
                _listed("warn", filling.get("warnings", [])),
            ),
            el("div", "buttons", get),
            el("p", "hint", filling["advice"]) if filling["advice"] else None,
        )

    def draw_marks_alone(self) -> "Child":
        return self._marks(False) if call("countMarks") else None

    def _marks(self, graded: bool) -> "Node":
        buttons: list[Child] = []
        status, text = None, "You have given none. A colleague's sheet of marks can be opened here."
        has_marks = call("countMarks")
        if has_marks:
            text = "They are stored in this browser, and count whenever you grade these students."
            filed = call("isFiled", "marks/")
            status = (
                chip("good", icon("tick"), "In a file") if filed else chip("warn", "In no file")
            )
            buttons.append(
                button("grade.download_marks", "button", icon("download"), "Download marks")
            )
        if graded:
            buttons.append(file_button("grade.open_marks", "button", icon("upload"), "Open marks"))
            if self._tab.view["tally"]["waiting"]:
                label = "Download unmarked answers"
                buttons.append(self.button("unmarked", "button", icon("download"), label))
        if has_marks:
            buttons.append(
                button("grade.erase_marks", "button quiet", icon("trash"), "Erase marks")
            )
        return _card("Your marks", status, el("p", "muted", text), el("div", "buttons", buttons))
