"""The teacher's folder as the Write tab lists it: assignments, their problems, and their files."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from answertree.teaching.checking.findings import Role, script_of
from answertree.teaching.desk.context import Desk
from answertree.teaching.desk.editing import Fault, Folder
from answertree.teaching.errors import UserError
from answertree.teaching.source import Course, Source, load_any
from answertree.teaching.source.folder import stable_name
from answertree.teaching.source.settings_file import COURSE_FILE, SETTINGS_FILE, find_settings
from answertree.teaching.source.text import read_script, read_text


@dataclass(frozen=True, slots=True)
class ProblemFiles:
    id: str
    title: str
    files: dict[Role, str]


@dataclass(frozen=True, slots=True)
class AssignmentFiles:
    folder: str
    title: str
    settings: str
    problems: list[ProblemFiles]


@dataclass(frozen=True, slots=True)
class Contents:
    assignments: list[AssignmentFiles]  # none while there is a `fault`
    course: str = ""  # its file of settings
    notes: tuple[str, ...] = ()
    included: tuple[str, ...] = ()
    fault: Fault | None = None


def listing(desk: Desk) -> Contents:
    within = Folder(desk)
    try:
        loaded = load_any(within.top)
    except UserError as error:
        return Contents([], fault=within.fault(error))
    assignments = [
        AssignmentFiles(
            within.name(source.folder),
            source.assignment.title or source.assignment.id,
            _settings(within, source.folder, SETTINGS_FILE),
            list(problem_files(within, source)),
        )
        for source in loaded.sources
    ]
    course = _settings(within, loaded.folder, COURSE_FILE) if isinstance(loaded, Course) else ""
    included = {within.name(path) for each in loaded.sources for path in each.included.values()}
    notes = tuple(map(within.plain, loaded.notes))
    return Contents(assignments, course, notes, tuple(sorted(included)))


def problem_files(within: Folder, source: Source) -> Iterator[ProblemFiles]:
    remaining = iter(source.scripts)
    for problem in source.assignment.problems:
        scripts = {role: script for role in Role if (script := script_of(problem, role))}
        first, *private = (next(remaining) for _ in scripts)
        paths = {stable_name(path.name): path for path in private}
        files = {
            role: within.name(first if role is Role.STUDENT else paths[script.name])
            for role, script in scripts.items()
        }
        yield ProblemFiles(problem.id, problem.title, files)


def _settings(within: Folder, folder: Path, name: str) -> str:
    file = find_settings(folder, name)
    return within.name(file.path if file else folder / name)


def text(desk: Desk, path: str) -> str:
    """Read a file that is not in UTF-8."""
    return (read_script if path.lower().endswith(".py") else read_text)(Folder(desk).top / path)


OPERATIONS = {"list": listing, "text": text}
