"""What the preview shows of the file that is being edited: one problem, as a site carries it."""

import ast
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from zlib import crc32

from answertree.files import Assignment, Problem, to_manifest
from answertree.teaching.checking.findings import Role
from answertree.teaching.desk.contents import ProblemFiles, problem_files
from answertree.teaching.desk.context import Desk
from answertree.teaching.desk.editing import Fault, Folder
from answertree.teaching.errors import UserError
from answertree.teaching.site import assets
from answertree.teaching.site.wheels import collect_wheels
from answertree.teaching.source import Source, load, read_script

_SOLUTION_ALONE = "/solution"


@dataclass(frozen=True, slots=True)
class Showing:
    faults: list[Fault]
    assignment: dict[str, Any] | None = None  # a manifest, in which an ID is its own seed
    seeds: tuple[int, ...] = ()  # the pool
    paths: dict[str, str] = field(default_factory=dict)  # of each file that a traceback may name
    pictures: dict[str, tuple[str, str]] = field(default_factory=dict)  # path and media type
    packages: str = ""  # changes when the page's Python must have other wheels
    notes: tuple[str, ...] = ()  # about the open file


def show(desk: Desk, folder: str, problem: int, opened: str) -> Showing:
    """Show the problem at that place in its assignment, through the script that is `opened`."""
    within = Folder(desk)
    faults = list(_syntax_fault(within, opened))
    try:
        source = load(within.top / folder)
    except UserError as error:
        return Showing([*faults, within.fault(error)])
    position = min(problem, len(source.assignment.problems) - 1)
    files = list(problem_files(within, source))[position]
    role = next((role for role, path in files.files.items() if path == opened), Role.STUDENT)
    manifest = to_manifest(_alone(source, position, role), solutions=role is Role.SOLUTION)
    for number, entry in enumerate(manifest["problems"], position + 1):
        entry["number"] = number
    pictures = source.pictures if role is Role.STUDENT else source.released_pictures
    return Showing(
        faults,
        manifest,
        source.assignment.pool,
        _paths(within, source, files),
        {name: (within.name(path), assets.media_type(name)) for name, path in pictures.items()},
        _packages(within, source),
        tuple(within.plain(note) for note in source.notes if note.startswith(Path(opened).name)),
    )


def wheels(desk: Desk, folder: str) -> dict[str, object]:
    """Lay the assignment's packages in the outbox, each under the name of its part."""
    source = load(Folder(desk).top / folder)
    parts: dict[str, object] = {}
    for wheel in collect_wheels(source.assignment.packages, source.folder, desk.kit):
        name = f"wheel-{wheel.name}"
        (desk.outbox / name).write_bytes(wheel.content)
        parts[name] = assets.fixed(name, wheel.content).as_json()
    return parts


def _alone(source: Source, position: int, role: Role) -> Assignment:
    problem = source.assignment.problems[position]
    problems = [problem]
    if role is Role.GRADING and problem.grading:
        problems = [replace(problem, script=problem.grading, marked_later=False, manual=False)]
    elif role is Role.SOLUTION and problem.solution:
        # The page keeps a solution's errors from students, so it also runs unseen, as a problem.
        problems.append(Problem(problem.id + _SOLUTION_ALONE, problem.solution))
    whole = source.assignment
    return Assignment(
        f"{whole.id}/{problem.id}",  # so that each problem keeps its own trial answers
        tuple(problems),
        title=whole.title or whole.id,
        description=whole.description,
        due=whole.due,
        language=whole.language,
        time_limit=whole.time_limit,
        coach=False,
        practice=False,
    )


def _paths(within: Folder, source: Source, files: ProblemFiles) -> dict[str, str]:
    scripts = {Path(path).name: path for path in files.files.values()}
    return scripts | {name: within.name(path) for name, path in source.included.items()}


def _packages(within: Folder, source: Source) -> str:
    if not source.assignment.packages:
        return ""
    at_hand = [(path.name, crc32(path.read_bytes())) for path in sorted(within.top.rglob("*.whl"))]
    return repr((source.assignment.packages, at_hand))


def _syntax_fault(within: Folder, path: str) -> Iterator[Fault]:
    if not path.lower().endswith(".py"):
        return
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(read_script(within.top / path))
    except SyntaxError as error:
        yield Fault(f"{type(error).__name__}: {error.msg}", path, error.lineno or 1)
    except (UserError, MemoryError, RecursionError):
        return  # whatever loads or runs it will say so


OPERATIONS = {"show": show, "wheels": wheels}
