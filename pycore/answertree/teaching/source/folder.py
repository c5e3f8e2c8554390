"""Reads a folder of scripts, with its `assignment.toml` if it has one."""

import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from answertree.files import Problem
from answertree.problem import Script
from answertree.teaching.errors import UserError
from answertree.teaching.source import roles
from answertree.teaching.source.course_settings import Inheritance
from answertree.teaching.source.including import listed_files, read_files, unused_notes, with_files
from answertree.teaching.source.mistakes import Key, Mistake, did_you_mean
from answertree.teaching.source.model import Source
from answertree.teaching.source.roles import Role
from answertree.teaching.source.settings import (
    Table,
    assemble,
    checked_settings,
    doubts_about_due,
    doubts_about_pool,
)
from answertree.teaching.source.settings_file import SETTINGS_FILE, find_settings
from answertree.teaching.source.text import read_script


def load_folder(folder: Path, inheritance: Inheritance, *, building: bool) -> Source:
    file = find_settings(folder, SETTINGS_FILE)
    if file is None:
        return _source(folder, inheritance.under({}), building)
    with file.reading() as table:
        source = _source(folder, inheritance.under(checked_settings(table)), building)
    if not file.text.strip():  # as a failed save leaves it; the salt and the points may be gone
        return replace(source, notes=(f"{file.path.name} is empty.", *source.notes))
    return source


def _source(folder: Path, settings: Table, building: bool) -> Source:
    tables, notes = settings.get("problem"), list[str]()
    own = listed_files(folder, settings.get("include", ()))
    included = settings.pop("included_by_course", {}) | own
    if not tables:
        tables, notes = _discovered(folder, building, set(included.values()))
    files = [_files(folder, table, ("problem", index)) for index, table in enumerate(tables)]
    problems = tuple(_problem(*pair) for pair in zip(tables, files, strict=True))
    _refuse_clashes(problems, files)
    used = {path.resolve() for paths in files for path in paths.values()}
    for name, path in included.items():
        if path.resolve() in used:
            raise Mistake(("include",), f"`include` names {name}, which is a problem's script.")
    problems = with_files(problems, read_files(included))
    notes += unused_notes(problems, own)
    if settings.get("problem"):
        used |= {path.resolve() for path in included.values()}
        unlisted = [path for path in roles.scripts_in(folder) if path.resolve() not in used]
        notes += [
            f"{path.name} is left out: {SETTINGS_FILE} does not list it." for path in unlisted
        ]
    notes += unjudged_notes(problems)
    notes += (*doubts_about_due(settings), *doubts_about_pool(settings))
    return Source(
        assemble(settings, stable_name(folder.resolve().name), problems),
        folder,
        {problem.id: paths["script"] for problem, paths in zip(problems, files, strict=True)},
        scripts=tuple(path for paths in files for path in paths.values()),
        included=included,
        variants=settings.get("variants", {}),
        notes=tuple(notes),
    )


def unjudged_notes(problems: Iterable[Problem]) -> list[str]:
    return [
        f"{problem.script.name} has no grading script, so any answer that it does not itself "
        "mark wrong earns full marks."
        for problem in problems
        if problem.marked_later and problem.grading is None and not problem.manual
    ]


def stable_name(name: str) -> str:
    """Spell a file's name alike on every system.

    macOS splits accents from their letters, and an ASCII locale leaves them as raw bytes.
    """
    text = name.encode(errors="surrogateescape").decode(errors="replace")
    return unicodedata.normalize("NFC", text)


def _discovered(folder: Path, building: bool, included: set[Path]) -> tuple[list[Table], list[str]]:
    scripts, doubts = roles.discover(folder)
    scripts = [path for path in scripts if path not in included]
    doubts = [doubt for doubt in doubts if doubt.path not in included]
    if building and doubts:
        reasons = "\n".join(f"{doubt.path} {doubt.reason}." for doubt in doubts)
        raise UserError(
            f"{reasons}\nNothing was published. List the problems in {SETTINGS_FILE}, giving each "
            "file a role as a [[problem]]'s `script`, `grading` or `solution`, or move it away."
        )
    if not scripts:
        raise UserError(f"{folder} has no problem scripts (.py).{_nearby_source(folder)}")
    notes = [
        f"{doubt.path.name} is left out: it {doubt.reason}."
        for doubt in doubts
        if doubt.path not in scripts
    ]
    return [{"script": path.name} for path in scripts], notes


def _nearby_source(folder: Path) -> str:
    for path in roles.entries(folder):
        if path.suffix == ".json" or any(path.glob("*.py")):
            return f" Did you mean {path}?"
    return " `answertree init` starts an assignment."


def _files(folder: Path, table: Table, place: Key) -> dict[str, Path]:
    """Return a problem's files by key: those that the table names, and their namesakes."""
    if "script" not in table:
        raise Mistake(place, 'this [[problem]] needs a `script`, such as script = "first.py".')
    named: dict[str, Path] = {
        key: _existing(folder, table[key], (*place, key))
        for key in ("script", "grading", "solution")
        if key in table
    }
    name, _ = roles.split_name(named["script"])
    family = roles.families(named["script"].parent).get(name.casefold(), {})
    for role in (Role.GRADING, Role.SOLUTION):
        if role in family and not family[role].samefile(named["script"]):
            named.setdefault(role.value, family[role])
    return named


def _existing(folder: Path, name: str, key: Key) -> Path:
    path = folder / name.replace("\\", "/")
    if "\0" in name or not path.is_file():
        beside = roles.scripts_in(path.parent) if path.parent.is_dir() else []
        suggestion = did_you_mean(path.name, (script.name for script in beside))
        raise Mistake(key, f"`{key[-1]}` names {name}, which does not exist.{suggestion}")
    if path.suffix.lower() != ".py":
        raise Mistake(key, f"`{key[-1]}` names {name}, which is not a Python script (.py).")
    return path


def _problem(table: Table, files: dict[str, Path]) -> Problem:
    scripts = {
        key: Script(read_script(path), stable_name(path.name), table.get("guard", True))
        for key, path in files.items()
    }
    name, role = roles.split_name(files["script"])
    return Problem(
        id=table.get("id", stable_name(name)),
        title=table.get("title", ""),
        points=table.get("points", 1.0),
        marked_later=table.get("marked_later", role is Role.EXERCISE or "grading" in scripts),
        manual=table.get("manual", False),
        waived=table.get("waive", ()),
        script=scripts["script"],
        grading=scripts.get("grading"),
        solution=scripts.get("solution"),
    )


def _refuse_clashes(problems: tuple[Problem, ...], files: list[dict[str, Path]]) -> None:
    private = {
        path.resolve(): key for paths in files for key, path in paths.items() if key != "script"
    }
    seen: set[str] = set()
    for index, (problem, paths) in enumerate(zip(problems, files, strict=True)):
        if role := private.get(paths["script"].resolve()):
            complaint = f"`script` would publish {problem.script.name}, which is a {role} script."
            raise Mistake(("problem", index, "script"), complaint)
        if problem.id in seen:
            complaint = f"two problems have the `id` {problem.id}. Give this one its own."
            raise Mistake(("problem", index), complaint)
        seen.add(problem.id)
