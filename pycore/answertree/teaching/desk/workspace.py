"""The teacher's folder on the desk: starting one, opening one, and packing it to take away.

What is opened is laid out apart from the present work, for the page to store beside it.
"""

import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import Any

from answertree.teaching.desk import Desk, examples, opening
from answertree.teaching.desk.opening import FOR_GRADING, OPENABLE, Files, Found
from answertree.teaching.errors import UserError
from answertree.teaching.source import Course, load_any
from answertree.teaching.source.creating import create
from answertree.teaching.source.pictures import with_pictures
from answertree.teaching.source.problem_set import file_stem, load_problem_set
from answertree.teaching.source.text import read_script
from answertree.teaching.source.unpacking import folder_contents
from answertree.teaching.zips import zipped

_GIVEN, _OPENED, _AS_FOUND = "opening/given", "opening/opened", "opening/as-found"
_TEXT = (".py", ".toml", ".txt", ".csv", ".tsv")
# Rosters, grades, submissions and feedback come as these, and often lie beside the scripts.
_MAY_NAME_STUDENTS = (".csv", ".tsv", ".xlsx", ".xls", ".json", ".json.txt", ".zip", ".html")
_LOOSE_FILES = "assignment"


@dataclass(frozen=True, slots=True)
class Opened:
    name: str
    folder: str  # from the desk's root
    files: list[str]
    recoded: dict[str, str]  # files that were turned into UTF-8, and where their old bytes are
    notes: list[str]
    within: list[str] | None  # the way to it from the folder that was given, to save back into


def folder(root: Path) -> Path:
    """The folder keeps its own name, since that is the id of an assignment that sets none."""
    for path in (root / "work").glob("*"):
        return path
    raise UserError("The folder has no files.")


def outline(desk: Desk) -> dict[str, Any]:
    top = folder(desk.root)
    loaded = load_any(top)
    assignments = [
        {
            "id": source.assignment.id,
            "title": source.assignment.title or source.assignment.id,
            "folder": "/".join(source.folder.relative_to(top).parts),
            "problems": len(source.assignment.problems),
        }
        for source in loaded.sources
    ]
    if isinstance(loaded, Course):
        return {"course": True, "title": loaded.title or loaded.id, "assignments": assignments}
    return {"course": False, "title": assignments[0]["title"], "assignments": assignments}


def start(desk: Desk, example: str, title: str = "") -> Opened:
    """Make a copy of an example, or a new assignment or course."""
    _clear(desk)
    if example in ("starter", "new-assignment", "new-course"):
        title = title or "My first assignment"
        name = file_stem("-".join(title.lower().split()))
        files = examples.fresh(desk.root / _OPENED / name, title, is_course=example == "new-course")
    else:
        name, files = example, examples.copy_of(example, desk.kit)
    create(desk.root / _OPENED / name, files)
    return Opened(name, f"{_OPENED}/{name}", sorted(files), {}, [], None)


def choose(desk: Desk, sizes: Sequence[tuple[str, int]]) -> dict[str, Any]:
    """Say which of the files that were picked the page should hand over, and under what paths."""
    _clear(desk)
    numbers = {opening.tidy(name): number for number, (name, _) in enumerate(sizes)}
    named = {name: sizes[number][1] for name, number in numbers.items()}
    if not named:
        raise UserError("That folder is empty.")
    if len(named) == 1 and "/" not in (name := next(iter(named))):
        _judge_lone_file(name, named[name])
        wanted, notes = [name], list[str]()
    else:
        wanted, notes = opening.worth_reading(_label(list(named)), named)
    return {"paths": [[numbers[name], f"{_GIVEN}/{name}"] for name in wanted], "notes": notes}


def _judge_lone_file(name: str, size: int) -> None:
    kind = _kind(name)
    if kind == ".toml":
        raise UserError(
            f"{name} holds only settings. Open the folder that it is in, or a zip of it."
        )
    if kind not in (".zip", ".py", ".json"):
        raise UserError(f"{name} cannot be opened here. The desk opens {OPENABLE}.")
    most = opening.MAX_TOTAL_BYTES if kind == ".zip" else opening.MAX_FILE_BYTES
    if size > most:
        raise UserError(
            f"{name} is {opening.megabytes(size)}, and the desk opens no {kind} file over "
            f"{opening.megabytes(most)}."
        )
    if not size:
        raise UserError(f"{name} is empty.")


def _kind(name: str) -> str:
    return PurePosixPath(name.lower().removesuffix(".txt")).suffix


