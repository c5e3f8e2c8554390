"""`answertree grade`"""

from collections.abc import Sequence
from pathlib import Path

import click

from answertree.host.commands.grade import session, terminal
from answertree.host.commands.options import native_option
from answertree.host.printing import counted, printable, warn
from answertree.teaching.grading import exports
from answertree.teaching.grading.records import Gradebook
from answertree.teaching.roster import Roster, find_grade_column, read_roster
from answertree.teaching.source import load

_EXISTING = click.Path(exists=True, readable=False, path_type=Path)
_NEW_FILE = click.Path(dir_okay=False, path_type=Path)
_NEW_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command("grade")
@click.argument("source", type=click.Path(path_type=Path), required=False)
@click.argument("submissions", metavar="[SUBMISSION]...", type=_EXISTING, nargs=-1)
@click.option("-o", "--output", type=_NEW_FILE, metavar="FILE.csv", help="Write the grades as CSV.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of the table.")
@click.option(
    "--roster",
    "roster_path",
    type=_EXISTING,
    metavar="FILE.csv",
    help="The class list: shows who is missing, and whose file has another's seed.",
)
@click.option("--id-column", metavar="NAME", help="The roster's column of the IDs students type.")
@click.option(
    "--fill",
    type=_NEW_FILE,
    metavar="FILE.csv",
    help="Write a copy of the roster with the grades in it, to upload to Moodle or Canvas.",
)
@click.option("--grade-column", metavar="NAME", help="The column that --fill writes in.")
@click.option("--report", type=_NEW_FILE, metavar="FILE.html", help="Write a report on the class.")
@click.option("--feedback", type=_NEW_FOLDER, metavar="DIR", help="Write a page for each student.")
@native_option
def command(
    source: Path | None,
    submissions: Sequence[Path],
    output: Path | None,
    as_json: bool,
    roster_path: Path | None,
    id_column: str | None,
    fill: Path | None,
    grade_column: str | None,
    report: Path | None,
    feedback: Path | None,
    native: bool,
) -> None:
    """Grade students' files, folders of them, or zips.

    SOURCE is the assignment: a script, a folder of scripts, or a problem set. Every file is
    either graded or listed with the reason why not.

    With no arguments, it grades submission/ against ex.json and writes output.csv.
    """
    if roster_path is None and (fill or id_column):
        raise click.UsageError(f"{'--fill' if fill else '--id-column'} needs --roster.")
    if grade_column and not fill:
        raise click.UsageError("--grade-column needs --fill.")
    older_csv = None
    if source is None:
        source, submissions, older_csv = Path("ex.json"), [Path("submission")], Path("output.csv")
        if not (source.is_file() and submissions[0].is_dir()):
            raise click.UsageError(
                "Name the assignment and the students' files, or run this in a folder that has "
                "ex.json and submission/."
            )
    elif not submissions:
        raise click.UsageError("Name the students' files, folder or zip after the assignment.")
    loaded = load(source)
    warn(*loaded.notes)
    roster = _read_roster(roster_path, id_column) if roster_path else None
    column = find_grade_column(roster, loaded.assignment, grade_column) if roster and fill else None
    to = session.Destinations(output, older_csv, fill, report, feedback)
    to.refuse_clashes([source, *loaded.paths.values(), *submissions, *filter(None, [roster_path])])
    show = _print_json if as_json else _print_table
    session.grade(loaded, submissions, roster, column, to, show, native=native)


def _read_roster(path: Path, id_column: str | None) -> Roster:
    roster = read_roster(path, id_column)
    students = counted(len(roster.members), "student")
    click.echo(
        f'Read a {roster.system} of {students}, with IDs in "{roster.id_heading}".', err=True
    )
    warn(*roster.warnings)
    return roster


def _print_json(book: Gradebook) -> None:
    click.echo(exports.grades_json(book))


def _print_table(book: Gradebook) -> None:
    click.echo(printable("\n".join(terminal.describe(book))))
