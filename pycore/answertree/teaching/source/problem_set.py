"""A problem set: an assignment as one JSON file, in the shape of a saved file with no answers.

Older tools read only each object's `code`. Ours add the ids, and the keys of `assignment.toml`
under `settings` and, in one object, `assignmentSettings`. In a set for a grader, `code` is
the grading script, and the others are `studentCode` and `solutionCode`. `files` holds the text
of each included file, by name.
"""

import json
import re
from pathlib import Path
from typing import Any

from answertree.files import BadFile, Problem, parse_json, read_problems
from answertree.messages.catalogue import english
from answertree.problem import Script
from answertree.teaching.errors import UserError
from answertree.teaching.source.folder import stable_name, unjudged_notes
from answertree.teaching.source.including import files_of, with_files
from answertree.teaching.source.mistakes import Mistake
from answertree.teaching.source.model import Source
from answertree.teaching.source.roles import Role, split_name
from answertree.teaching.source.settings import (
    Table,
    assemble,
    assignment_table,
    checked_settings,
    inner_name,
    problem_table,
)
from answertree.teaching.source.text import read_bytes, unix_lines
from answertree.teaching.writing import DEVICE_NAMES


def load_problem_set(path: Path) -> Source:
    try:
        parsed = parse_json(read_bytes(path))
        saved = read_problems(parsed, trees=False)
    except BadFile as error:
        if error.message.key == "files.not_ours":
            shape = "a JSON array of objects, each with a script as its `code`"
            raise UserError(f"{path} is not a problem set: {shape}.") from error
        raise UserError(f"{path}: {english(error.message)}") from error
    objects: list[dict[str, Any]] = parsed if isinstance(parsed, list) else [parsed]
    try:
        settings = _settings(objects)
        problems = tuple(
            _problem(number, *pair)
            for number, pair in enumerate(zip(objects, settings["problem"], strict=True), start=1)
        )
        _refuse_twins(problems)
        problems = with_files(problems, _files(objects))
    except Mistake as mistake:
        place = f", problem {int(mistake.key[1]) + 1}" if mistake.key[0] == "problem" else ""
        raise UserError(f"{path}{place}: {mistake}") from mistake
    return Source(
        assemble(settings, saved.assignment or stable_name(path.stem), problems),
        path.parent,
        {problem.id: path for problem in problems},
        variants=settings.get("variants", {}),
        anonymous=saved.assignment is None,
        notes=tuple(unjudged_notes(problems)),
    )


def write_problem_set(source: Source, *, for_grader: bool) -> str:
    """Only a set for a grader holds grading scripts, solutions and students' IDs."""
    objects = [_object(source, problem, for_grader) for problem in source.assignment.problems]
    variants = source.variants if for_grader else {}
    objects[0]["assignmentSettings"] = assignment_table(source.assignment, variants)
    # ASCII, since older graders open the file in the system's own encoding.
    return json.dumps(objects, indent=1) + "\n"


def _object(source: Source, problem: Problem, for_grader: bool) -> dict[str, Any]:
    entry: dict[str, Any] = {"code": problem.script.code, "seed": "0", "inputs": []}
    if not source.anonymous:
        entry |= {"assignmentId": source.assignment.id, "problemId": problem.id}
    if for_grader and problem.grading:
        entry |= {"code": problem.grading.code, "studentCode": problem.script.code}
    if for_grader and problem.solution:
        entry["solutionCode"] = problem.solution.code
    private = (problem.grading, problem.solution) if for_grader else ()
    if files := files_of([problem.script, *private]):
        entry["files"] = files
    return entry | {"settings": problem_table(problem)}


def _settings(objects: list[dict[str, Any]]) -> Table:
    tables = []
    for index, entry in enumerate(objects):
        table = entry.get("settings", {}) if isinstance(entry, dict) else None
        if not isinstance(table, dict):
            raise Mistake(("problem", index), "the problem and its `settings` must be objects.")
        tables.append({"id": entry.get("problemId") or index + 1, **table})
    shared: Any = next((o["assignmentSettings"] for o in objects if "assignmentSettings" in o), {})
    if not isinstance(shared, dict):
        raise Mistake(("assignmentSettings",), "`assignmentSettings` must be an object.")
    return checked_settings({**shared, "problem": tables})


def _files(objects: list[dict[str, Any]]) -> dict[str, str]:
    found: dict[str, str] = {}
    for index, entry in enumerate(objects):
        key, files = ("problem", index, "files"), entry.get("files", {})
        if not isinstance(files, dict) or not all(isinstance(t, str) for t in files.values()):
            raise Mistake(key, "`files` must be an object that gives each file's text.")
        for name, text in files.items():
            if found.setdefault(inner_name(key, name), text) != text:
                raise Mistake(key, f"an earlier problem has a different {name}.")
    return found


def _problem(number: int, entry: dict[str, Any], table: Table) -> Problem:
    def script(key: str, suffix: str) -> Script:
        code = entry.get(key)
        if not isinstance(code, str) or not code.strip():
            raise Mistake(("problem", number - 1), f"there is no script in `{key}`.")
        name = f"{file_stem(table['id'])}{suffix}.py"
        return Script(unix_lines(code.removeprefix("\ufeff")), name, table.get("guard", True))

    graded_apart = "studentCode" in entry
    return Problem(
        id=table["id"],
        script=script("studentCode", "_Exercise") if graded_apart else script("code", ""),
        title=table.get("title", ""),
        points=table.get("points", 1.0),
        marked_later=table.get("marked_later", False),
        manual=table.get("manual", False),
        waived=table.get("waive", ()),
        grading=script("code", "_Grading") if graded_apart else None,
        solution=script("solutionCode", "_Solution") if "solutionCode" in entry else None,
    )


def _refuse_twins(problems: tuple[Problem, ...]) -> None:
    ids = [problem.id for problem in problems]
    for index, name in enumerate(ids):
        if name in ids[:index]:
            raise Mistake(("problem", index), f"an earlier problem has the id {name} too.")


def file_stem(problem_id: str) -> str:
    """Make of any id a file name that stays in its folder, on every system."""
    stem = re.sub(r"[^\w-]+", "-", problem_id)[:50].strip("-_")
    reserved = re.fullmatch(rf"{DEVICE_NAMES}|\d*", stem, re.IGNORECASE)
    if reserved:
        return f"problem{stem}"
    return stem if split_name(Path(f"{stem}.py"))[1] is Role.PLAIN else f"{stem}-problem"
