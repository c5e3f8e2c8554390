"""The grades as the page shows them, a screenful at a time."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from answertree.teaching.desk.sitting.given import file_key, fingerprint
from answertree.teaching.desk.sitting.present import Sitting
from answertree.teaching.grading.records import Gradebook, Student, clip, figure
from answertree.teaching.grading.term import Standing, Term
from answertree.teaching.wording import counted

PAGE = 50
Json = dict[str, Any]


def paper_of(student: Student) -> Json:
    """Return what names one student's work on one assignment in a request."""
    return {"assignment": student.assignment.id, "id": student.id, "key": file_key(student.work)}


def tally(now: Sitting) -> Json:
    grades = now.grades
    totals = [each.total for each in grades.students if each.total is not None]
    problems = [
        {
            "assignment": book.assignment.id,
            "problem": problem.id,
            "title": f"{index + 1}. {problem.title or problem.id}",
            "group": _title(book) if isinstance(grades, Term) else "",
            "manual": problem.manual,
            "waiting": [at for at, s in enumerate(book.students) if s.needs_marking(index)],
        }
        for book in now.books
        for index, problem in enumerate(book.assignment.problems)
        if book.students
    ]
    return {
        "students": len(grades.students),
        "totalled": len(totals),
        "mean": figure(fmean(totals) if totals else None, grades.out_of),
        "outOf": figure(grades.out_of),
        "flagged": sum(student.flagged for student in grades.students),
        "missing": None if grades.missing is None else len(grades.missing),
        "refused": sum(1 for _ in _refused(now, with_clutter=False)),
        "waiting": sum(s.needs_marking(at) for s in now.papers for at in range(len(s.by_hand))),
        "problems": problems,
    }


def order(now: Sitting) -> str:
    """Return what changes whenever a place in a marking queue would mean someone else."""
    return fingerprint([[paper_of(each), each.name, each.unsure] for each in now.papers])


def cautions(now: Sitting) -> Iterator[str]:
    """Say what the command's last line would, to one who is about to hand grades back."""
    counts = tally(now)
    if counts["waiting"]:
        yield f"{counted(counts['waiting'], 'answer')} still to mark by hand."
    if counts["flagged"]:
        yield f"{counted(counts['flagged'], 'student')} flagged: a flag changes no score."
    if counts["refused"]:
        yield f"{counted(counts['refused'], 'file')} not graded."
    if counts["missing"]:
        yield f"{counted(counts['missing'], 'student')} in the roster with no grade."


def listing(now: Sitting, show: str, search: str, page: int) -> Json:
    """`show` is "all", "flagged", "missing" or "refused"."""
    grades = now.grades
    students: Sequence[Student | Standing] = grades.students
    found: list[Any]
    if show == "missing":
        found = [
            {"id": each.member.id, "name": each.member.name, "file": ", ".join(each.unusable)}
            for each in grades.missing or ()
        ]
    elif show == "refused":
        found = [*_refused(now, with_clutter=True)]
    else:
        found = [each for each in students if show == "all" or each.flagged]
    found = [each for each in found if search.strip().casefold() in _words(each).casefold()]
    page = max(0, min(page, (len(found) - 1) // PAGE))
    rows = found[page * PAGE : (page + 1) * PAGE]
    return {
        "show": show,
        "page": page,
        "first": page * PAGE + 1,
        "found": len(found),
        "columns": _columns(grades),
        "rows": [each if isinstance(each, dict) else _row(each, grades) for each in rows],
    }


def _words(each: Student | Standing | Json) -> str:
    if isinstance(each, dict):
        return " ".join(each.get(key, "") for key in ("id", "name", "file"))
    return f"{each.id} {each.name}"


def _refused(now: Sitting, *, with_clutter: bool) -> Iterator[Json]:
    own = (each for book in now.books if book is not now.grades for each in book.rejected)
    rejected = [*now.grades.rejected, *own]
    keys = {work.file: file_key(work) for work in now.left_out}
    for each in (each for each in rejected if not each.clutter):
        yield {"file": clip(each.file, 300), "reason": each.reason, "key": keys.get(each.file)}
    if with_clutter and (clutter := sum(each.clutter for each in rejected)):
        reason = "Such as __MACOSX, or a course system's index."
        yield {"file": counted(clutter, "system file"), "reason": reason, "key": None}


def _title(book: Gradebook) -> str:
    return book.assignment.title or book.assignment.id


def _columns(grades: Gradebook | Term) -> list[Json]:
    if isinstance(grades, Term):
        named = [(_title(book), book.assignment.id, book.out_of) for book in grades.books]
    else:
        problems = enumerate(grades.assignment.problems, 1)
        named = [(f"P{n}", each.title or each.id, each.points) for n, each in problems]
    return [{"name": name, "title": title, "outOf": figure(most)} for name, title, most in named]


def _row(student: Student | Standing, grades: Gradebook | Term) -> Json:
    if isinstance(student, Standing):
        assert isinstance(grades, Term)
        weeks = zip(student.totals, student.work, grades.books, strict=True)
        cells = [_cell(total, book.out_of) if work else None for total, work, book in weeks]
        papers = student.students
        notes = [(f"{s.assignment.id}: {n.text}", n) for s in papers for n in s.notes]
        lines = [{"text": student.about_unusable, "flag": True}] if student.unusable else []
    else:
        problems = zip(student.points, student.assignment.problems, student.by_hand, strict=True)
        cells = [
            {**_cell(points, problem.points), "byHand": mark.score is not None}
            for points, problem, mark in problems
        ]
        papers, notes, lines = [student], [(note.text, note) for note in student.notes], []
    lines += ({"text": text, "flag": note.flag} for text, note in notes if not note.routine)
    return {
        "id": student.id,
        "name": student.name,
        "cells": cells,
        "total": _cell(student.total, grades.out_of),
        "flagged": student.flagged,
        "notes": lines,
        "paper": paper_of(next((each for each in papers if each.flagged), papers[0])),
    }


def _cell(points: float | None, most: float) -> Json:
    tone = (
        "waiting" if points is None else "full" if points >= most else "some" if points else "none"
    )
    return {"text": figure(points, most), "tone": tone}
