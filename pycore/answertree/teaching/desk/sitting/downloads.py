"""What the teacher takes away. Each is made from the grades as they stand when it is asked for."""

import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

from answertree.teaching.deliveries import grade_sheet
from answertree.teaching.desk.sitting.given import fingerprint
from answertree.teaching.desk.sitting.ledger import Ledger, Mark
from answertree.teaching.desk.sitting.present import Sitting
from answertree.teaching.desk.sitting.sheet import filled, filled_name
from answertree.teaching.errors import UserError
from answertree.teaching.grading import exports
from answertree.teaching.grading.records import natural
from answertree.teaching.grading.term import Term
from answertree.teaching.jobs import Rounds
from answertree.teaching.reports import feedback, report
from answertree.teaching.reports.markup import Renderer
from answertree.teaching.reports.mathml import typeset
from answertree.teaching.sheets.cells import Cell, Number, read_number, tidy
from answertree.teaching.sheets.tables import new_sheet

_PAGES_AT_A_STRETCH = 20


def make(now: Sitting, kind: str, stem: str, suffix: str) -> Rounds[Path]:
    """Write one download into the outbox. `suffix` is that of a sheet."""
    if now.stops:
        raise UserError(now.stops[0].text)
    sources, details = now.run.scored.subject.sources, now.run.details
    renderer, name = Renderer(now.desk.kit, mathml=True), Path(f"{stem}-{kind}{suffix}")
    if kind == "feedback":
        return (yield from _feedback(now, now.desk.outbox / f"{stem}-feedback.zip", renderer))
    if kind == "report":
        name = Path(f"{stem}-report.html")
        data = yield from report.render(sources, now.grades, details, renderer)
    elif kind == "filled":
        data = filled(now).data
        assert now.roster
        name = filled_name(now.roster)
    elif kind == "unmarked":
        weeks = [*zip(now.books, details, strict=True)]
        data = new_sheet(name, exports.marking_rows(weeks, course=isinstance(now.grades, Term)))
    else:
        data = grade_sheet(name, now.grades)
    (now.desk.outbox / name).write_bytes(data)
    return now.desk.outbox / name


def stamps(now: Sitting) -> dict[str, str]:
    """Return for each download what changes whenever it would, to tell that one is out of date."""
    students = now.papers
    grades = fingerprint(exports.grades_json(now.grades))
    problems = [each for book in now.books for each in book.assignment.problems]
    pages = fingerprint(
        grades,
        [[each.work.digests, [mark.comment for mark in each.by_hand]] for each in students],
        [[each.title, each.script.code, each.grading and each.grading.code] for each in problems],
    )
    sheet = now.roster and [row.cells for row in now.roster.table.rows]
    rows = [[each.id, each.total, each.unsure] for each in (*students, *now.grades.students)]
    given = now.given
    return {
        "grades": grades,
        "filled": fingerprint(rows, now.grades.out_of, sheet, given.grade_column, given.maximums),
        "report": pages,
        "feedback": pages,
    }


def _feedback(now: Sitting, path: Path, renderer: Renderer) -> Rounds[Path]:
    sources, grades = now.run.scored.subject.sources, now.grades
    total = len(grades.students) + sum(len(b.students) for b in now.books if b is not grades)
    try:
        # Most of a page is fonts, which no effort would shrink further.
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for folder, pages in feedback.folders(sources, grades, now.run.details, renderer):
                for name, page in pages:
                    now.desk.progress({"done": len(archive.filelist), "total": total})
                    if len(archive.filelist) % _PAGES_AT_A_STRETCH == 0:
                        yield from typeset([])  # only at a job is progress told, or Cancel heard
                    archive.writestr(str(PurePosixPath(folder, name)), (yield from page))
    except BaseException:  # Cancel too
        path.unlink(missing_ok=True)
        raise
    return path


def mark_rows(ledger: Ledger) -> Iterator[Sequence[Cell]]:
    """Return the sheet with which `grade --marks` gives the desk's grades."""

    def place(mark: Mark) -> tuple[str, str, list[tuple[int, str]], str]:
        return mark.assignment, mark.problem, natural(mark.student), mark.digest

    yield ["assignment", "id", "problem", "points", "out of", "comment", "digest"]
    for mark in sorted(ledger.lines, key=place):
        if mark.digest or not mark.is_blank:
            about = mark.assignment, mark.student, mark.problem
            yield [*about, _points(mark), Number(mark.out_of), tidy(mark.comment), mark.digest]


def _points(mark: Mark) -> Cell:
    number = read_number(tidy(mark.points))
    if number is None:
        return tidy(mark.points)
    # Beside a comment that is only digits, a whole number would be refused as split at its comma.
    is_doubtful = tidy(mark.comment).isdecimal() and number.value.is_integer()
    return f"{number.value:.1f}" if is_doubtful else Number(number.value, places=10)
