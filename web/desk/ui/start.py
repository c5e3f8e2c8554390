"""The first screen: examples to start from, opening a folder, and the work on this device."""

from . import TYPE_CHECKING
from .bridge import Refused, ask, call, wait
from .dialogs import answer
from .nodes import button, chip, counted, el, file_button, file_drop, icon, progress
from .publish import PUBLISHED
from .saving import OPENING_NOTES
from .tab import Part

if TYPE_CHECKING:
    from . import Json
    from .nodes import Child, Node

_EXAMPLES = (
    ("starter", "write", "A first assignment", "One short problem, with comments that explain it."),
    ("linear-algebra", "matrix", "Linear algebra", "Later parts follow the student's own answers."),
    ("gallery", "grid", "The gallery", "Calculus, statistics and physics, with plots and units."),
    ("course", "calendar", "A term's course", "Three sheets, with deadlines and one gradebook."),
)  # fmt: skip
_GRADING = ["marks/", "filed/marks/", "notes/grading/"]
_FIRST = {
    "check": "To check an assignment, first open it or start from an example.",
    "publish": "To publish an assignment, first open it or start from an example.",
    "grade": "To grade, first open the assignment that the students answered.",
}
_STEPS = (
    ("write", "Write", "A problem is a short Python script, beside the page that students see."),
    ("check", "Check", "Every variant is tried for you, before any student meets a fault."),
    ("publish", "Publish", "Download a site for any web host, or a file for your course system."),
    ("grade", "Grade", "Drop in the students' files, and get back grades and feedback."),
)  # fmt: skip