def _label(names: list[str]) -> str:
    tops = {name.partition("/")[0] for name in names}
    return tops.pop() if len(tops) == 1 else "What you chose"


def open_given(desk: Desk, notes: Sequence[str] = ()) -> Opened:
    given = desk.root / _GIVEN
    files = _contents(given)
    label, stem, notes = _label(list(files)), _LOOSE_FILES, list(notes)
    if is_lone_file := label in files:
        # A browser numbers a second download, and the name may be the assignment's id.
        stem = re.sub(r" ?\(\d+\)$", "", PurePosixPath(label.removesuffix(".txt")).stem)
        if _kind(label) == ".zip":
            files, more = opening.unzipped(given / label)
            notes += more
        elif _kind(label) == ".py":
            files = {label.removesuffix(".txt"): files[label]}
    try:
        found = opening.find(label, files) or _problem_set(desk, label, files)
        name = found.top.name or stem.strip(". ") or _LOOSE_FILES
        within = None if is_lone_file or found.rearranged else list(found.top.parts[1:])
        return _lay_out(desk, name, found, [*notes, *found.notes], within)
    except UserError as error:
        message = re.sub(rf"{re.escape(str(desk.root))}/opening/[\w-]+/", "", error.message)
        raise UserError(message) from error
    finally:
        shutil.rmtree(given, ignore_errors=True)


def _problem_set(desk: Desk, label: str, files: Files) -> Found:
    """With no script in sight, the one thing left to open is a problem set."""
    sets = [name for name in files if _kind(name) == ".json"]
    if any(opening.is_students_work(name, files[name]) for name in sets):
        what = "is a student's saved work" if label in files else "holds students' saved work"
        raise UserError(f"{label} {what}. {FOR_GRADING}")
    if len(sets) != 1:
        holding = f" It holds {opening.listed(sorted(files))}." if files else " It is empty."
        raise UserError(
            f"{label} has no problem scripts (.py).{holding} The desk opens {OPENABLE}."
        )
    create(place := desk.root / "opening/set", files)
    source = with_pictures(load_problem_set(place / sets[0]))
    name = PurePosixPath(file_stem(source.assignment.id))
    return Found(name, folder_contents(source), rearranged=True)


def _lay_out(
    desk: Desk, name: str, found: Found, notes: list[str], within: list[str] | None
) -> Opened:
    top = desk.root / _OPENED / name
    create(top, found.files)
    unwanted = _not_for_keeping(top, found.files)
    if unwanted:
        notes.append(f"Left out, since no problem uses them: {opening.listed(unwanted)}.")
    files = sorted(found.files.keys() - set(unwanted))
    recoded = {path: found.files[path] for path in files if _recode(top / path)}
    create(desk.root / _AS_FOUND, recoded)
    old = {path: f"{_AS_FOUND}/{path}" for path in recoded}
    return Opened(name, f"{_OPENED}/{name}", files, old, notes, within)


def _not_for_keeping(top: Path, files: Files) -> list[str]:
    """Nothing about students may be stored unasked, and no file that a script needs may go."""
    doubtful = sorted(name for name in files if name.lower().endswith(_MAY_NAME_STUDENTS))
    try:
        used = {path.resolve() for one in load_any(top).sources for path in one.included.values()}
    except UserError:  # to be mended on the desk, so what it uses is not known yet
        return [name for name in doubtful if opening.is_students_work(name, files[name])]
    return [name for name in doubtful if (top / name).resolve() not in used]


def _recode(path: Path) -> bool:
    """The editor reads only UTF-8."""
    if not path.name.lower().endswith(_TEXT):
        return False
    with suppress(UnicodeError):
        if "\0" not in path.read_bytes().decode():
            return False
    with suppress(UserError):  # loading it will say what is wrong
        path.write_bytes(read_script(path).encode(errors="replace"))
        return True
    return False


def pack(desk: Desk) -> dict[str, str]:
    top = folder(desk.root)
    files = {f"{top.name}/{path}": content for path, content in _contents(top).items()}
    (desk.outbox / "work.zip").write_bytes(zipped(files, datetime.now()))
    return {"path": "out/work.zip", "name": f"{top.name}.zip"}


def _contents(top: Path) -> Files:
    paths = sorted(path for path in top.rglob("*") if path.is_file())
    return {path.relative_to(top).as_posix(): path.read_bytes() for path in paths}


def _clear(desk: Desk) -> None:
    shutil.rmtree(desk.root / "opening", ignore_errors=True)


OPERATIONS = {
    "outline": outline,
    "start": start,
    "choose": choose,
    "open": open_given,
    "pack": pack,
}
