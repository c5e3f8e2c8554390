"""`answertree check`: finds a problem's faults before students do."""

import json
import sys
from pathlib import Path

import click

from answertree.host.commands.check import output
from answertree.host.commands.options import native_option
from answertree.host.engines.engine import Engine
from answertree.host.printing import printable, progress_bar, warn
from answertree.teaching.checking import session
from answertree.teaching.checking.variant import Effort
from answertree.teaching.errors import UserError
from answertree.teaching.roster import read_roster
from answertree.teaching.source import Course, Source, load_any
from answertree.teaching.wording import counted


@click.command("check")
@click.argument("path", metavar="SOURCE", type=click.Path(path_type=Path))
@click.option(
    "--seeds",
    "count",
    metavar="N",
    type=click.IntRange(1, 1_000_000),
    help=f"Check seeds 1 to N.  [default: the pool, or else {session.DEFAULT_SEEDS}]",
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

    SOURCE is a script, a folder of scripts, a problem set or a course. Exits with 1 if there is a
    fault.
    """
    if roster and count:
        raise UserError("--roster checks the class's own seeds, so leave out --seeds.")
    if id_column and not roster:
        raise UserError("--id-column names a column of the roster, so give --roster too.")
    loaded = load_any(path)
    warn(*loaded.notes)
    is_course = isinstance(loaded, Course)
    ids = _ids(roster, id_column) if roster else None
    findings, faults = {}, 0
    with Engine(native=native) as engine:
        for source in loaded.sources:
            # So that a command that replays a finding names the assignment.
            named = source.folder if is_course else path
            report = _check(engine, source, ids, count, budget)
            warn(*report.notes)
            faults += report.count(faults=True)
            if as_json:
                findings[source.assignment.id] = output.as_json(report, named)
                continue
            if is_course:
                click.secho(printable(f"\n== {source.assignment.id} ==\n"), bold=True)
            for text, colour in output.as_text(report, named, has_variants=bool(source.variants)):
                click.secho(printable(text), fg=colour or None)
    if as_json:
        whole = {"assignments": findings} if is_course else findings.popitem()[1]
        click.echo(json.dumps(whole, indent=2))
    elif is_course:
        assignments = counted(len(loaded.sources), "assignment")
        click.echo(f"\nThe course has {counted(faults, 'fault')} in {assignments}.")
    sys.exit(1 if faults else 0)


def _check(
    engine: Engine, source: Source, ids: list[str] | None, count: int | None, budget: int
) -> session.Report:
    students = {each: source.assignment.seed_for(each) for each in ids} if ids else None
    seeds = session.seeds_to_check(source.assignment, count, students)
    with progress_bar(len(seeds) * len(source.assignment.problems)) as progress:
        placement = engine.place(source)
        return engine.drive(
            session.check(
                source, placement, seeds, students=students, budget=budget, progress=progress
            )
        )


def _ids(path: Path, id_column: str | None) -> list[str]:
    roster = read_roster(path, id_column)
    warn(*roster.warnings)
    ids = [member.id for member in roster.members if member.id]
    if not ids:
        raise UserError(f"{path} holds no student IDs. Name their column with --id-column.")
    return ids
