"""The class at a glance: its totals, and who or what needs the teacher's eye."""

from . import TYPE_CHECKING
from .bridge import call
from .nodes import banner, button, chip, counted, el, field, icon

if TYPE_CHECKING:
    from . import Json
    from .grade import Grade
    from .nodes import Child, Node

_LISTS = (
    ("all", "students", "Graded"),
    ("flagged", "flagged", "Flagged"),
    ("missing", "missing", "Missing"),
    ("refused", "refused", "Files not graded"),
)


def draw_notes(notes: "list[Json]") -> "Child":
    items = [
        el("li", "", chip("warn", icon("flag"), "Flag") if note["flag"] else None, note["text"])
        for note in notes
    ]
    return el("ul", "notes", items) if items else None


def _head(text: "Child", style: str = "", title: "str | bool" = False) -> "Node":
    return el("th", {"scope": "col", "class": style or False, "title": title}, text)


def _points(cell: "Json | None", style: str = "number ") -> "Node":
    if cell is None:
        return el("td", "number muted", "no file")
    if cell["tone"] == "waiting" and "byHand" in cell:
        return el("td", "number muted", "to mark")
    by_hand = el(
        "span", {"class": "by-hand", "role": "img", "aria-label": "by hand"}, icon("write")
    )
    return el("td", style + cell["tone"], by_hand if cell.get("byHand") else None, cell["text"])


class Table:
    def __init__(self, tab: "Grade") -> None:
        self._tab = tab
        self.query: Json = {"show": "all", "search": "", "page": 0}

    async def on_show(self, event: "Json") -> None:
        self.query = {"show": event["arg"], "search": "", "page": 0}
        await self._tab.on_refresh({})

    def on_search(self, event: "Json") -> None:
        self.query["search"], self.query["page"] = event["value"], 0
        self._tab.behind = True
        call("after", "grade.refresh", 150)

    async def on_page(self, event: "Json") -> None:
        self.query["page"] = int(event["arg"])
        self._tab.desk.focus("grade-list")
        await self._tab.on_refresh({})

    async def on_open(self, event: "Json") -> None:
        number = int(event["arg"])
        await self._tab.marking.open(self._tab.view["list"]["rows"][number]["paper"], event["id"])

    async def on_put_back(self, event: "Json") -> None:
        others = [key for key in call("choices").get("left_out", ()) if key != event["arg"]]
        self._tab.desk.focus("grade-list")
        await self._tab.choose({"left_out": others})

    def draw(self) -> "Child":
        view = self._tab.view
        search = field("grade-search", "Find", self.query["search"], "grade.search", type="search")
        return (
            [banner("warn", el("p", "", text)) for text in view["warnings"]],
            el("div", "tiles", self._tiles(view["tally"]), search),
            self._list(view["list"]),
        )

    def draw_next_step(self) -> "Child":
        tally, style = self._tab.view["tally"], "button small primary"
        if not tally["students"]:
            why = button("grade.show", style, "See why", arg="refused")
            return banner("warn", el("p", "", "None of the files could be graded."), why)
        if tally["waiting"]:
            text = f"{counted(tally['waiting'], 'answer')} to mark by hand."
            step = button("grade.section", style, "Start marking", arg="marking")
            return banner("info", el("p", "", text), step)
        text = "Every answer has its points."
        if tally["flagged"]:
            text += " A flag changes no score, so read the flags before you hand the grades back."
        step = button("grade.section", style, "Hand them back", icon("next"), arg="downloads")
        return banner("warn" if tally["flagged"] else "good", el("p", "", text), step)

    def _tiles(self, tally: "Json") -> "Child":
        tiles = [
            button(
                "grade.show",
                "tile warn" if tally[key] and show != "all" else "tile",
                el("b", "", str(tally[key])),
                " ",
                el("span", "", label),
                arg=show,
                aria_pressed="true" if show == self.query["show"] else "false",
            )
            for show, key, label in _LISTS
            if tally[key] is not None
        ]
        some = f", for the {tally['totalled']} with a total"
        about = f"Mean, out of {tally['outOf']}" + (
            "" if tally["totalled"] == tally["students"] else some
        )
        mean = el("p", "mean", el("b", "", tally["mean"]), " ", el("span", "", about))
        return tiles, mean if tally["totalled"] else None

    def _list(self, found: "Json") -> "Child":
        box: dict[str, str | bool] = {"class": "table-box", "id": "grade-list", "tabindex": "0"}
        box["role"], box["aria-label"] = "group", "List"
        if not found["rows"]:
            text = "Nothing matches." if self.query["search"] else "None."
            return el("div", box, el("p", "nothing muted", text))
        draw = {"missing": self._missing, "refused": self._refused}.get(
            found["show"], self._students
        )
        heads, rows = draw(found)
        style = "table " + found["show"] + (" outdated" if self._tab.view["stops"] else "")
        table = el("table", style, el("thead", "", el("tr", "", heads)), el("tbody", "", rows))
        return el("div", box, table), self._pager(found)

    def _students(self, found: "Json") -> "tuple[Child, Child]":
        named = any(row["name"] for row in found["rows"])
        columns = [(each["name"], each["outOf"], each["title"]) for each in found["columns"]]
        columns.append(("Total", self._tab.view["tally"]["outOf"], False))
        heads = [
            _head(
                (name, el("small", "", "/ " + most)), "number" if title else "number total", title
            )
            for name, most, title in columns
        ]
        rows = []
        for number, row in enumerate(found["rows"]):
            key, arg = f"grade-row-{number}", str(number)
            opener = button("grade.open", "link", el("bdi", "", row["id"]), arg=arg, id=key)
            cells = (
                el("th", {"scope": "row"}, opener),
                el("td", "person", el("bdi", "", row["name"])) if named else None,
                [_points(cell) for cell in row["cells"]],
                _points(row["total"], "number total "),
                el("td", "remarks", draw_notes(row["notes"])),
            )
            rows.append(el("tr", {"data-action": "grade.open", "data-arg": arg}, cells))
        return (
            _head("ID"),
            _head("Name", "person") if named else None,
            heads,
            _head("Notes", "remarks"),
        ), rows

    def _missing(self, found: "Json") -> "tuple[Child, Child]":
        rows = [
            el("tr", "", [el("td", "", el("bdi", "", row[key])) for key in ("id", "name", "file")])
            for row in found["rows"]
        ]
        return [_head(text) for text in ("ID", "Name", "Handed in, but not graded")], rows

    def _refused(self, found: "Json") -> "tuple[Child, Child]":
        rows = []
        for row in found["rows"]:
            back = row["key"] and button("grade.put_back", "link", "Put it back", arg=row["key"])
            file = el("td", "", el("bdi", "", row["file"]))
            rows.append(el("tr", "", file, el("td", "", row["reason"], " ", back)))
        return [_head("File"), _head("Why it was not graded")], rows

    def _pager(self, found: "Json") -> "Child":
        page, last = found["page"], found["first"] + len(found["rows"]) - 1
        if not page and last == found["found"]:
            return None

        def turn(label: str, to: int, is_end: bool) -> "Node":
            off = is_end and "true"
            return button("grade.page", "button small", label, arg=str(to), aria_disabled=off)

        return el(
            "div",
            "pager toolbar",
            turn("Previous page", page - 1, not page),
            el("span", "muted", f"{found['first']} to {last} of {found['found']}"),
            turn("Next page", page + 1, last == found["found"]),
        )
