"""One run of `grade`: check what was asked for, mark the class, and write the results."""

import os
import sys
from collections.abc import Iterator
from functools import partial

import click

from answertree.host.commands.grade import terminal
from answertree.host.engines.deno import find_deno
from answertree.host.engines.engine import Engine
from answertree.host.kit import shipped_kit
from answertree.host.printing import printable, progress_bar, warn
from answertree.teaching.deliveries import Delivery, books_of, write_pages, write_sheets
from answertree.teaching.errors import UserError
from answertree.teaching.grader import Grader, Order
from answertree.teaching.grading import exports
from answertree.teaching.grading.records import Gradebook
from answertree.teaching.grading.spool import Spool
from answertree.teaching.grading.term import Term
from answertree.teaching.jobs import Runtime
from answertree.teaching.placing import Placement
from answertree.teaching.source import Source


def grade(order: Order, *, as_json: bool, native: bool) -> None:
    """Every file is written before anything is printed, since printing may fail too."""
    with Spool() as spool:
        grader = Grader(order, spool)
        grades = _mark(grader, native)
        delivery = Delivery()
        write_sheets(grader, grades, delivery)
        if order.to.report or order.to.feedback:
            _write_pages(grader, grades, delivery)
    with delivery.trying():
        _show(exports.grades_json(grades) if as_json else "\n".join(terminal.describe(grades)))
    for line in delivery.done:
        click.echo(line, err=True)
    warn(*dict.fromkeys(grader.warnings), *grades.warnings, *delivery.warnings)
    if delivery.failures:
        raise UserError("\n".join(delivery.failures))


def _mark(grader: Grader, native: bool) -> Gradebook | Term:
    placements = []
    with Engine(native=native) as engine, progress_bar(grader.files) as advance:

        def place(source: Source) -> Placement:
            placements.append(engine.place(source, solutions=False))
            return placements[-1]

        grades = engine.drive(grader.grade(place, partial(advance, "Grading", 1)))
    for placement in placements:
        grader.warnings += placement.notes
        if engine.layers == frozenset():
            grader.warnings += _unguarded(placement)
    return grades


def _write_pages(grader: Grader, grades: Gradebook | Term, delivery: Delivery) -> None:
    # About: a course's students have a page of totals too.
    pages = sum(len(book.students) for book in books_of(grades)) if grader.order.to.feedback else 0
    with Engine(workers=1) as engine, progress_bar(pages) as advance:
        kit, mathml = shipped_kit(), bool(find_deno())
        on_page = partial(advance, "Feedback", 1)
        engine.drive(write_pages(grader, grades, delivery, kit, on_page, mathml=mathml))


def _show(text: str) -> None:
    try:
        click.echo(printable(text))
    except OSError as error:
        # Or Python would try again as it exits, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # `head` has seen all that it wants
            raise UserError(f"Cannot print the grades: {error.strerror}.") from None


def _unguarded(placement: Placement) -> Iterator[str]:
    placed = zip(placement.problems, placement.runtimes, strict=True)
    problems = [problem for problem, runtime in placed if runtime is Runtime.NATIVE]
    if names := [each.id for each in problems if not (each.grading or each.script).guarded]:
        yield (
            f"The guard is off for {', '.join(names)}, and this system cannot confine a process. "
            "An answer that such a script evaluates can do whatever you can on this computer."
        )
