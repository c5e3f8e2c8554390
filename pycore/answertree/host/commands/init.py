"""`answertree init`"""

import shlex
import subprocess
import sys
from pathlib import Path

import click

from answertree.teaching.source import is_course
from answertree.teaching.source.creating import create
from answertree.teaching.source.starter import course_contents, starter_contents


@click.command("init")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--course", is_flag=True, help="Start a course, which lists the assignments in DIR.")
def command(folder: Path, course: bool) -> None:
    """Start an assignment in DIR, with a commented example.

    Files that are there already are kept as they are.
    """
    contents = course_contents(folder) if course else starter_contents(folder)
    if not contents:
        kind = "a course" if is_course(folder) else "an assignment"
        click.echo(f"{folder} is {kind} already. Nothing was changed.")
        return
    create(folder, contents)
    for name in contents:
        click.echo(f"Wrote {folder / name}")
    if not is_course(folder) and is_course(folder.resolve().parent):
        click.echo("To add it to the course, give it an [[assignment]] in course.toml.")
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    source, site = join([str(folder)]), join([str(folder / "site")])
    click.echo(
        "\nSee it as you edit, find its faults, then build the site:\n"
        f"  answertree serve {source} --open\n"
        f"  answertree check {source}\n"
        f"  answertree build {source} -o {site}"
    )
