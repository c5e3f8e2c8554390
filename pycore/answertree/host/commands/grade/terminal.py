"""The grades as a table, with what needs the teacher's eye last, where it stays on screen."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from unicodedata import east_asian_width

import click

from answertree.teaching.deliveries import books_of
from answertree.teaching.grading.records import (
    Absence,
    Gradebook,
    Rejection,
    Student,
    clip,
    figure,
)
from answertree.teaching.grading.term import Standing, Term
from answertree.teaching.wording import counted


def describe(grades: Gradebook | Term) -> Iterator[str]:
    if grades.students:
        yield from _table(grades)
    books = books_of(grades)
    students = [student for book in books for student in book.students]
    rejected = [
        *grades.rejected,
        *(r for book in books if book is not grades for r in book.rejected),
    ]
    named = isinstance(grades, Term)
    yield from _section("Notes", [*_notes(students, flags=False, named=named)])
    yield from _section("Not graded", [*_refusals(rejected)])
    yield from _section("Missing", [*map(_absence, grades.missing or ())])
    flags = [*_notes(students, flags=True, named=named)]
    if isinstance(grades, Term):
        flags += (f"{clip(s.id, 40)}: {s.about_unusable}" for s in grades.students if s.unusable)
    yield from _section("Flagged", flags)
    yield ""
    yield _tally(grades, students, rejected)


def _tally(grades: Gradebook | Term, work: Sequence[Student], rejected: Sequence[Rejection]) -> str:
    parts = [f"Graded {counted(len(grades.students), 'student')}"]
    totals = [each.total for each in grades.students if each.total is not None]
    if totals:
        parts[0] += f", mean {figure(fmean(totals), grades.out_of)} of {figure(grades.out_of)}"
        if len(totals) < len(grades.students):
            parts[0] += f" for the {len(totals):,} with a total"
    if waiting := sum(student.scores.count(None) for student in work):
        parts.append(f"{counted(waiting, 'answer')} to mark by hand (see --marking-sheet)")
    if flagged := sum(student.flagged for student in grades.students):
        parts.append(f"{flagged} flagged")
    if grades.missing:
        parts.append(f"{len(grades.missing)} missing")
    if refused := sum(not each.clutter for each in rejected):
        parts.append(f"{counted(refused, 'file')} not graded")
    return "; ".join(parts) + "."


def _table(grades: Gradebook | Term) -> Iterator[str]:
    if isinstance(grades, Term):
        titles = [clip(book.assignment.id, 12) for book in grades.books]
        most = [book.out_of for book in grades.books]
        points = [student.totals for student in grades.students]
    else:
        most = [problem.points for problem in grades.assignment.problems]
        titles = [f"P{n}" for n in range(1, len(most) + 1)]
        points = [student.points for student in grades.students]
    students: Sequence[Student | Standing] = grades.students
    labels = 2 if any(student.name for student in students) else 1

    def row(names: Sequence[str], values: Iterable[float | None]) -> list[str]:
        figures = map(figure, values, (*most, grades.out_of))
        return [*(clip(name, 30) for name in names[:labels]), *figures]

    head = [*("ID", "Name")[:labels], *titles, "Total"]
    rows = [row(("out of", ""), (*most, grades.out_of))]
    for student, values in zip(students, points, strict=True):
        rows.append(row((student.id, student.name), (*values, student.total)))
    widths = [max(map(_width, column)) for column in zip(head, *rows, strict=True)]

    def line(cells: Sequence[str]) -> str:
        gaps = (" " * (width - _width(cell)) for cell, width in zip(cells, widths, strict=True))
        pairs = enumerate(zip(cells, gaps, strict=True))
        return "  ".join(cell + gap if at < labels else gap + cell for at, (cell, gap) in pairs)

    yield click.style(line(head), bold=True)
    yield click.style(line(rows[0]), dim=True)
    for student, cells in zip(students, rows[1:], strict=True):
        yield line(cells) + (click.style("  flagged", fg="yellow") if student.flagged else "")


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (east_asian_width(c) in "WF") for c in text)


def _section(title: str, lines: Sequence[str]) -> Iterator[str]:
    if lines:
        yield ""
        yield click.style(title, bold=True)
        yield from (f"  {line}" for line in lines)


def _notes(students: Sequence[Student], *, flags: bool, named: bool) -> Iterator[str]:
    for student in students:
        place = f"{clip(student.id, 40)} ({clip(student.work.file, 200)})"
        place = f"{student.assignment.id}, {place}" if named else place
        notes = (note for note in student.notes if note.flag == flags and not note.routine)
        yield from (f"{place}: {note.text}" for note in notes)


def _refusals(rejected: Sequence[Rejection]) -> Iterator[str]:
    yield from (f"{clip(each.file, 200)}: {each.reason}" for each in rejected if not each.clutter)
    if clutter := sum(each.clutter for each in rejected):
        yield f"{counted(clutter, 'system file')}, such as __MACOSX or a course system's index."


def _absence(absence: Absence) -> str:
    who = clip(f"{absence.member.id} {absence.member.name}".strip())
    return f"{who}: handed in {clip(', '.join(absence.unusable), 200)}" if absence.unusable else who
