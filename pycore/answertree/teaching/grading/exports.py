"""The grades as rows for a spreadsheet, and as JSON. What awaits marking is empty, or null."""

import csv
import io
import json
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from answertree.teaching.grading.records import Absence, Gradebook, Student
from answertree.teaching.grading.results import Outcome
from answertree.teaching.grading.spool import Details
from answertree.teaching.grading.term import Standing, Term
from answertree.teaching.sheets.cells import Cell, Number
from answertree.teaching.sheets.delimited import as_text

Rows = Iterator[Sequence[Cell]]
_NOTHING = "Nothing handed in."


def grade_rows(book: Gradebook) -> Rows:
    """One row to a student, with the points for each problem. The missing have empty cells."""
    problems = book.assignment.problems
    yield ["id", "name", *(each.id for each in problems), "total", "file", "notes"]
    for student in book.students:
        points = map(_cell, (*student.points, student.total))
        notes = " ".join(note.text for note in student.notes)
        yield [student.id, student.name, *points, _line(student.work.file), notes]
    for absence in book.missing or ():
        blanks, files = [""] * (len(problems) + 1), _line(", ".join(absence.unusable))
        yield [absence.member.id, absence.member.name, *blanks, files, _why_absent(absence)]


def term_rows(term: Term) -> Rows:
    ids = [book.assignment.id for book in term.books]
    yield ["id", "name", *ids, "total", "notes"]
    for student in term.students:
        points = map(_cell, (*student.totals, student.total))
        yield [student.id, student.name, *points, " ".join(_term_notes(student, ids))]
    for absence in term.missing or ():
        yield [absence.member.id, absence.member.name, *[""] * (len(ids) + 1), _why_absent(absence)]


def _why_absent(absence: Absence) -> str:
    return "Nothing that can be graded." if absence.unusable else _NOTHING


def marking_rows(books: Sequence[tuple[Gradebook, Details]], *, course: bool) -> Rows:
    """What awaits marking, problem by problem, in the columns that are read back as marks.

    One assignment's sheet names it too, out of the way, and so serves for the term's grades.
    """

    def arranged(row: Sequence[Cell]) -> Sequence[Cell]:
        return row if course else [*row[1:], row[0]]

    head = ["assignment", "id", "name", "problem", "points", "out of", "comment"]
    yield arranged([*head, "answer", "question", "digest"])
    for book, details in books:
        for index, problem in enumerate(book.assignment.problems):
            for student in (each for each in book.students if each.needs_marking(index)):
                row: list[Cell] = [
                    *(book.assignment.id, student.id, student.name, problem.id),
                    *("", Number(problem.points), student.by_hand[index].comment),
                    *_answer_and_question(details.of(student.work)[index]),
                    student.work.digests[index],
                ]
                yield arranged(row)


def _answer_and_question(outcome: Outcome) -> tuple[str, str]:
    def joined(texts: Sequence[str]) -> str:
        several = "\n\n".join(f"Part {n}: {text.strip()}" for n, text in enumerate(texts, 1))
        return several if len(texts) > 1 else "".join(texts).strip()

    answers = [part.answer or "(not answered)" for part in outcome.parts] or ["(not answered)"]
    return joined(answers), joined([part.text for part in outcome.parts])


def older_csv(book: Gradebook) -> bytes:
    """The `output.csv` of the older grader: numbered columns, the seed, and scores from 0 to 1."""
    columns = list(zip(*(student.scores for student in book.students), strict=True))
    # It wrote through pandas, where one fraction gives its whole column a decimal point.
    whole = [all(score in (0, 1) for score in column) for column in columns]
    rows: list[Iterable[object]] = [range(len(book.assignment.problems) + 1)]
    for student in book.students:
        scores = zip(student.scores, whole, strict=True)
        cells = (_plain(score) if w or score is None else float(score) for score, w in scores)
        who = as_text(student.id) if book.assignment.pool else student.work.claim.seeds[0]
        rows.append([who, *cells])
    text = io.StringIO()
    csv.writer(text, lineterminator=os.linesep).writerows(rows)
    return text.getvalue().encode()


def grades_json(grades: Gradebook | Term) -> str:
    return json.dumps(_term(grades) if isinstance(grades, Term) else _book(grades))


def _book(book: Gradebook) -> dict[str, Any]:
    return {"students": [*map(_student, book.students)], **_left_out(book)}


def _left_out(grades: Gradebook | Term) -> dict[str, Any]:
    rejected = [{"file": each.file, "reason": each.reason} for each in grades.rejected]
    if grades.missing is None:
        return {"rejected": rejected}
    missing = [
        {"id": each.member.id, "name": each.member.name, "files": each.unusable}
        for each in grades.missing
    ]
    return {"rejected": rejected, "missing": missing}


def _student(student: Student) -> dict[str, Any]:
    return {
        "id": student.id,
        "name": student.name,
        "file": student.work.file,
        "scores": [*map(_plain, student.scores)],
        "total": _plain(student.total),
        "flagged": student.flagged,
        "notes": [note.text for note in student.notes],
    }


def _term(term: Term) -> dict[str, Any]:
    ids = [book.assignment.id for book in term.books]
    students = [
        {
            "id": student.id,
            "name": student.name,
            "totals": dict(zip(ids, map(_plain, student.totals), strict=True)),
            "total": _plain(student.total),
            "flagged": student.flagged,
            "notes": [*_term_notes(student, ids)],
        }
        for student in term.students
    ]
    assignments = dict(zip(ids, map(_book, term.books), strict=True))
    return {"assignments": assignments, "students": students, **_left_out(term)}


def _term_notes(student: Standing, ids: Sequence[str]) -> Iterator[str]:
    for name, work in zip(ids, student.work, strict=True):
        notes = [note.text for each in work for note in each.notes] if work else [_NOTHING]
        if len({each.total for each in work}) > 1:
            notes.append("The files with this ID have different totals, so none counts.")
        yield from (f"{name}: {note}" for note in notes)
    yield from filter(None, [student.about_unusable])


def _plain(value: float | None) -> float | None:
    return int(value) if value is not None and value == int(value) else value


def _cell(value: float | None) -> Cell:
    return "" if value is None else Number(value)


def _line(text: str) -> str:
    return text.replace("\n", " ")