class Start(Part):
    name = "start"

    def reset(self) -> None:
        self.busy = ""
        self._labels: list[Json] = []

    async def refresh(self) -> None:
        self._labels = await wait("labels")

    async def on_example(self, event: "Json") -> None:
        await self._begin("Preparing the example…", event["arg"], "")

    async def on_new(self, event: "Json") -> None:
        kind = event["arg"]
        name = await self.desk.prompt("New " + kind, "Title", "", "Create")
        if name:
            await self._begin(f"Preparing {name}…", "new-" + kind, name)

    async def _begin(self, label: str, example: str, title: str) -> None:
        self.desk.tab = "write"
        with _Busy(self, label):
            opened = await ask("workspace.start", {"example": example, "title": title})
            await self._shelve(opened, is_new=True)

    async def on_pick(self, _: "Json") -> None:
        await self._open(await wait("pickFolder"), True)

    async def on_open(self, event: "Json") -> None:
        await self._open(event["files"], False)

    async def _open(self, files: "list[Json]", picked: bool) -> None:
        if self.busy:  # dropped on the progress bar
            return
        name = files[0]["path"].partition("/")[0] if files else "the folder"
        with _Busy(self, f"Opening {name}…"):
            sizes = [[file["path"], file["size"]] for file in files]
            wanted = await ask("workspace.choose", {"sizes": sizes})
            for number, path in wanted["paths"]:
                await wait("putFile", files[number]["handle"], path)
            await self._shelve(
                await ask("workspace.open", {"notes": wanted["notes"]}), picked=picked
            )

    async def _shelve(self, opened: "Json", is_new: bool = False, picked: bool = False) -> None:
        found = await wait("receive", opened)
        label, earlier = found.get("twin"), found.get("namesake")
        if not label:
            notes, inherits = opened["notes"], [PUBLISHED]
            wanted = {"name": opened["name"], "inherits": inherits}
            if earlier:
                notes.append(f"The earlier {opened['name']} is unchanged, under My desk.")
            if earlier and not is_new:
                wanted["earlier"] = earlier["id"]
                if earlier["marks"] and await self._copies_marks(earlier):
                    inherits += _GRADING
            wanted["notes"] = {OPENING_NOTES: "\n".join(notes)}
            label = await wait("shelve", wanted)
        if picked and opened["within"] is not None:
            await wait("keepFolder", label["id"], opened["within"])
        await self._show(label)

    async def _copies_marks(self, namesake: "Json") -> bool:
        marks = counted(namesake["marks"], "mark")
        text = (
            f"Another {namesake['name']} is on this desk, with {marks} given by hand. "
            "It stays as it is. If this is a newer version for the same students, copy the marks."
        )
        choices = el(
            "div",
            "buttons",
            answer("", "button", "Open without marks"),
            answer("copy", "button primary", "Copy the marks", autofocus=True),
        )
        copy = await self.desk.dialog("Copy the marks?", lambda: (el("p", "", text), choices))
        return bool(copy)

    async def _show(self, label: "Json") -> None:
        await wait("show", label, self.desk.tab)
        self.busy = ""
        self.desk.adopt(label)

    async def on_resume(self, event: "Json") -> None:
        await self.refresh()
        label = self._label(event["arg"])
        with _Busy(self, f"Opening {label['title']}…"):
            await self._show(label)

    async def on_remove(self, event: "Json") -> None:
        await self.refresh()  # another tab may have given it changes since
        label = self._label(event["arg"])
        text = "It has changes or marks that are in no file. " if label["unfiled"] else ""
        text += "Its scripts, marks and students' files are deleted from this browser, for good. "
        text += "Files that you have saved or downloaded stay."
        if await self.desk.confirm(f"Remove {label['title']}?", text, "Remove", True):
            await wait("discard", label["id"])
            await self.refresh()
            self.desk.focus("panel-start")

    def _label(self, label_id: str) -> "Json":
        for label in self._labels:
            if label["id"] == label_id:
                return label
        raise Refused("Another tab has removed it.")

    def draw(self) -> "Child":
        if self.busy:
            python = self.desk.python
            waiting = python["state"] == "loading"
            fraction = python.get("fraction") if waiting else None
            note = "Python is starting. Only the first visit has to download it."
            return el(
                "div",
                {"class": "opening stack", "role": "status"},
                progress(self.busy, fraction or 0, 1 if fraction else 0),
                el("p", "muted", note) if waiting else None,
            )
        is_ready = self.desk.offline.get("ready")
        return el(
            "div",
            "sheet start",
            self._stored() if self._labels else self._welcome(),
            self._section("Start from an example", el("div", "examples", self._examples())),
            self._section("Or bring your own", self._own()),
            None if self._labels else el("ol", "steps", self._steps()),
            el("p", "hint ready", icon("tick"), "Ready for offline use") if is_ready else None,
        )

    def _section(self, title: str, *content: "Child") -> "Node":
        return el("section", "stack", el("h2", "", title), content)

    def _welcome(self) -> "Node":
        text = (
            "Write it, check it, publish it and grade it here. There is nothing to install and no "
            "account, and nothing leaves this device."
        )
        title = el("h2", "", "Homework with a variant for every student")
        return el("div", "welcome", title, el("p", "muted", _FIRST.get(self.desk.tab, text)))

    def _examples(self) -> "Child":
        return [
            button(
                "start.example",
                "example" if index else "example suggested",
                el("span", "badge", icon(picture)),
                el("strong", "", title),
                el("span", "muted", text),
                None if index else el("span", "go", "Start here", icon("next")),
                arg=name,
            )
            for index, (name, picture, title, text) in enumerate(_EXAMPLES)
        ]

    def _own(self) -> "Child":
        label = icon("folder"), "Open a folder"
        if call("canPickFolder"):
            folder = button("start.pick", "button", label)
        else:
            folder = file_button("start.open", "button", label, webkitdirectory=True)
        hint = "Drop an assignment or a course here: a folder, a zip, scripts or a problem set."
        fresh = [
            button("start.new", "button quiet", icon("plus"), "New " + kind, arg=kind)
            for kind in ("assignment", "course")
        ]
        return file_drop("start.open", "Open assignment", hint, "", True, folder, fresh)

    def _steps(self) -> "Child":
        return [
            el("li", "", el("strong", "", icon(picture), title), el("span", "muted", text))
            for picture, title, text in _STEPS
        ]

    def _stored(self) -> "Node":
        advice = (
            "This is kept in this browser alone. Clearing its data erases it, and so does Safari "
            "after a week without a visit, so save what matters to a file."
        )
        rows = el("ul", "shelf card", [self._row(label) for label in self._labels])
        return self._section("On this device", rows, el("p", "hint", advice))

    def _row(self, label: "Json") -> "Node":
        name = f"label-{label['id']}"
        facts = label["name"] + " · changed " + label["when"]
        return el(
            "li",
            {"id": name},
            button(
                "start.resume",
                "resume",
                el("strong", {"dir": "auto", "id": name + "-title"}, label["title"]),
                el("span", "hint", facts),
                arg=label["id"],
            ),
            chip("info", "Open now") if label["id"] == self.desk.label.get("id") else None,
            chip("", counted(label["marks"], "mark")) if label["marks"] else None,
            chip("", "Students' files") if label["students"] else None,
            chip("warn", "Changes in no file") if label["unfiled"] else None,
            button(
                "start.remove",
                "dismiss",
                icon("trash"),
                arg=label["id"],
                aria_label="Remove " + label["title"],
            ),
        )


class _Busy:
    """Hides the tabs while something opens, so that nothing is done to the wrong assignment."""

    def __init__(self, start: Start, label: str) -> None:
        self._start, self._label = start, label

    def __enter__(self) -> None:
        self._start.desk.notices.clear()
        self._start.busy = self._label

    def __exit__(self, *_: object) -> None:
        self._start.busy = ""
        self._start.desk.focus("tab-" + self._start.desk.tab)  # what was pressed has gone
