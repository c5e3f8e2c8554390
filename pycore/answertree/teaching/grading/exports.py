"""The grades as CSV and as JSON."""

import csv
import io
import json
import os
import re
from collections.abc import Iterable

from answertree.teaching.grading.records import Gradebook, clip

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
# What a spreadsheet would turn into another number or a date: 00130, 1E5, 3-12, sixteen digits.
_REWRITTEN = re.compile(r"[\d\s.,/:%$()eE+-]*\d[\d\s.,/:%$()eE+-]*")
_PLAIN_NUMBER = re.compile(r"0|[1-9][0-9]{0,10}")
_CELL_START = re.compile(r"(?<=;)(?=[\s\"]*[=+\-@])")


def as_text(value: str) -> str:
    """Make a cell that a spreadsheet shows as it is, and never works out.

    >>> as_text("130"), as_text("00130"), as_text("=1+1")
    ('130', "'00130", "'=1+1")
    """
    # Where the list separator is a semicolon, Excel starts a new cell at each one.
    value = _CELL_START.sub("'", clip(value, 30_000))
    rewritten = _REWRITTEN.fullmatch(value) and not _PLAIN_NUMBER.fullmatch(value)
    return f"'{value}" if rewritten or _FORMULA.match(value) else value


def grades_csv(book: Gradebook) -> bytes:
    """One row to a student, with the points for each problem. The missing have empty cells."""
    problems = book.assignment.problems
    rows = [["id", "name", *(as_text(each.id) for each in problems), "total", "file", "notes"]]
    for student in book.students:
        scores = zip(student.work.scores, problems, strict=True)
        points = [_number(score * problem.points) for score, problem in scores]
        notes = " ".join(note.text for note in student.notes)
        before, after = (student.id, student.name), (student.work.file, notes)
        rows.append([*map(as_text, before), *points, _number(student.total), *map(as_text, after)])
    for absence in book.missing or ():
        note = "Nothing that can be graded." if absence.unusable else "Nothing handed in."
        cells = (absence.member.id, absence.member.name, *[""] * len(problems), "")
        rows.append([*map(as_text, (*cells, ", ".join(absence.unusable), note))])
    return _csv(rows, "\r\n").encode("utf-8-sig")  # the mark tells Excel that it is UTF-8


def older_csv(book: Gradebook) -> bytes:
    """The `output.csv` of the older grader: numbered columns, the seed, and scores from 0 to 1."""
    columns = list(zip(*(student.work.scores for student in book.students), strict=True))
    # It wrote through pandas, where one fraction gives its whole column a decimal point.
    whole = [all(score in (0, 1) for score in column) for column in columns]
    rows: list[Iterable[object]] = [range(len(book.assignment.problems) + 1)]
    for student in book.students:
        scores = zip(student.work.scores, whole, strict=True)
        rows.append([student.work.claim.seeds[0], *(int(s) if w else s for s, w in scores)])
    return _csv(rows, os.linesep).encode()


def grades_json(book: Gradebook) -> str:
    students = [
        {
            "id": student.id,
            "name": student.name,
            "file": student.work.file,
            "scores": [_plain(score) for score in student.work.scores],
            "total": _plain(student.total),
            "flagged": student.flagged,
            "notes": [note.text for note in student.notes],
        }
        for student in book.students
    ]
    rejected = [{"file": each.file, "reason": each.reason} for each in book.rejected]
    document: dict[str, object] = {"students": students, "rejected": rejected}
    if book.missing is not None:
        document["missing"] = [
            {"id": each.member.id, "name": each.member.name, "files": each.unusable}
            for each in book.missing
        ]
    return json.dumps(document)


def _plain(value: float) -> float:
    return int(value) if value == int(value) else value


def _number(value: float) -> str:
    return f"{value:.4f}".rstrip("0").rstrip(".")


def _csv(rows: Iterable[Iterable[object]], line_end: str) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator=line_end).writerows(rows)
    return text.getvalue()
