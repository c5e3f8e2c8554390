"""`answertree import`"""

from pathlib import Path

import click

from answertree.teaching.source.creating import create
from answertree.teaching.source.pictures import with_pictures
from answertree.teaching.source.problem_set import load_problem_set
from answertree.teaching.source.unpacking import folder_contents


@click.command("import")
@click.argument("path", metavar="SET.json", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "-o",
    "--output",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write. [default: the set's name, without .json]",
)
def command(path: Path, output: Path | None) -> None:
    """Unpack a problem-set .json file into a folder of scripts.

    No script is run, and no file is replaced.
    """
    source = with_pictures(load_problem_set(path))
    folder = output or Path(path.stem)
    contents = folder_contents(source)
    create(folder, contents)
    for name in contents:
        click.echo(f"Wrote {folder / name}")
