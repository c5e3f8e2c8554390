"""The Write tab's three panes: the files, the editor and the preview."""

from . import TYPE_CHECKING
from .nodes import banner, button, chip, el, file_button, icon

if TYPE_CHECKING:
    from . import Json
    from .nodes import Attributes, Child, Node
    from .write import Write

_ROLES = (("student", "Problem"), ("grading", "Grading"), ("solution", "Solution"))
_USABLE = ("py", "csv", "tsv", "json", "dat")


def draw_write(tab: "Write") -> "Node":
    return el(
        "div",
        {"class": "writing", "data-drop": "write.drop"},
        el("nav", {"class": "files", "aria-label": "Files"}, _files(tab)),
        el("section", {"class": "editing pane", "aria-label": "Editor"}, _editor(tab)),
        el("section", {"class": "previewing pane", "aria-label": "Preview"}, _preview(tab)),
    )


def _row(action: str, arg: str, current: "str | bool", *label: "Child") -> "Node":
    return el(
        "li",
        "",
        button(action, "row", *label, arg=arg, aria_current="true" if current is True else current),
    )


def _other_file(path: str, *, is_open: bool) -> "Node":
    folder, _, name = path.rpartition("/")
    label = el("span", "", el("span", "folder hint", folder + "/") if folder else None, name)
    more: Attributes = {"arg": path, "aria_label": path, "aria_current": is_open and "true"}
    return el("li", "", button("write.open", "row", icon("file"), label, **more))


def _command(arg: str, picture: str, label: str) -> "Node":
    return el("li", "", button("write.do", "row adding", icon(picture), label, arg=arg))


def _files(tab: "Write") -> "Child":
    if tab.contents is None:
        return el("p", "muted", "Reading the folder…")
    course, others = tab.contents["course"], tab.other_files
    chooser = file_button(
        "write.files", "row adding", icon("picture"), "Add pictures or files", multiple=True
    )
    return [
        [
            el("h2", "", "Course"),
            el(
                "ul",
                "",
                _row(
                    "write.open", course, tab.opened == course, icon("settings"), "Course settings"
                ),
                [
                    _row(
                        "write.choose",
                        f"{a}.0",
                        a == tab.place[0] and "location",
                        icon("folder"),
                        each["title"],
                    )
                    for a, each in enumerate(tab.assignments)
                ],
                _command("new_assignment", "plus", "New assignment"),
            ),
        ]
        if course
        else None,
        _assignment(tab, tab.assignment, is_in_course=bool(course)) if tab.assignment else None,
        el("h2", "", "Other files" if tab.assignment else "Files"),
        el(
            "ul",
            "",
            [_other_file(path, is_open=path == tab.opened) for path in others],
            el("li", {"id": "add-files"}, chooser),
            _command("new_file", "plus", "New file"),
        ),
    ]


def _assignment(tab: "Write", assignment: "Json", *, is_in_course: bool) -> "Child":
    settings, present = assignment["settings"], tab.problem
    problems = [
        _row(
            "write.choose",
            f"{tab.place[0]}.{p}",
            problem is present,
            el("span", {"class": "count", "aria-hidden": "true"}, str(p + 1)),
            problem["title"] or problem["id"],
        )
        for p, problem in enumerate(assignment["problems"])
    ]
    return [
        el("h2", "", assignment["title"] if is_in_course else "Assignment"),
        el(
            "ul",
            "",
            _row("write.open", settings, tab.opened == settings, icon("settings"), "Settings"),
            problems,
            _command("new_problem", "plus", "New problem"),
            _command("new_problem:manual", "plus", "New proof or essay"),
            _command("gallery", "grid", "From the gallery"),
        ),
    ]


def _switch(action: str, arg: str, label: str, *, is_on: bool) -> "Node":
    return button(action, "switch", label, arg=arg, aria_pressed="true" if is_on else "false")


def _switches(tab: "Write") -> "Child":
    if tab.is_settings:
        return [
            _switch("write.view", "form", "Form", is_on=not tab.as_text),
            _switch("write.view", "text", "Text", is_on=tab.as_text),
        ]
    if not tab.problem:
        return None
    files = tab.problem["files"]
    return [
        [
            _switch("write.open", files[role], label, is_on=files[role] == tab.opened)
            for role, label in _ROLES
            if role in files
        ],
        None
        if "solution" in files
        else button("write.do", "switch", "Add a solution", arg="add_solution"),
    ]


