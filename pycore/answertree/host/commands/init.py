"""`answertree init`"""

import shlex
import subprocess
import sys
from pathlib import Path

import click

from answertree.teaching.source.creating import create
from answertree.teaching.source.starter import starter_contents


@click.command("init")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Start an assignment in DIR, with a commented example.

    Files that are there already are kept as they are.
    """
    contents = starter_contents(folder)
    if not contents:
        click.echo(f"{folder} is an assignment already. Nothing was changed.")
        return
    create(folder, contents)
    for name in contents:
        click.echo(f"Wrote {folder / name}")
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    source, site = join([str(folder)]), join([str(folder / "site")])
    click.echo(
        "\nSee it as you edit, find its faults, then build the site:\n"
        f"  answertree serve {source} --open\n"
        f"  answertree check {source}\n"
        f"  answertree build {source} -o {site}"
    )
