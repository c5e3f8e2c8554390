"""Adds, renames, moves and removes problems, and keeps the lists in the settings in step."""

import secrets
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from answertree.teaching.checking.findings import Role
from answertree.teaching.desk.adding import refuse_obstacles
from answertree.teaching.desk.contents import problem_files
from answertree.teaching.desk.context import Desk
from answertree.teaching.desk.editing import Change, Folder, Settings
from answertree.teaching.desk.toml_text import TomlText
from answertree.teaching.errors import UserError
from answertree.teaching.source import Source, load, load_any, read_script
from answertree.teaching.source.mistakes import Mistake
from answertree.teaching.source.problem_set import file_stem
from answertree.teaching.source.roles import Role as NamedRole
from answertree.teaching.source.roles import split_name
from answertree.teaching.source.settings import inner_name
from answertree.teaching.source.settings_file import COURSE_FILE, SETTINGS_FILE

_WITH_BLANKS = """\
import random

from answertree.author import ask_all, blank

# Each student gets numbers of their own.
a, b = random.sample(range(3, 30), 2)

# A blank holds its right answer. Type `blank.` to see the other kinds.
total = blank.number(a + b, label="sum")
product = blank.number(a * b, label="product")

ask_all(f"The sum of ${a}$ and ${b}$ is {total}, and their product is {product}.")
"""
_BY_HAND = """\
print("Prove that the sum of two odd numbers is even.")
proof = input()  #textarea
"""
_SOLUTION = """
# This stays private until you release the solutions. Make the same random choices as the
# problem does, in the same order, and it has the same numbers.
"""


def add_problem(desk: Desk, folder: str, title: str, manual: bool = False) -> Change:
    within = Folder(desk)
    settings = Settings(within, folder)
    script = f"{free_stem(settings.folder, title)}.py"
    list_problem(settings, script, title, manual=manual)
    change = settings.change()
    change.open = within.name(settings.folder / script)
    change.write[change.open] = _BY_HAND if manual else _WITH_BLANKS
    return change


def adopt_script(desk: Desk, folder: str, path: str) -> Change:
    """Make a problem of a script that no list names."""
    within = Folder(desk)
    settings, script = Settings(within, folder), within.top / path
    if (role := split_name(script)[1]) in (NamedRole.GRADING, NamedRole.SOLUTION):
        raise UserError(
            f"{path} is named like a {role} script, and students can read a problem's script. "
            "If it is a problem, rename it first."
        )
    list_problem(settings, settings.spelling(script), "")
    return replace(settings.change(), open=path)


def list_problem(settings: Settings, script: str, title: str, *, manual: bool = False) -> None:
    settings.entries()  # once one is listed, the others must be
    table = {"script": script, "title": title.strip() or None, "manual": manual or None}
    settings.text.append("problem", table)


def free_stem(folder: Path, title: str) -> str:
    """Return a name that no file or problem has, even where file names ignore case."""
    taken = {split_name(path)[0].casefold() for path in folder.iterdir()}
    taken |= {name.casefold() for name in _ids(folder)}
    stem = file_stem(title.lower()).replace("-", "_")
    stems = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    return next(each for each in stems if each.casefold() not in taken)


def _ids(folder: Path) -> Iterator[str]:
    for source in load_any(folder).sources:
        yield from (source.assignment.id, *source.paths)


def add_solution(desk: Desk, folder: str, problem: int) -> Change:
    """Begin it with the problem's own first steps, which choose the variant."""
    within = Folder(desk)
    script = list(load(within.top / folder).paths.values())[problem]
    path = script.with_name(f"{split_name(script)[0]}_Solution.py")
    code = f'{_SOLUTION.lstrip()}{_opening(read_script(script))}\nprint("Explain it here.")\n'
    return Change({} if path.exists() else {within.name(path): code}, open=within.name(path))


def _opening(code: str) -> str:
    """Return the paragraphs before the first that shows or asks anything."""
    paragraphs = []
    for paragraph in code.split("\n\n"):
        if any(call in paragraph for call in ("print(", "input(", "ask_all(", "= ask_", "blank.")):
            break
        paragraphs.append(paragraph.rstrip() + "\n")
    return "\n".join(paragraphs)


def add_assignment(desk: Desk, title: str) -> Change:
    within = Folder(desk)
    course = Settings(within, "", COURSE_FILE)
    name = free_stem(within.top, title)
    course.entries()
    course.text.append("assignment", {"folder": name})
    own = TomlText("")
    own.top.set("id", f"{name}-{secrets.token_hex(3)}")
    own.top.set("title", title.strip())
    change = course.change()
    change.open = f"{name}/first.py"
    change.write |= {f"{name}/{SETTINGS_FILE}": str(own), change.open: _WITH_BLANKS}
    return change


