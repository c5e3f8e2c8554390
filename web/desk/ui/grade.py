"""The Grade tab. It runs the class once, and asks for the grades again after every change."""

from . import TYPE_CHECKING
from .bridge import Refused, ask, call, cancel, wait
from .grade_downloads import Downloads
from .grade_files import Files
from .grade_marking import Marking
from .grade_report import Report
from .grade_table import Table
from .nodes import banner, button, chip, el, icon, progress
from .tab import Tab

if TYPE_CHECKING:
    from typing import Any

    from . import Json
    from .nodes import Child, Node

_PAUSE_MS = 350
_BEARS_ON_GRADES = ("work/", "marks/", "in/", "notes/grading/choices")
_SECTIONS = (
    ("table", "Students"),
    ("marking", "Marking"),
    ("report", "Report"),
    ("downloads", "Downloads"),
)


class Grade(Tab):
    name, title = "grade", "Grade"

    def reset(self) -> None:
        self.view: Json = {"tally": None, "roster": None}
        self.section = "table"
        self.behind = False  # something has changed since `view`
        self.fault = ""
        self._changes = 0
        self._tried = self._stopped = False
        self.files, self.table, self.marking = Files(self), Table(self), Marking(self)
        self.report, self.downloads = Report(self), Downloads(self)

    def __getattr__(self, name: str) -> "Any":
        for part in (self.files, self.table, self.marking, self.report, self.downloads):
            if hasattr(part, name):
                return getattr(part, name)
        raise AttributeError(name)

    @property
    def running(self) -> bool:
        return "grade" in self.desk.progress

    # Keeping up

    async def shown(self) -> None:
        self.files.look()
        if self.files.inbox["files"] and not self._tried:  # they were kept from another visit
            await self.on_run({})
        elif self.behind:
            await self.on_refresh({})

    def changed(self, paths: "list[str]") -> None:
        if any(path.startswith("in/") for path in paths):
            self.files.look()
        if any(path.startswith(each) for each in _BEARS_ON_GRADES for path in paths):
            self._changes += 1
            self.behind = True
            if self.desk.shown is self:
                call("after", "grade.refresh", _PAUSE_MS)

    async def on_refresh(self, _: "Json") -> None:
        self._changes += 1
        changes, self.behind = self._changes, True
        self.files.look()
        inbox = self.files.inbox
        if self.view["tally"] and not inbox["files"]:  # perhaps erased in another tab
            await self.forget()
        view: Json = {"tally": None, "roster": None}
        try:
            if inbox["files"] or inbox["roster"]:
                view = await wait("askAboutGrades", "grading.view", self.table.query)
        except Refused as refusal:
            self.fault = refusal.message
        if changes == self._changes:
            self.view, self.behind = view, False
            await self.marking.follow()
            await self.report.follow()

    async def forget(self) -> None:
        cancel("grade")
        self._drop_grades()
        self.marking, self.section = Marking(self), "table"
        await ask("grading.forget")

    def _drop_grades(self) -> None:
        for task in ("grade.download", "grade.report"):
            cancel(task)
        self._changes += 1
        self.view["tally"], self.fault = None, ""
        self.report.stamp = ""

    async def on_run(self, _: "Json") -> None:
        self._tried, self._stopped = True, False
        self._drop_grades()
        self.files.busy = True
        try:
            try:
                given = await wait("given")
            finally:
                self.files.busy = False
            request = {"files": given["files"], "assignment": given.get("assignment", "")}
            await ask("grading.run", request, task="grade")
        except Refused as refusal:
            self.fault = refusal.message
        self.marking.outdate()
        await self.on_refresh({})
        if self.view["tally"]:
            self.desk.announce("Graded.")
            call("focusIfLost", "grade-section-" + self.section)

    async def on_stop(self, _: "Json") -> None:
        cancel("grade")
        self._stopped = True
        self.desk.focus("grade-add")
        await self.on_refresh({})

    async def choose(self, changes: "Json") -> None:
        call("choose", changes)
        await self.on_refresh({})

    async def on_section(self, event: "Json") -> None:
        self.desk.notices.clear()
        self.section = event["arg"]
        self.marking.enter()
        if self.section != "marking":
            self.desk.focus("grade-section-" + self.section)
        await self.on_refresh({})

    async def on_remedy(self, event: "Json") -> None:
        stop, _, number = event["arg"].partition(" ")
        remedy = self.view["stops"][int(stop)]["remedies"][int(number)]
        how = remedy["how"]
        if remedy["action"] == "run":
            await self.on_run({})
        elif remedy["action"] == "find":
            await self.marking.find(how)
        elif how["way"] not in ("delete", "unreadable") or await self.desk.confirm(
            "Delete these marks?", "They cannot be brought back.", "Delete", True
        ):
            call("storeMarks", await wait("askAboutGrades", "marking.mend", how))
            self.marking.outdate()
            self.desk.focus("grade-section-" + self.section)
            await self.on_refresh({})

    # Drawing

    def draw(self) -> "Child":
        if self.running or not self.view["tally"]:
            given = self.files.draw_assignment(), self.files.draw(False, True)
            return el("div", "grading sheet wide", given, self._before())
        is_marking = self.section == "marking" or self.marking.paper
        # While marks are typed, a word about one must not move the boxes.
        stops = [
            self._stop(number, stop)
            for number, stop in enumerate(self.view["stops"])
            if not (is_marking and _is_mistyped(stop))
        ]
        lacks_sheet = self.section == "downloads" and not self.view["filling"]
        shows_table = self.section == "table" and not is_marking
        part = self.marking if is_marking else getattr(self, self.section)
        busy = self.behind and "true"
        return el(
            "div",
            "grading sheet wide",
            el("h2", "unseen", "The class's grades"),
            self.files.draw_assignment(),
            self._bar(),
            el("div", {"class": "stops stack", "role": "status"}, stops),
            None if is_marking else self.downloads.draw_outdated(),
            self.table.draw_next_step() if shows_table and not stops else None,
            self.files.draw(True, lacks_sheet or shows_table),
            el(
                "section",
                {"class": "results stack", "aria-label": "Grades", "aria-busy": busy},
                part.draw(),
            ),
        )

    def _before(self) -> "Child":
        news = self.desk.progress.get("grade")
        step: Child = None
        has_ended = self.fault or self._stopped  # its button must not come and go with each refresh
        if news is not None:
            done, total = news.get("done", 0), news.get("total", 0)
            label = f"Grading: {done} of {total} files" if done else "Starting to grade…"
            step = el("div", "card", progress(label, done, done and total, "grade.stop"))
        elif self.files.busy or (self.behind and self.files.inbox["files"] and not has_ended):
            step = el("div", "card", progress("Reading the files…"))
        elif self.files.inbox["files"]:
            text = el("p", {"class": "lines", "role": "alert"}, self.fault or "Not graded yet.")
            again = button(
                "grade.run", "button small primary", "Grade again" if self.fault else "Grade now"
            )
            step = banner("danger" if self.fault else "info", text, again)
        return step, self.downloads.draw_marks_alone()

    def draw_mistyped(self) -> "Child":
        stops = enumerate(self.view["stops"])
        listed = [self._stop(number, stop) for number, stop in stops if _is_mistyped(stop)]
        return el("div", {"class": "stops stack", "role": "status"}, listed)

    def _stop(self, number: int, stop: "Json") -> "Node":
        remedies = [
            button("grade.remedy", "button small", each["label"], arg=f"{number} {index}")
            for index, each in enumerate(stop["remedies"])
        ]
        return banner("danger", el("p", "lines", stop["text"]), remedies)

    def _bar(self) -> "Node":
        waiting = self.view["tally"]["waiting"]
        sections = [
            button(
                "grade.section",
                "section",
                label,
                chip("info", str(waiting)) if name == "marking" and waiting else None,
                arg=name,
                id="grade-section-" + name,
                aria_current=name == self.section and "true",
            )
            for name, label in _SECTIONS
        ]
        # Only the next step stands out.
        is_next = self.section == "downloads" and not (waiting or self.view["filling"])
        style = "button primary" if is_next else "button"
        return el(
            "div",
            "grade-bar",
            el("nav", {"class": "sections", "aria-label": "Grading"}, sections),
            el("span", "updating hint", "Updating…" if self.behind else ""),
            self.downloads.button("grades", style, icon("download"), "Download grades"),
        )


def _is_mistyped(stop: "Json") -> bool:
    return any(each["action"] == "find" for each in stop["remedies"])
