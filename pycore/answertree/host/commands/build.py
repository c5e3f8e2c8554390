"""`answertree build`."""

from pathlib import Path

import click

from answertree.host.building import build_scorm, build_single_file, build_site
from answertree.host.drawing import first_views
from answertree.host.printing import progress_bar, warn
from answertree.teaching.errors import UserError
from answertree.teaching.site.contents import contents_of
from answertree.teaching.site.front import page_name
from answertree.teaching.site.output import written_files
from answertree.teaching.site.views import FirstViews
from answertree.teaching.source import Course, Source, load_any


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

    SOURCE is a script, a folder of scripts, a problem-set .json, or a course.
    """
    if single_file and scorm:
        raise UserError(
            "--single-file and --scorm are two different packages. Build one at a time."
        )
    loaded = load_any(source, building=True)
    warn(*loaded.notes)
    if release and isinstance(loaded, Course):
        raise UserError(
            "--release would give away the whole term's solutions. To release an assignment's, "
            'put release = "solutions" under its [[assignment]] in course.toml.'
        )
    if single_file or scorm:
        _build_packages(loaded, output, scorm=scorm, solutions=bool(release))
        return
    _refuse_to_publish_scripts(loaded, output)
    views = _first_views(loaded, bool(release))
    warn(*build_site(loaded, output, solutions=bool(release), views=views))
    _report(contents_of(loaded, bool(release)), output, "Put that folder on any static web host.")


def _build_packages(loaded: Source | Course, output: Path, *, scorm: bool, solutions: bool) -> None:
    """A package holds one assignment, so a course makes one for each."""
    suffixes = (".zip",) if scorm else (".html", ".htm")
    if isinstance(loaded, Source):
        packages = {_file(output, loaded, suffixes): loaded}
    elif output.is_file() or output.suffix.lower() in suffixes:
        raise UserError("A course makes one file for each assignment. Name a folder with -o.")
    else:
        names = {page_name(one.assignment.id): one for one in loaded.sources}
        packages = {(output / name).with_suffix(suffixes[0]): one for name, one in names.items()}
    if scorm:
        build, advice = build_scorm, "Upload it to your course system as a SCORM 1.2 package."
    else:
        build, advice = (
            build_single_file,
            "Hand it out as an attachment. It opens with a double click.",
        )
    views = _first_views(loaded, solutions)
    for file, source in packages.items():
        released = solutions or source.released
        warn(*build(source, file, solutions=released, views=views))
        _report(contents_of(source, released), file, advice)


def _first_views(loaded: Source | Course, solutions: bool) -> FirstViews:
    pooled = (source.assignment for source in loaded.sources if source.assignment.pool)
    with progress_bar(sum(len(assignment.seeds) for assignment in pooled)) as advance:
        return first_views(
            loaded, solutions=solutions, progress=lambda *_: advance("Trying the pool", 1)
        )


def _report(contents: str, output: Path, advice: str) -> None:
    files = [output] if output.is_file() else [output / name for name in written_files(output)]
    megabytes = sum(file.stat().st_size for file in files) / 1e6
    click.echo(f"Built {contents} into {output} ({megabytes:.1f} MB). {advice}")


def _file(output: Path, source: Source, suffixes: tuple[str, ...]) -> Path:
    if output.suffix.lower() in suffixes and not output.is_dir():
        return output
    if output.is_file():
        raise UserError(f"{output} is neither a folder nor a {suffixes[0]} file.")
    name = "".join(c if c.isalnum() or c in "-_" else "-" for c in source.assignment.id)
    return output / f"{name}{suffixes[0]}"


def _refuse_to_publish_scripts(loaded: Source | Course, output: Path) -> None:
    folders = [loaded.folder, *(source.folder for source in loaded.sources)]
    if any(folder.resolve().is_relative_to(output.resolve()) for folder in folders):
        raise UserError(
            f"{output} holds the assignment's own scripts, so uploading it would publish them. "
            "Choose a folder for the site alone, such as -o site."
        )
