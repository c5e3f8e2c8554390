"""One run of `grade`: check what was asked for, mark the class, and write the results."""

import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, fields
from pathlib import Path

import click

from answertree.host.engines.engine import Engine
from answertree.host.kit import shipped_kit
from answertree.host.printing import counted, warn
from answertree.teaching.errors import UserError
from answertree.teaching.grading import exports
from answertree.teaching.grading.arrivals import arrivals, estimate
from answertree.teaching.grading.classroom import Classroom
from answertree.teaching.grading.gradebook import settle
from answertree.teaching.grading.records import Gradebook, figure
from answertree.teaching.jobs import Runtime
from answertree.teaching.placing import Placement
from answertree.teaching.roster import GradeColumn, Roster
from answertree.teaching.source import Source
from answertree.teaching.writing import write


@dataclass(frozen=True, slots=True)
class Destinations:
    csv: Path | None = None
    older_csv: Path | None = None
    sheet: Path | None = None
    report: Path | None = None
    feedback: Path | None = None

    def refuse_clashes(self, inputs: Sequence[Path]) -> None:
        taken = {path.resolve() for path in inputs}
        for path in filter(None, (getattr(self, each.name) for each in fields(self))):
            if path.resolve() in taken:
                raise UserError(f"{path} is named twice, and would be overwritten. Use a new name.")
            taken.add(path.resolve())


def grade(
    source: Source,
    submissions: Sequence[Path],
    roster: Roster | None,
    column: GradeColumn | None,
    to: Destinations,
    show: Callable[[Gradebook], None],
    *,
    native: bool,
) -> None:
    files = estimate(submissions)
    if not files:
        raise UserError(f"There are no files in {', '.join(map(str, submissions))}.")
    with ExitStack() as stack:
        with Engine(native=native) as engine, _progress("Grading", files) as advance:
            placement = engine.place(source, solutions=False)
            warn(*placement.notes)
            # Loaded only if asked for.
            report = feedback = None
            if to.report:
                from answertree.teaching.reports.report import Report

                report = Report(source, shipped_kit())
            if to.feedback:
                from answertree.teaching.reports.feedback import Feedback

                spool = stack.enter_context(tempfile.TemporaryFile())
                feedback = Feedback(source, shipped_kit(), spool)
            keepers = [page.keep for page in (report, feedback) if page]
            classroom = Classroom(source, keepers, advance, feedback=feedback is not None)
            engine.drive(classroom.grade(arrivals(submissions), placement, files=files))
        members = roster.members if roster else None
        book = settle(source.assignment, classroom.marked, classroom.rejected, members)
        show(book)  # first, so that a file that cannot be written loses nothing
        warn(*book.warnings)
        if engine.layers == frozenset():
            _warn_if_unguarded(placement)
        _write_sheets(book, column, to)
        if report and to.report:
            _write(to.report, report.render(book))
        if feedback and to.feedback:
            with _progress("Feedback", len(book.students)) as advance:
                feedback.write(book, to.feedback, advance)
            click.echo(f"Wrote {counted(len(book.students), 'page')} in {to.feedback}", err=True)


def _warn_if_unguarded(placement: Placement) -> None:
    placed = zip(placement.problems, placement.runtimes, strict=True)
    problems = [problem for problem, runtime in placed if runtime is Runtime.NATIVE]
    if names := [each.id for each in problems if not (each.grading or each.script).guarded]:
        warn(
            f"The guard is off for {', '.join(names)}, and this system cannot confine a process. "
            "An answer that such a script evaluates can do whatever you can on this computer."
        )


def _write_sheets(book: Gradebook, column: GradeColumn | None, to: Destinations) -> None:
    if to.csv:
        _write(to.csv, exports.grades_csv(book))
    if to.older_csv:
        _write(to.older_csv, exports.older_csv(book))
    if to.sheet and column:
        points = {each.member.row: each.total for each in book.students if each.member}
        about = f'{counted(len(points), "grade")} in "{column.heading}"'
        if column.maximum and column.maximum != book.out_of:
            about += f", scaled from {figure(book.out_of)} to its maximum, {figure(column.maximum)}"
        _write(to.sheet, column.fill(points, book.out_of), f": {about}")
        if left_out := len(book.students) - len(points):
            warn(f"It has no row for {counted(left_out, 'graded student')}.")


def _write(path: Path, data: bytes, about: str = "") -> None:
    write(path, data)
    click.echo(f"Wrote {path}{about}", err=True)


@contextmanager
def _progress(label: str, length: int) -> Iterator[Callable[[], None]]:
    hidden = not sys.stderr.isatty()
    with click.progressbar(
        length=length, label=label, show_pos=True, file=sys.stderr, hidden=hidden
    ) as bar:

        def advance() -> None:
            bar.length = max(length, bar.pos + 1)  # zips inside zips were counted as one file
            bar.update(1)

        yield advance
