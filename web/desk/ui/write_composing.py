"""What the Write tab's buttons do to the folder. See teaching/desk/composing.py."""

from . import TYPE_CHECKING
from .bridge import ask, call, wait
from .nodes import button, el

if TYPE_CHECKING:
    from . import Json
    from .nodes import Child
    from .write import Write

_PICTURES = ("png", "jpg", "jpeg", "gif", "svg", "webp", "avif")


async def _new_problem(tab: "Write", kind: str) -> None:
    title = await tab.desk.prompt(
        "New problem marked by hand" if kind else "New problem", "Title", "", "Add"
    )
    if title is not None:
        fields = {"folder": tab.folder, "title": title, "manual": bool(kind)}
        await tab.make("composing.add_problem", fields)


async def _new_assignment(tab: "Write", _: str) -> None:
    title = await tab.desk.prompt(
        "New assignment", "Title", f"Week {len(tab.assignments) + 1}", "Add"
    )
    if title:
        await tab.make("composing.add_assignment", {"title": title})


async def _new_file(tab: "Write", _: str) -> None:
    name = await tab.desk.prompt("New file", "Name", _beside(tab, "_common.py"), "Add")
    if name:
        await tab.make("composing.name_file", {"name": name})


async def _add_solution(tab: "Write", _: str) -> None:
    await tab.make("composing.add_solution", {"folder": tab.folder, "problem": tab.place[1]})


async def _adopt(tab: "Write", _: str) -> None:
    await tab.make("composing.adopt_script", {"folder": tab.folder, "path": tab.opened})


async def _include(tab: "Write", _: str) -> None:
    await tab.make("settings.include", {"folder": tab.folder, "path": tab.opened})


async def _remove_assignment(tab: "Write", _: str) -> None:
    place = tab.place[0]
    text = f"The files in {tab.folder} are deleted too, unless another assignment uses them. "
    text += "Students' work on it can then no longer be graded. This cannot be undone."
    title = f"Delete {tab.assignments[place]['title']}?"
    if await tab.desk.confirm(title, text, "Delete", danger=True):
        await tab.make("composing.remove_assignment", {"place": place})
        tab.desk.focus("panel-write")


async def _rename(tab: "Write", _: str) -> None:
    hint = "The title that students see is under Settings." if tab.problem else ""
    name = await tab.desk.prompt("Rename the file", "Name", tab.opened, "Rename", hint)
    if name and name != tab.opened:
        await tab.make("composing.name_file", {"name": name, "old": tab.opened})


async def _delete(tab: "Write", _: str) -> None:
    problem = tab.problem
    if problem and problem["files"]["student"] == tab.opened:
        text = "Its scripts are deleted too, unless another assignment uses them. "
        text += "This cannot be undone."
        if await tab.desk.confirm(
            f"Delete {problem['title'] or problem['id']}?", text, "Delete", danger=True
        ):
            fields = {"folder": tab.folder, "problem": tab.place[1]}
            await tab.make("composing.remove_problem", fields)
    elif await tab.desk.confirm(
        f"Delete {tab.opened}?", "This cannot be undone.", "Delete", danger=True
    ):
        await tab.make("composing.remove_file", {"path": tab.opened})


async def _move(tab: "Write", folder: "str | None", argument: str) -> None:
    place, way = argument.split(":")
    by = -1 if way == "up" else 1
    await tab.make("composing.move", {"folder": folder, "place": int(place), "by": by})
    tab.desk.focus(f"move-{way}-{int(place) + by}")


async def _gallery(tab: "Write", _: str) -> None:
    exhibits = await ask("gallery.list")
    chosen = await tab.desk.dialog("Gallery", lambda: _draw_gallery(exhibits), wide=True)
    if chosen:
        await tab.make("gallery.insert", {"folder": tab.folder, "exhibit": chosen})


def _draw_gallery(exhibits: "list[Json]") -> "Child":
    topics: list[str] = []
    for exhibit in exhibits:
        if exhibit["topic"] not in topics:
            topics.append(exhibit["topic"])
    sections = [
        [
            el("h3", "", topic),
            el("div", "exhibits", [_exhibit(each) for each in exhibits if each["topic"] == topic]),
        ]
        for topic in topics
    ]
    return [
        el("p", "muted", "Choose a problem to copy into your assignment, with its solution."),
        el("div", "gallery", sections),
        el("div", "buttons", button("dialogs.answer", "button", "Cancel", arg="")),
    ]


def _exhibit(exhibit: "Json") -> "Child":
    texts = el("strong", "", exhibit["title"]), " ", el("span", "muted", exhibit["about"])
    return button("dialogs.answer", "exhibit", *texts, arg=exhibit["id"])


async def add_files(tab: "Write", files: "list[Json]") -> None:
    """Add files beside the assignment's settings. A lone picture also goes into the open script."""
    sizes = [[file["path"], file["size"]] for file in files]
    places = await ask("adding.place_files", {"folder": tab.folder, "sizes": sizes})
    if places["replaced"] and not await tab.desk.confirm(
        "Replace?", f"There is already {places['replaced']}.", "Replace", danger=True
    ):
        return
    await wait("addFiles", [[files[number]["handle"], path] for number, path in places["paths"]])
    paths = [path for _, path in places["paths"]]
    name = paths[0][len(_beside(tab, "")) :]
    is_picture = len(paths) == 1 and name.lower().split(".")[-1] in _PICTURES
    if is_picture and tab.opened.endswith(".py") and name not in call("read", "work/" + tab.opened):
        label = "Describe it for students who cannot see it"
        description = await tab.desk.prompt(f"Show {name} in this problem", label, "", "Insert")
        if description:
            call("insertPicture", name, description)
            tab.go_to_line(0)
            return
    added = ", ".join(paths) if len(paths) < 5 else f"{len(paths)} files"
    tab.desk.notify(f"Added {added}.")
    if len(paths) == 1 and name.lower().endswith(".py"):
        await tab.list_contents()
        await tab.open(paths[0])


def _beside(tab: "Write", name: str) -> str:
    return f"{tab.folder}/{name}" if tab.folder else name


COMMANDS = {
    "new_problem": _new_problem,
    "new_assignment": _new_assignment,
    "new_file": _new_file,
    "add_solution": _add_solution,
    "adopt": _adopt,
    "include": _include,
    "remove_assignment": _remove_assignment,
    "rename": _rename,
    "delete": _delete,
    "move_problem": lambda tab, argument: _move(tab, tab.folder, argument),
    "move_assignment": lambda tab, argument: _move(tab, None, argument),
    "gallery": _gallery,
}