def move(desk: Desk, folder: str | None, place: int, by: int) -> Change:
    """Move a problem within its assignment or, with no `folder`, an assignment in its course."""
    within = Folder(desk)
    settings = Settings(within, "", COURSE_FILE) if folder is None else Settings(within, folder)
    entries = settings.entries()
    if 0 <= place + by < len(entries):
        settings.text.swap(entries[place], entries[place + by])
    return settings.change()


def remove_problem(desk: Desk, folder: str, problem: int) -> Change:
    """Remove it from the list, and delete those of its scripts that nothing else uses."""
    within = Folder(desk)
    source, settings = load(within.top / folder), Settings(within, folder)
    if len(source.assignment.problems) == 1:
        raise UserError("An assignment needs a problem. Add another before you remove this one.")
    used = [path for each in load_any(within.top).sources for path in _scripts(within, each)]
    own = list(problem_files(within, source))[problem].files.values()
    change = Change()
    if settings.is_listing:
        settings.text.remove(settings.entries()[problem])
        change = settings.change()
    change.remove = [path for path in own if used.count(path) == 1]
    return change


def remove_assignment(desk: Desk, place: int) -> Change:
    """Remove it from the course, and delete those of its files that no other assignment uses."""
    within = Folder(desk)
    others = list(load_any(within.top).sources)
    folder = others.pop(place).folder.resolve()
    if not others:
        raise UserError("A course needs an assignment. Add another before you remove this one.")
    used = {
        path.resolve()
        for each in others
        for path in (*each.scripts, *each.included.values(), *each.released_pictures.values())
    }
    inner = [each.folder.resolve() for each in others if folder in each.folder.resolve().parents]
    course = Settings(within, "", COURSE_FILE)
    course.text.remove(course.entries()[place])
    change = course.change()
    for name in within.sizes():
        path = (within.top / name).resolve()
        if folder in path.parents and path not in used and not any(map(path.is_relative_to, inner)):
            change.remove.append(name)
    return replace(change, open=course.path)


def remove_file(desk: Desk, path: str) -> Change:
    """Delete a file, and any setting that names it as a solution or a grading script."""
    within, change = Folder(desk), Change(remove=[path])
    for source in _sources(within):
        settings = Settings(within, within.name(source.folder))
        for place, problem in enumerate(problem_files(within, source)):
            for role in (Role.GRADING, Role.SOLUTION):
                if problem.files.get(role) == path and settings.is_listing:
                    settings.entries()[place].set(role, None)
                    change.write |= settings.change().write
    return change


def _sources(within: Folder) -> tuple[Source, ...]:
    try:
        return load_any(within.top).sources
    except UserError:  # this very change may be what mends it
        return ()


def _scripts(within: Folder, source: Source) -> list[str]:
    return [path for each in problem_files(within, source) for path in each.files.values()]


def name_file(desk: Desk, name: str, old: str = "") -> Change:
    """Make a new file, or give an `old` one a new name."""
    within = Folder(desk)
    try:
        path = inner_name(("name",), name)
    except Mistake:
        raise UserError(f"“{name}” will not do. Give a name such as _common.py.") from None
    changes_case = path != old and path.casefold() == old.casefold()
    refuse_obstacles(path, (each for each in within.sizes() if not (changes_case and each == old)))
    if not old:
        return Change({path: ""}, open=path)
    change = Change(rename={old: path}, open=path)
    for source in _sources(within):
        _follow_rename(within, source, old, within.top / path, change)
    return change


def _follow_rename(within: Folder, source: Source, old: str, new: Path, change: Change) -> None:
    """Name every role outright, and keep the id under which students' work is stored."""
    settings = Settings(within, within.name(source.folder))
    for place, problem in enumerate(problem_files(within, source)):
        if old not in problem.files.values():
            continue
        entry = settings.entries()[place]
        for role, path in problem.files.items():
            file = new if path == old else within.top / path
            entry.set("script" if role is Role.STUDENT else role, settings.spelling(file))
        entry.set("id", problem.id)
        if source.assignment.problems[place].marked_later:
            entry.set("marked_later", True)
        change.write |= settings.change().write


OPERATIONS = {
    "add_problem": add_problem,
    "adopt_script": adopt_script,
    "add_solution": add_solution,
    "add_assignment": add_assignment,
    "move": move,
    "remove_problem": remove_problem,
    "remove_assignment": remove_assignment,
    "remove_file": remove_file,
    "name_file": name_file,
}
