"""`answertree build`."""

from pathlib import Path

import click

from answertree.host.building import build_scorm, build_single_file, build_site
from answertree.host.printing import counted, warn
from answertree.teaching.errors import UserError
from answertree.teaching.site.output import written_files
from answertree.teaching.source import Source, load


@click.command("build")
@click.argument("source", type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    default="site",
    show_default=True,
    help="The folder to write into. With --single-file or --scorm, it may name the file itself.",
)
@click.option("--single-file", is_flag=True, help="One HTML file that needs no server or network.")
@click.option("--scorm", is_flag=True, help="A SCORM 1.2 package that reports the practice score.")
@click.option(
    "--release",
    type=click.Choice(["solutions"]),
    help="Also publish the solutions and grading scripts. Students keep their answers.",
)
def command(
    source: Path, output: Path, single_file: bool, scorm: bool, release: str | None
) -> None:
    """Build the students' site from SOURCE.

    SOURCE is a script, a folder of scripts, or a problem-set .json.
    """
    if single_file and scorm:
        raise UserError(
            "--single-file and --scorm are two different packages. Build one at a time."
        )
    loaded = load(source, building=True)
    warn(*loaded.notes)
    solutions = release == "solutions"
    if single_file:
        output = _file(output, loaded, (".html", ".htm"))
        build_single_file(loaded, output, solutions=solutions)
        advice = "Hand it out as an attachment. It opens with a double click."
    elif scorm:
        output = _file(output, loaded, (".zip",))
        build_scorm(loaded, output, solutions=solutions)
        advice = "Upload it to your course system as a SCORM 1.2 package."
    else:
        _refuse_to_publish_scripts(loaded, output)
        build_site(loaded, output, solutions=solutions)
        advice = "Put that folder on any static web host."
    problems = counted(len(loaded.assignment.problems), "problem")
    released = ", with solutions and grading scripts," if solutions else ""
    click.echo(f"Built {problems}{released} into {output} ({_megabytes(output):.1f} MB). {advice}")


def _file(output: Path, source: Source, suffixes: tuple[str, ...]) -> Path:
    if output.suffix.lower() in suffixes and not output.is_dir():
        return output
    if output.is_file():
        raise UserError(f"{output} is neither a folder nor a {suffixes[0]} file.")
    name = "".join(c if c.isalnum() or c in "-_" else "-" for c in source.assignment.id)
    return output / f"{name}{suffixes[0]}"


def _refuse_to_publish_scripts(source: Source, output: Path) -> None:
    if source.folder.resolve().is_relative_to(output.resolve()):
        raise UserError(
            f"{output} holds the assignment's own scripts, so uploading it would publish them. "
            "Choose a folder for the site alone, such as -o site."
        )


def _megabytes(output: Path) -> float:
    files = [output] if output.is_file() else [output / name for name in written_files(output)]
    return sum(file.stat().st_size for file in files) / 1e6
