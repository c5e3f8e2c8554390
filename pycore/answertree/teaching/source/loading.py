"""Picks the reader for a SOURCE."""

from dataclasses import replace
from pathlib import Path

from answertree.files import Assignment, Problem
from answertree.problem import Script
from answertree.teaching.errors import UserError
from answertree.teaching.source.course import is_course, load_course, load_in_its_course
from answertree.teaching.source.folder import stable_name
from answertree.teaching.source.including import read_files, with_files
from answertree.teaching.source.mistakes import did_you_mean
from answertree.teaching.source.model import Course, Source
from answertree.teaching.source.pictures import with_pictures
from answertree.teaching.source.problem_set import load_problem_set
from answertree.teaching.source.roles import entries
from answertree.teaching.source.settings_file import SETTINGS_FILE, is_named
from answertree.teaching.source.text import read_script


def load(path: Path, *, building: bool = False) -> Source:
    """Read one assignment, or raise `UserError`.

    With `building`, a script that may give answers away is refused rather than left out.
    """
    return with_pictures(_load(path, building))


def load_any(path: Path, *, building: bool = False) -> Source | Course:
    """Read a SOURCE that may be a course."""
    return (load_course if is_course(path) else load)(path, building=building)


def _load(path: Path, building: bool) -> Source:
    if is_course(path):
        first = load_course(path).sources[0].folder
        raise UserError(f"{path} is a course. Name one of its assignments, such as {first}.")
    if path.is_dir():
        return load_in_its_course(path, building=building)
    if not path.exists():
        beside = entries(path.parent) if path.parent.is_dir() else []
        suggestion = did_you_mean(path.name, (entry.name for entry in beside))
        raise UserError(f"{path} does not exist.{suggestion}")
    if is_named(path, SETTINGS_FILE):
        return load_in_its_course(path.parent, building=building)
    match Path(path.name.lower().removesuffix(".txt")).suffix:
        case ".py":
            return load_script(path)
        case ".json":
            return load_problem_set(path)
    raise UserError(f"{path} is not a script (.py), a folder of scripts or a problem set (.json).")


def load_script(path: Path) -> Source:
    name = stable_name(path.stem)
    problem = Problem(name, Script(read_script(path), stable_name(path.name)))
    alone = Source(Assignment(name, (problem,)), path.parent, {name: path}, anonymous=True)
    return _with_included(alone, path)


def _with_included(alone: Source, script: Path) -> Source:
    """A script tried alone gets its assignment's files and packages, unless that is broken."""
    if not any(is_named(file, SETTINGS_FILE) for file in entries(script.parent)):
        return alone
    try:
        whole = load_in_its_course(script.parent, building=False)
    except UserError as error:
        note = f"{script.name} is read alone, with no included files. {error.message}"
        return replace(alone, notes=(note,))
    # The others are there to say what is private.
    problems = (*alone.assignment.problems, *whole.assignment.problems)
    carrying = with_files(problems, read_files(whole.included))[:1]
    assignment = replace(alone.assignment, problems=carrying, packages=whole.assignment.packages)
    return replace(alone, assignment=assignment, included=whole.included)