def _tool(arg: str, picture: str, name: str) -> "Node":
    return button(
        "write.do", "button small quiet tool", icon(picture), arg=arg, aria_label=name, title=name
    )


def _tools(tab: "Write") -> "Child":
    if tab.opened and not tab.is_settings:
        return _tool("rename", "write", "Rename"), _tool("delete", "trash", "Delete")
    if tab.folder and tab.assignment and tab.opened == tab.assignment["settings"]:
        return _tool("remove_assignment", "trash", "Delete this assignment")
    return None


def _uses(tab: "Write") -> "Child":
    """Offer to put a script or a table to use, if the settings do not name it."""
    contents, kind = tab.contents, tab.opened.lower().split(".")[-1]
    if not contents or contents["fault"] or kind not in _USABLE or tab.is_settings:
        return None
    if tab.opened not in tab.other_files or tab.opened in contents["included"]:
        return None
    verb = "import" if kind == "py" else "open"
    offers = [button("write.do", "button small", f"Let scripts {verb} it", arg="include")]
    if kind == "py":
        offers.insert(0, button("write.do", "button small", "Make it a problem", arg="adopt"))
    return banner("info", el("p", "", "Nothing uses this file yet."), el("div", "buttons", offers))


def _editor(tab: "Write") -> "Child":
    is_editing = bool(tab.opened) and not (tab.shows_form or tab.unreadable)
    slot: Attributes = {"id": "editor-slot", "data-slot": True, "hidden": not is_editing}
    keys: Attributes = {"class": "keys", "id": "editor-keys", "hidden": not is_editing}
    return [
        el(
            "div",
            "pane-bar",
            el("div", "switches", _switches(tab)),
            el("h2", {"class": "path", "title": tab.opened}, tab.opened or "Opening…"),
            _tools(tab),
        ),
        el("div", {"id": "advice", "role": "status"}, _finding(tab), _uses(tab)),
        el("div", slot),
        tab.form.draw() if tab.shows_form else None,
        el("p", "unreadable muted", tab.unreadable) if tab.unreadable else None,
        el("div", {"id": "faults", "role": "status"}, _faults(tab)),
        el("p", keys, "Ctrl+Space suggests helpers. Escape, then Tab, leaves the editor."),
    ]


def _finding(tab: "Write") -> "Child":
    finding = tab.finding
    if not finding or finding["path"] != tab.opened:
        return None
    is_edited = not finding["line"]
    again = "button small primary" if is_edited else "button small"
    return banner(
        "info" if is_edited else "warn" if finding["warning"] else "danger",
        el("p", "", "Before your change: " if is_edited else "", _marked(finding["message"])),
        el(
            "div",
            "buttons",
            button("check.again", again, "Check again"),
            button("write.dismiss", "button small quiet", "Dismiss"),
        ),
    )


def _faults(tab: "Write") -> "Child":
    faults = tab.faults or ([tab.crash] if tab.crash else [])
    notes = tab.contents["notes"] if tab.contents and tab.is_settings else tab.notes
    if _uses(tab):  # which says the same
        notes = []
    return [
        [
            banner("danger", el("p", "", _place(tab, fault), _marked(fault["message"])))
            for fault in faults
        ],
        banner("warn", el("p", "lines", _marked("\n".join(notes)))) if notes else None,
    ]


def _marked(message: str) -> "Child":
    return [el("code", "", text) if at % 2 else text for at, text in enumerate(message.split("`"))]


def _place(tab: "Write", fault: "Json") -> "Child":
    path, line = fault.get("path"), fault.get("line")
    if not (line and path in tab.files):
        return None
    name = f"Line {line}" if path == tab.opened else f"{path}, line {line}"
    return [button("write.fault", "link", name, arg=f"{line}:{path}"), " "]


def _preview(tab: "Write") -> "Child":
    files = tab.problem["files"] if tab.problem else {}
    caption = None
    if tab.is_behind:
        caption = chip("warn", "Not up to date: mend the mistake first")
    elif tab.opened == files.get("grading"):
        caption = chip("info", "As the grading script marks it")
    elif tab.opened == files.get("solution"):
        caption = chip("info", "Once solutions are released")
    step = button("check.again", "button small primary", "Check it", icon("next"), arg=tab.folder)
    return [
        el("div", "pane-bar", el("h2", "", "Preview"), tab.seeds.draw(), step),
        el("div", "stage", el("div", {"id": "preview-pane", "data-slot": True}), caption),
    ]
