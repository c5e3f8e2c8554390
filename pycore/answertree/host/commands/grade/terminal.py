"""The grades as a table, with what needs the teacher's eye last, where it stays on screen."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from unicodedata import east_asian_width

import click

from answertree.host.printing import counted
from answertree.teaching.grading.records import Absence, Gradebook, Student, clip, figure


def describe(book: Gradebook) -> Iterator[str]:
    if book.students:
        yield from _table(book)
    noted = [student for student in book.students if student.notes]
    yield from _section("Notes", [line for s in noted for line in _notes(s, flags=False)])
    clutter = sum(each.clutter for each in book.rejected)
    refused = [f"{clip(r.file, 200)}: {r.reason}" for r in book.rejected if not r.clutter]
    if clutter:
        refused.append(f"{counted(clutter, 'system file')}, such as __MACOSX and .DS_Store.")
    yield from _section("Not graded", refused)
    yield from _section("Missing", [*map(_absence, book.missing or ())])
    yield from _section("Flagged", [line for s in noted for line in _notes(s, flags=True)])
    yield ""
    yield tally(book)


def tally(book: Gradebook) -> str:
    parts = [f"Graded {counted(len(book.students), 'student')}"]
    if book.students:
        mean = fmean(student.total for student in book.students)
        parts[0] += f", mean {figure(mean)} of {figure(book.out_of)}"
    if flagged := sum(student.flagged for student in book.students):
        parts.append(f"{flagged} flagged")
    if book.missing:
        parts.append(f"{len(book.missing)} missing")
    if refused := sum(not each.clutter for each in book.rejected):
        parts.append(f"{counted(refused, 'file')} not graded")
    return "; ".join(parts) + "."


def _table(book: Gradebook) -> Iterator[str]:
    problems = book.assignment.problems
    labels = 2 if any(student.name for student in book.students) else 1

    def row(names: Sequence[str], points: Iterable[float], total: float) -> list[str]:
        return [*(clip(name, 30) for name in names[:labels]), *map(figure, (*points, total))]

    head = [*("ID", "Name")[:labels], *(f"P{n}" for n in range(1, len(problems) + 1)), "Total"]
    rows = [row(("out of", ""), (problem.points for problem in problems), book.out_of)]
    for student in book.students:
        points = (s * p.points for s, p in zip(student.work.scores, problems, strict=True))
        rows.append(row((student.id, student.name), points, student.total))
    widths = [max(map(_width, column)) for column in zip(head, *rows, strict=True)]

    def line(cells: Sequence[str]) -> str:
        gaps = (" " * (width - _width(cell)) for cell, width in zip(cells, widths, strict=True))
        pairs = enumerate(zip(cells, gaps, strict=True))
        return "  ".join(cell + gap if at < labels else gap + cell for at, (cell, gap) in pairs)

    yield click.style(line(head), bold=True)
    yield click.style(line(rows[0]), dim=True)
    for student, cells in zip(book.students, rows[1:], strict=True):
        yield line(cells) + (click.style("  flagged", fg="yellow") if student.flagged else "")


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (east_asian_width(c) in "WF") for c in text)


def _section(title: str, lines: Sequence[str]) -> Iterator[str]:
    if lines:
        yield ""
        yield click.style(title, bold=True)
        yield from (f"  {line}" for line in lines)


def _notes(student: Student, *, flags: bool) -> Iterator[str]:
    place = f"{clip(student.id, 40)} ({clip(student.work.file, 200)})"
    return (f"{place}: {note.text}" for note in student.notes if note.flag == flags)


def _absence(absence: Absence) -> str:
    who = clip(f"{absence.member.id} {absence.member.name}".strip())
    return f"{who}: handed in {clip(', '.join(absence.unusable), 200)}" if absence.unusable else who
