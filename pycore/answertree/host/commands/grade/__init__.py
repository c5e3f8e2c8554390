"""`answertree grade`"""

from collections.abc import Sequence
from pathlib import Path

import click

from answertree.host.commands.grade import session
from answertree.host.commands.options import native_option
from answertree.host.printing import warn
from answertree.teaching.grader import Destinations, Order
from answertree.teaching.roster import Roster, read_roster
from answertree.teaching.source import load_any
from answertree.teaching.wording import counted

_EXISTING = click.Path(exists=True, readable=False, path_type=Path)
_NEW_FILE = click.Path(dir_okay=False, path_type=Path)
_NEW_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command("grade")
@click.argument("source", type=click.Path(path_type=Path), required=False)
@click.argument("submissions", metavar="[SUBMISSION]...", type=_EXISTING, nargs=-1)
@click.option("-o", "--output", type=_NEW_FILE, help="Write the grades, as .csv or .xlsx.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of the table.")
@click.option(
    "--roster",
    "roster_path",
    type=_EXISTING,
    metavar="FILE",
    help="The class list: shows who is missing, and whose file has another's seed.",
)
@click.option("--id-column", metavar="NAME", help="The roster's column of the IDs students type.")
@click.option(
    "--fill",
    type=_NEW_FILE,
    metavar="FILE",
    help="Write a copy of the roster with the grades in it, to upload to the course system.",
)
@click.option("--grade-column", metavar="NAME", help="The column that --fill writes in.")
@click.option(
    "--marks",
    type=_EXISTING,
    metavar="FILE",
    multiple=True,
    help="Marks given by hand: id, problem, points and comment. May be repeated.",
)
@click.option(
    "--marking-sheet",
    type=_NEW_FILE,
    help="Write the answers that await marking, to fill in and give back as --marks.",
)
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
    marks: Sequence[Path],
    marking_sheet: Path | None,
    report: Path | None,
    feedback: Path | None,
    native: bool,
) -> None:
    """Grade students' files, folders of them, or zips.

    SOURCE is the assignment: a script, a folder of scripts, or a problem set. It may also be a
    course. Every file is either graded or listed with the reason why not.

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
    subject = load_any(source)
    warn(*subject.notes)
    roster = _read_roster(roster_path, id_column) if roster_path else None
    to = Destinations(output, older_csv, fill, marking_sheet, report, feedback)
    order = Order(subject, submissions, to, roster, grade_column, marks)
    session.grade(order, as_json=as_json, native=native)


def _read_roster(path: Path, id_column: str | None) -> Roster:
    roster = read_roster(path, id_column)
    students = counted(len(roster.members), "student")
    click.echo(
        f'Read a {roster.sheet.kind} of {students}, with IDs in "{roster.id_heading}".', err=True
    )
    warn(*roster.warnings)
    return roster
