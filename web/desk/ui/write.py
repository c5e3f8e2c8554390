"""The Write tab: which file is open, and what the preview shows of it."""

from . import TYPE_CHECKING
from .bridge import Refused, ask, call, wait
from .tab import Tab
from .write_composing import COMMANDS, add_files
from .write_draw import draw_write
from .write_form import Form
from .write_seeds import Seeds

if TYPE_CHECKING:
    from . import Json
    from .nodes import Child

_LAST_OPEN = "notes/opened"
_LISTING_DELAY_MS = 400
_TEXT = ("py", "toml", "txt", "csv", "tsv", "json", "md", "svg", "tex", "yml", "dat")


class Write(Tab):
    name, title = "write", "Write"

    def reset(self) -> None:
        self.contents: Json | None = None  # see teaching/desk/contents.py
        self.files: list[str] = []
        self.opened = ""
        self.place = (0, 0)  # of the assignment and the problem in the preview
        self.as_text = False  # the settings, in place of their form
        self.unreadable = ""  # why the open file cannot be edited
        self.faults: list[Json] = []
        self.notes: list[str] = []
        self.crash: Json | None = None
        self.finding: Json | None = None
        self.is_behind = False
        self._line = 0
        self.form, self.seeds = Form(), Seeds()

    def draw(self) -> "Child":
        return draw_write(self)

    async def shown(self) -> None:
        call("startPreview")
        if self.contents is None:
            await self.list_contents()
        if not self.opened:
            last = call("read", _LAST_OPEN)
            await self.open(last if last in self.files else self._first_file())

    def changed(self, paths: "list[str]") -> None:
        ours = [path[5:] for path in paths if path.startswith("work/")]
        if not (ours and self.contents):
            return
        if ours != [self.opened] or self.contents["fault"] or not self.opened.endswith(".py"):
            call("after", "write.relist", _LISTING_DELAY_MS)
        if self.finding and self.finding["path"] in ours:
            self.finding["line"] = 0  # it may have moved, or been mended

    # What is open

    @property
    def assignments(self) -> "list[Json]":
        return self.contents["assignments"] if self.contents else []

    @property
    def assignment(self) -> "Json | None":
        return self.assignments[self.place[0]] if self.assignments else None

    @property
    def folder(self) -> str:
        return self.assignment["folder"] if self.assignment else ""

    @property
    def problem(self) -> "Json | None":
        """The one that the open file belongs to."""
        problem = self.assignment["problems"][self.place[1]] if self.assignment else None
        return problem if problem and self.opened in problem["files"].values() else None

    @property
    def other_files(self) -> "list[str]":
        known = {self.contents["course"] if self.contents else ""}
        for assignment in self.assignments:
            known.add(assignment["settings"])
            for problem in assignment["problems"]:
                known.update(problem["files"].values())
        return [path for path in self.files if path not in known and not path.startswith(".")]

    @property
    def is_settings(self) -> bool:
        return self.opened.lower().split("/")[-1] in ("assignment.toml", "course.toml")

    @property
    def shows_form(self) -> bool:
        return self.is_settings and not self.as_text

    async def list_contents(self) -> None:
        contents = await ask("contents.list")
        if contents["fault"] and self.contents:  # the last list is still the best guide
            contents = dict(self.contents, fault=contents["fault"])
        self.contents = contents
        self.files = [path[5:] for path in call("paths", "work/")]

    async def open(self, path: str, answers: "list[str] | None" = None) -> None:
        if path != self.opened:
            self.faults, self.notes, self.crash, self.unreadable = [], [], None, ""
        self.opened = path
        call("write", _LAST_OPEN, path)
        self._preview(answers)
        try:
            if self.shows_form:
                await self.form.load(path)
            elif path.lower().split(".")[-1] in _TEXT:
                await wait("edit", path)
                self._mark_faults()
            else:
                self.unreadable = "This file is not text, so there is nothing to edit."
        except Refused as refusal:
            if self.shows_form:
                self.as_text = True  # where the mistake can be mended
                await self.open(path)
            else:
                self.unreadable = refusal.message

    async def make(self, operation: str, fields: "Json") -> None:
        """Have Python work out a change to the folder, make it, and show what it leads to."""
        path = await wait("change", dict(fields, op=operation))
        await self.list_contents()
        await self.open(path or (self.opened if self._is_there() else self._first_file()))
        if path and not self.shows_form:
            self.go_to_line(0)

    async def show_finding(self, folder: str, problem: str, finding: "Json") -> None:
        await self.list_contents()
        for a, assignment in enumerate(self.assignments):
            for p, each in enumerate(assignment["problems"]):
                if (assignment["folder"], each["id"]) == (folder, problem):
                    self.place = (a, p)
        self.finding = dict(finding, warning=not finding["is_fault"])
        self.seeds.chosen = str(finding["seed"])
        self.opened = self.opened or finding["path"]
        self.desk.go("write")
        await self.open(finding["path"], finding["answers"])
        self.go_to_line(finding["line"])

    def go_to_line(self, line: int) -> None:
        self._line = line
        call("after", "write.reveal", 0)

    def _is_there(self) -> bool:
        return self.opened in self.files or self.is_settings

    def _first_file(self) -> str:
        if self.assignments:
            problems = self.assignments[min(self.place[0], len(self.assignments) - 1)]["problems"]
            return str(problems[min(self.place[1], len(problems) - 1)]["files"]["student"])
        broken = self.contents["fault"]["path"] if self.contents else ""
        return broken if broken in self.files else self.files[0] if self.files else ""

    def _locate(self) -> "tuple[int, int]":
        """Find the open file's problem. Several may share a script, so the present one is first."""
        places = [
            (a, p)
            for a, assignment in enumerate(self.assignments)
            for p, problem in enumerate(assignment["problems"])
            if self.opened == assignment["settings"] or self.opened in problem["files"].values()
        ]
        places = places or [
            self.place if a == self.place[0] and self._has(*self.place) else (a, 0)
            for a, assignment in enumerate(self.assignments)
            if self.opened.startswith(assignment["folder"] + "/")
        ]
        if not places:
            places = [(a, p) for a, p in ((0, 0), self.place) if self._has(a, p)][::-1] or [(0, 0)]
        nearby = [place for place in places if place[0] == self.place[0]]
        return self.place if self.place in places else (nearby or places)[0]

    def _has(self, assignment: int, problem: int) -> bool:
        known = self.assignments
        return assignment < len(known) and problem < len(known[assignment]["problems"])

    def _preview(self, answers: "list[str] | None" = None) -> None:
        self.place = self._locate()
        subject = {"folder": self.folder, "problem": self.place[1], "opened": self.opened}
        call("preview", dict(subject, seed=self.seeds.chosen), answers)

    def _mark_faults(self) -> None:
        call("markFaults", self.faults + [each for each in (self.crash, self.finding) if each])

    # Actions

    async def on_relist(self, _: "Json") -> None:
        await self.list_contents()
        await self.open(self.opened if self._is_there() else self._first_file())

    async def on_open(self, event: "Json") -> None:
        await self.open(event["arg"])

    async def on_choose(self, event: "Json") -> None:
        a, p = (int(number) for number in event["arg"].split("."))
        self.place = (a, p)
        await self.open(self.assignments[a]["problems"][p]["files"]["student"])

    async def on_view(self, event: "Json") -> None:
        self.as_text = event["arg"] == "text"
        await self.open(self.opened)

    async def on_fault(self, event: "Json") -> None:
        line, path = event["arg"].split(":", 1)
        self.as_text = self.as_text or path.endswith(".toml")
        await self.open(path)
        self.go_to_line(int(line))

    def on_reveal(self, _: "Json") -> None:
        call("reveal", self._line)  # only now has the editor been painted

    def on_dismiss(self, _: "Json") -> None:
        self.finding = None
        self._mark_faults()
        self.go_to_line(0)

    def on_previewed(self, news: "Json") -> None:
        if "faults" in news:
            self.faults, self.is_behind = news["faults"], news.get("behind", False)
            self.notes = news.get("notes", [])
            self.seeds.pool = news.get("seeds") or (self.seeds.pool if self.is_behind else [])
        if "crash" in news or self.faults:
            self.crash = news.get("crash")
        self._mark_faults()

    def on_seed(self, event: "Json") -> None:
        self.seeds.change(event["arg"], event.get("value", ""))
        self._preview()

    async def on_set(self, event: "Json") -> None:
        await self.form.set(event)

    async def on_files(self, event: "Json") -> None:
        await add_files(self, event["files"])

    async def on_drop(self, event: "Json") -> None:
        """A zip is another assignment or students' work, and neither belongs in this folder."""
        is_zip = [file["path"].lower()[-4:] for file in event["files"]] == [".zip"]
        await (self.desk.starting.on_open(event) if is_zip else self.on_files(event))

    async def on_do(self, event: "Json") -> None:
        name, _, argument = event["arg"].partition(":")
        await COMMANDS[name](self, argument)
