"""What a build gives to students, in words and as the teacher's files."""

from collections.abc import Iterator
from pathlib import Path

from answertree.files import for_students
from answertree.teaching.source import Course, Source
from answertree.teaching.source.including import all_scripts, files_of
from answertree.teaching.wording import counted


def contents_of(loaded: Source | Course, solutions: bool) -> str:
    if isinstance(loaded, Source):
        released = ", with solutions and grading scripts," if solutions else ""
        return counted(len(loaded.assignment.problems), "problem") + released
    names = ", ".join(source.assignment.id for source in loaded.sources if source.released)
    released = f", with the solutions and grading scripts of {names}," if names else ""
    return counted(len(loaded.members), "assignment") + released


def published_files(source: Source, solutions: bool) -> Iterator[Path]:
    """With the solutions, that is also what students have had before."""
    if solutions or source.released:
        scripts = all_scripts(source.assignment.problems)
        yield from (*source.scripts, *source.released_pictures.values())
    else:
        scripts = all_scripts(for_students(source.assignment).problems)
        yield from (*source.paths.values(), *source.pictures.values())
    yield from (source.included[name] for name in files_of(scripts))
