"""`answertree export`"""

from pathlib import Path

import click

from answertree.host.printing import warn
from answertree.teaching.errors import UserError
from answertree.teaching.source import Source, load
from answertree.teaching.source.creating import is_taken
from answertree.teaching.source.problem_set import write_problem_set
from answertree.teaching.writing import write


@click.command("export")
@click.argument("path", metavar="SOURCE", type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    metavar="FILE.json",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where to write the set. [default: standard output]",
)
@click.option(
    "--grading",
    is_flag=True,
    help="Write a grader's ex.json, with grading scripts and solutions. Keep it from students.",
)
@click.option("--force", is_flag=True, help="Replace FILE.json if it exists.")
def command(path: Path, output: Path | None, grading: bool, force: bool) -> None:
    """Write an assignment as one problem-set .json file.

    It holds only what students may see, unless you ask for --grading.
    """
    source = load(path, building=not grading)
    text = write_problem_set(source, for_grader=grading)
    warn(*source.notes, *_left_behind(source, grading))
    if output is None:
        click.echo(text, nl=False)
        return
    if is_taken(output) and not force:
        raise UserError(f"{output} exists. Add --force to replace it.")
    is_own_source = output.exists() and path.is_file() and output.samefile(path)
    if is_own_source and text != write_problem_set(source, for_grader=True):
        raise UserError(f"{output} would lose what students may not see. Use a new name.")
    write(output, text.encode())
    click.echo(f"Wrote {output}" + (". Keep it from students." if grading else ""))


def _left_behind(source: Source, grading: bool) -> list[str]:
    notes = []
    pictures = source.released_pictures if grading else source.pictures
    wheels = [name for name in source.assignment.packages if name.endswith(".whl")]
    if files := [*pictures, *wheels]:
        notes.append(f"a set holds no files, so keep these beside it: {', '.join(files)}.")
    if source.variants and not grading:
        notes.append("[variants] is left out, since it shows students' IDs.")
    return notes
