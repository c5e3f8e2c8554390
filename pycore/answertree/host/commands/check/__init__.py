"""`answertree check`: finds a problem's faults before students do."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from answertree.host.commands.check import output
from answertree.host.commands.options import native_option
from answertree.host.engines.engine import Engine
from answertree.host.printing import printable, warn
from answertree.teaching.checking import session
from answertree.teaching.checking.variant import Effort
from answertree.teaching.errors import UserError
from answertree.teaching.roster import read_roster
from answertree.teaching.source import Source, load

_SEEDS = 100


@click.command("check")
@click.argument("path", metavar="SOURCE", type=click.Path(path_type=Path))
@click.option(
    "--seeds",
    "count",
    metavar="N",
    type=click.IntRange(1, 1_000_000),
    help=f"Check seeds 1 to N.  [default: {_SEEDS}]",
)
@click.option(
    "--roster",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Check the variants of the students in this class list instead.",
)
@click.option("--id-column", metavar="NAME", help="The roster's column of student IDs.")
@click.option(
    "--budget",
    metavar="RUNS",
    type=click.IntRange(0),
    default=Effort().budget,
    show_default=True,
    help="How long to search each variant for which no solution is stated.",
)
@native_option
@click.option("--no-node", is_flag=True, hidden=True, expose_value=False)  # Node is not used
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
def command(
    path: Path,
    count: int | None,
    roster: Path | None,
    id_column: str | None,
    budget: int,
    native: bool,
    as_json: bool,
) -> None:
    """Find a problem's faults, by searching its answers on many seeds.

    SOURCE is a script, a folder of scripts or a problem set. Exits with 1 if there is a fault.
    """
    if roster and count:
        raise UserError("--roster checks the class's own seeds, so leave out --seeds.")
    if id_column and not roster:
        raise UserError("--id-column names a column of the roster, so give --roster too.")
    source = load(path)
    warn(*source.notes)
    students = _students(source, roster, id_column) if roster else None
    seeds = list(dict.fromkeys(students.values()) if students else range(1, (count or _SEEDS) + 1))
    variants = len(seeds) * len(source.assignment.problems)
    with Engine(native=native) as engine, _progress(variants) as progress:
        placement = engine.place(source)
        report = engine.drive(
            session.check(
                source, placement, seeds, students=students, budget=budget, progress=progress
            )
        )
    warn(*report.notes)
    if as_json:
        click.echo(json.dumps(output.as_json(report, path), indent=2))
    else:
        for text, colour in output.as_text(report, path, has_variants=bool(source.variants)):
            click.secho(printable(text), fg=colour or None)
    sys.exit(1 if report.count(faults=True) else 0)


def _students(source: Source, path: Path, id_column: str | None) -> dict[str, int]:
    roster = read_roster(path, id_column)
    warn(*roster.warnings)
    students = {m.id: source.assignment.seed_for(m.id) for m in roster.members if m.id}
    if not students:
        raise UserError(f"{path} holds no student IDs. Name their column with --id-column.")
    return students


@contextmanager
def _progress(variants: int) -> Iterator[session.Progress]:
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Starting", total=variants)
        yield lambda stage, done: bar.update(task, description=stage, advance=done)
