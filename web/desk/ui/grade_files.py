"""What is given for grading: the students' files and the roster, and whether they are kept."""

from . import TYPE_CHECKING
from .bridge import call, wait
from .nodes import banner, button, checkbox, el, field, file_drop, icon

if TYPE_CHECKING:
    from . import Json
    from .grade import Grade
    from .nodes import Child, Node

_SUBMISSIONS = "Drop the course system's zip, a folder, or the students' own files."
_ROSTER = "Optional: the class list, or the course system's sheet to fill. CSV or .xlsx."


def column_options(automatic: str, columns: "list[list[str]]") -> "Child":
    return [el("option", {"value": value}, label) for value, label in [["", automatic]] + columns]  # noqa: RUF005


def _roster_trouble(about: "Json") -> "Child":
    warnings, fault = about["warnings"], about["fault"]
    if len(warnings) > 5:
        warnings = warnings[:4] + [f"And {len(warnings) - 4} more like these."]  # noqa: RUF005
    return (
        banner("danger", el("p", {"role": "alert"}, fault)) if fault else None,
        banner("warn", el("ul", "", [el("li", "", w) for w in warnings])) if warnings else None,
    )


class Files:
    def __init__(self, tab: "Grade") -> None:
        self._tab = tab
        self.busy = False
        self.inbox: Json = {"files": [], "more": 0, "roster": "", "kept": False}
        self._keeping: bool | None = None  # what was asked for, until it is so

    def look(self) -> None:
        self.inbox = call("inbox")

    async def on_add(self, event: "Json") -> None:
        tab = self._tab
        tab.desk.notices.clear()
        if not event["files"]:
            tab.desk.notify("That folder holds no files.", "warn")
            return
        self.busy = True
        try:
            added = await wait("addSubmissions", event["files"])
        finally:
            self.busy = False
        self.look()
        if added or not (tab.view["tally"] or tab.running):
            await tab.on_run({})
        else:
            tab.desk.notify("Nothing was added: the desk has the very same already.", "info")

    async def on_roster(self, event: "Json") -> None:
        if event["files"]:
            self._tab.desk.notices.clear()
            await wait("setRoster", event["files"])
            await self._tab.on_refresh({})

    async def on_remove(self, event: "Json") -> None:
        tab, is_roster = self._tab, event["arg"] == "roster"
        await wait("removeFromInbox", event["arg"])
        self.look()
        tab.desk.focus("grade-roster" if is_roster else "grade-add")
        if not self.inbox["files"]:
            await tab.forget()
        await (tab.on_run({}) if self.inbox["files"] and not is_roster else tab.on_refresh({}))

    async def on_assignment(self, event: "Json") -> None:
        tab = self._tab
        tab.desk.notices.clear()
        # A column that was chosen for one assignment must not get another's grades.
        call("choose", {"assignment": event["value"], "grade_column": "", "maximums": {}})
        await tab.forget()
        await (tab.on_run({}) if self.inbox["files"] else tab.on_refresh({}))

    async def on_id_column(self, event: "Json") -> None:
        await self._tab.choose({"id_column": event["value"]})

    async def on_keep(self, event: "Json") -> None:
        self._keeping = event["checked"]
        try:
            await wait("keepInbox", event["checked"])
        finally:
            self._keeping = None
            self.look()

    async def on_erase(self, _: "Json") -> None:
        tab = self._tab
        await wait("eraseInbox")
        await tab.forget()
        await tab.on_refresh({})
        marks = " Your marks are still here." if call("countMarks") else ""
        tab.desk.notify("The students' files and the roster are erased from this browser." + marks)
        tab.desk.focus("grade-add")

    def draw_assignment(self) -> "Child":
        outline = self._tab.desk.outline
        if not (outline and outline["course"]):
            return None
        listed = [[each["id"], each["title"]] for each in outline["assignments"]]
        chosen = call("choices").get("assignment")
        chosen = chosen if chosen in [each[0] for each in listed] else ""
        options = column_options("The whole course", listed)
        return el(
            "div",
            "scope toolbar",
            field(
                "grade-assignment", "Assignment", chosen, "grade.assignment", "", "select", options
            ),
        )

    def draw(self, graded: bool, shown: bool) -> "Node":
        if not shown:  # as a slot it stays as it is, and costs a keystroke in a mark nothing
            return el("section", {"class": "given", "hidden": True, "data-slot": True})
        inbox = self.inbox
        names = [self._name(name, "files/" + name) for name in inbox["files"]]
        if inbox["more"]:
            names.append(el("li", "hint", f"and {inbox['more']} more"))
        hint = "Drop more here." if names else _SUBMISSIONS
        listed = el("ul", "names", names) if names else None
        submissions = file_drop("grade.add", "Submissions", hint, "", True, listed)
        about = self._tab.view["roster"] if inbox["roster"] else None
        hint = (about and about["about"]) or ("Drop another here." if inbox["roster"] else _ROSTER)
        roster = file_drop("grade.roster", "Roster", hint, "", False, self._roster(about))
        given = inbox["files"] or inbox["roster"]
        style = "given card stack filled" if given else "given card stack"
        return el(
            "section",
            {"class": style, "aria-label": "Files"},
            None if graded else el("h2", "title", "Grade the class"),
            el("div", "columns", submissions, roster),
            _roster_trouble(about) if about else None,
            self._keeping_row() if given else el("p", "hint", "Nothing leaves this device."),
        )

    def _name(self, name: str, place: str) -> "Node":
        label = "Remove " + name
        remove = button("grade.remove", "dismiss", icon("cross"), arg=place, aria_label=label)
        return el("li", "added", icon("file"), el("bdi", "", name), remove)

    def _roster(self, about: "Json | None") -> "Child":
        if not self.inbox["roster"]:
            return None
        name = el("ul", "names", self._name(self.inbox["roster"], "roster"))
        if not (about and about["columns"]):
            return name
        chosen = call("choices").get("id_column", "")
        options = column_options("Automatic", about["columns"])
        return name, field(
            "grade-ids", "ID column", chosen, "grade.id_column", "", "select", options
        )

    def _keeping_row(self) -> "Node":
        kept = self.inbox["kept"] if self._keeping is None else self._keeping
        hint = (
            "They stay until you erase them." if kept else "They are gone when you close the tab."
        )
        label = "Keep students' files in this browser"
        return el(
            "div",
            "keeping",
            checkbox("grade-keep", label, kept, "grade.keep", hint),
            button("grade.erase", "button small quiet", icon("trash"), "Erase students' files"),
        )
