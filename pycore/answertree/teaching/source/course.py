"""Reads a course: a folder whose `course.toml` lists assignments and gives them defaults."""

import os
from dataclasses import replace
from pathlib import Path

from answertree.teaching.errors import UserError
from answertree.teaching.source.course_settings import SCHEDULE_KEYS, Inheritance, checked_course
from answertree.teaching.source.folder import load_folder, stable_name
from answertree.teaching.source.including import listed_files
from answertree.teaching.source.mistakes import Key, Mistake, did_you_mean
from answertree.teaching.source.model import Course, Member, Source
from answertree.teaching.source.pictures import with_pictures
from answertree.teaching.source.roles import entries
from answertree.teaching.source.settings import Table
from answertree.teaching.source.settings_file import (
    COURSE_FILE,
    SETTINGS_FILE,
    SettingsFile,
    find_settings,
    is_named,
)


def is_course(path: Path) -> bool:
    """Whether a SOURCE is a course: its folder, or its `course.toml`."""
    files = entries(path) if path.is_dir() else [path]
    return any(is_named(file, COURSE_FILE) and file.is_file() for file in files)


def load_course(path: Path, *, building: bool = False) -> Course:
    """Read a course and all its assignments, or raise `UserError`."""
    folder = path if path.is_dir() else path.parent
    file = find_settings(folder, COURSE_FILE)
    if file is None:
        raise UserError(f"{folder} has no {COURSE_FILE}.")
    with file.reading() as table:
        settings = checked_course(table)
        members = tuple(
            _member(folder, settings, index, building)
            for index in range(len(settings["assignment"]))
        )
        _refuse_twins(members)
    return Course(
        id=settings.get("id", stable_name(folder.resolve().name)),
        folder=folder,
        members=members,
        title=settings.get("title", ""),
        description=settings.get("description", ""),
        language=settings.get("language", ""),
        notes=(*_left_out(folder, members), *_members_notes(members)),
    )


def load_in_its_course(folder: Path, *, building: bool) -> Source:
    """Read one assignment, with the defaults of a course above it that lists it.

    Graded alone, a week must have the salt that it had on the course's site.
    """
    for above in folder.resolve().parents:
        file = _course_naming(above, folder.resolve())
        if file is None:
            continue
        with file.reading() as table:
            settings = checked_course(table)
        for listing in settings["assignment"]:
            if _listed_path(above, listing["folder"]).resolve() == folder.resolve():
                inheritance = _inheritance(settings, listing, above, folder)
                return load_folder(folder, inheritance, building=building)
    return load_folder(folder, Inheritance(), building=building)


def _course_naming(above: Path, folder: Path) -> SettingsFile | None:
    """Another tool's `course.toml`, or a broken one about other folders, is no concern."""
    if not os.access(above, os.R_OK) or not is_course(above):
        return None
    file = find_settings(above, COURSE_FILE)
    named = file and stable_name(folder.name).casefold() in stable_name(file.text).casefold()
    return file if named else None


def _member(folder: Path, settings: Table, index: int, building: bool) -> Member:
    listing = settings["assignment"][index]
    path = _existing(folder, listing["folder"], ("assignment", index, "folder"))
    source = load_folder(path, _inheritance(settings, listing, folder, path), building=building)
    source = replace(with_pictures(source), released=listing.get("release") == "solutions")
    return Member(source, listing.get("weight", 1.0))


def _listed_path(folder: Path, name: str) -> Path:
    """Follow a path from the course's folder, however this system spells its accents."""
    for part in Path(name.replace("\\", "/")).parts:
        beside = entries(folder) if not part.isascii() and folder.is_dir() else []
        alike = (entry for entry in beside if stable_name(entry.name) == stable_name(part))
        folder = next(alike, folder / part)
    return folder


def _existing(folder: Path, name: str, key: Key) -> Path:
    path = _listed_path(folder, name)
    if not path.exists():
        beside = entries(path.parent) if path.parent.is_dir() else []
        suggestion = did_you_mean(path.name, (entry.name for entry in beside if entry.is_dir()))
        raise Mistake(key, f"`folder` names {name}, which does not exist.{suggestion}")
    if not path.is_dir():
        raise Mistake(key, f"`folder` names {name}, which is a file. Name the folder of scripts.")
    if is_course(path):
        raise Mistake(key, f"`folder` names {name}, which is a course, not an assignment.")
    return path


def _inheritance(settings: Table, listing: Table, course: Path, assignment: Path) -> Inheritance:
    defaults = {key: settings[key] for key in settings.keys() - {"id", "title", "assignment"}}
    if "packages" in defaults:  # a wheel's path is read from the assignment's folder
        defaults["packages"] = tuple(
            Path(os.path.relpath((course / name).resolve(), assignment.resolve())).as_posix()
            if name.endswith(".whl")
            else name
            for name in defaults["packages"]
        )
    defaults["included_by_course"] = listed_files(course, defaults.pop("include", ()))
    return Inheritance(defaults, {key: listing[key] for key in SCHEDULE_KEYS if key in listing})


def _refuse_twins(members: tuple[Member, ...]) -> None:
    seen: dict[str, Source] = {}
    for index, member in enumerate(members):
        source = member.source
        first = seen.setdefault(source.assignment.id.casefold(), source)
        if first is source:
            continue
        if first.folder.samefile(source.folder):
            raise Mistake(("assignment", index, "folder"), f"{source.folder} is listed twice.")
        raise Mistake(
            ("assignment", index, "folder"),
            f"{first.folder} and {source.folder} both have the id {source.assignment.id}, so "
            f"their files could not be told apart. Give the newer its own `id` in {SETTINGS_FILE}.",
        )


def _left_out(folder: Path, members: tuple[Member, ...]) -> list[str]:
    listed = {member.source.folder.resolve() for member in members}
    return [
        f"{path.name} is left out: {COURSE_FILE} does not list it."
        for path in entries(folder)
        if (path / SETTINGS_FILE).is_file() and path.resolve() not in listed
    ]


def _members_notes(members: tuple[Member, ...]) -> list[str]:
    sources = [member.source for member in members]
    return [f"{source.assignment.id}: {note}" for source in sources for note in source.notes]
