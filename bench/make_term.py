"""Makes up a term: one assignment set again each week, and handed in through every course system.

The weeks differ in their points, their weight and who is absent, so no two have the same totals.
"""

import re
import shutil
import zipfile
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Any

from answertree.teaching.source import load

Totals = dict[str, list[float | None]]  # by student: each week's, and then the weighted total

PATHS = (
    "{name}_{number}_assignsubmission_file/answers.json",
    "{squeezed}_{number}_9{number}_answers.json",
    "{number}-42 - {name} - Oct 9, 2026 1130 PM/answers.json",
    "Week_{login}_attempt_2026-10-09-23-30-00_answers.json",
    "Submitted files/{name}/Week/Version 1/answers.json",
    "{id}.json",
)


def make_term(
    folder: Path, example: Path, files: Mapping[str, tuple[str, list[float]]], weeks: int
) -> Totals:
    """Write course/, in/ and roster.csv. `files` has each student's saved work and its scores."""
    (folder / "in").mkdir(parents=True)
    people = [_person(number, student) for number, student in enumerate(files, 1)]
    rows = (f"{each['id']},{each['login']},{each['name']}\n" for each in people)
    (folder / "roster.csv").write_text("".join(["Student ID,Username,Full name\n", *rows]))
    old_id, listing = load(example).assignment.id, []
    totals: Totals = {student: [] for student in files}
    weighted = dict.fromkeys(files, 0.0)
    for week in range(1, weeks + 1):
        name, weight = f"week{week}", 1 + week % 3 / 2
        listing.append(f'[[assignment]]\nfolder = "{name}"\nweight = {weight}\n')
        points = _set_again(example, folder / "course" / name, week)
        with zipfile.ZipFile(folder / "in" / f"{name}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for person, (student, (text, scores)) in zip(people, files.items(), strict=True):
                if (person["number"] + week) % 50 == 4:
                    totals[student].append(None)
                    continue
                text = text.replace(f'"assignmentId":"{old_id}"', f'"assignmentId":"{name}"')
                archive.writestr(PATHS[(week - 1) % len(PATHS)].format(**person), text)
                total = sum(score * worth for score, worth in zip(scores, points, strict=True))
                totals[student].append(round(total, 6))
                weighted[student] += weight * total
    (folder / "course" / "course.toml").write_text("".join(listing))
    return {student: [*totals[student], round(weighted[student], 6)] for student in files}


def totals_in(printed: Mapping[str, Any]) -> Totals:
    """Read them from the JSON of `grade COURSE`."""
    return {each["id"]: [*each["totals"].values(), each["total"]] for each in printed["students"]}


def _person(number: int, student: str) -> dict[str, Any]:
    letters = "".join(chr(ord("a") + int(digit)) for digit in f"{number:04}")
    names = {"name": f"Student {letters.title()}", "squeezed": f"{letters}student"}
    return {"id": student, "number": number, "login": f"s{number}", **names}


def _set_again(example: Path, folder: Path, week: int) -> list[float]:
    settings = shutil.copytree(example, folder) / "assignment.toml"
    text = re.sub(r"(?m)^id = .*", f'id = "{folder.name}"', settings.read_text(), count=1)
    worth = count(week)
    settings.write_text(re.sub(r"(?m)^points = .*", lambda _: f"points = {next(worth)}", text))
    return [problem.points for problem in load(folder).assignment.problems]
