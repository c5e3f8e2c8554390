"""A page for each student, with their questions, answers and marks."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from answertree.teaching.errors import UserError
from answertree.teaching.grading.records import Gradebook, some
from answertree.teaching.grading.spool import Details
from answertree.teaching.grading.term import Term
from answertree.teaching.jobs import Rounds
from answertree.teaching.reports.markup import Renderer
from answertree.teaching.reports.pages import Pages
from answertree.teaching.source import Source
from answertree.teaching.writing import DEVICE_NAMES, remove, replace

_RESERVED = re.compile(rf"({DEVICE_NAMES})(\..*)?|", re.IGNORECASE)
_OUR_PAGE = b'\n<main class="feedback">'  # as every release has written it

Page = tuple[str, Rounds[bytes]]  # its name in the folder, and its content


def write(
    folder: Path,
    sources: Sequence[Source],
    grades: Gradebook | Term,
    details: Sequence[Details],
    renderer: Renderer,
    on_page: Callable[[], None],
) -> Rounds[tuple[int, int]]:
    """Return how many pages were written, and how many of an earlier grading were removed."""
    counts, in_the_way = [], list[str]()
    for name, pages in folders(sources, grades, details, renderer):
        counts.append((yield from _replace_all(folder / name, pages, on_page, in_the_way)))
    if in_the_way:
        raise UserError(
            f"These are not feedback pages, so they were kept: {some(in_the_way, length=200)}. "
            "The pages of those names were not written, and the others were. Use another folder."
        )
    return sum(written for written, _ in counts), sum(removed for _, removed in counts)


def folders(
    sources: Sequence[Source],
    grades: Gradebook | Term,
    details: Sequence[Details],
    renderer: Renderer,
) -> Iterator[tuple[str, Iterator[Page]]]:
    """A course has a folder for each assignment, and beside those, in "", each student's totals."""
    if isinstance(grades, Gradebook):
        yield "", _student_pages(sources[0], grades, details[0], renderer)
        return
    yield "", _standing_pages(grades, renderer)
    names = _file_names([source.assignment.id for source in sources])
    for name, source, book, kept in zip(names, sources, grades.books, details, strict=True):
        yield name, _student_pages(source, book, kept, renderer)


def _student_pages(
    source: Source, book: Gradebook, details: Details, renderer: Renderer
) -> Iterator[Page]:
    pages = Pages(renderer, source.feedback_pictures, source.assignment.language)
    names = _file_names([student.id for student in book.students])
    for name, student in zip(names, book.students, strict=True):
        outcomes = details.of(student.work)
        page = pages.render("feedback.html", student=student, outcomes=outcomes, book=book)
        yield f"{name}.html", page


def _standing_pages(term: Term, renderer: Renderer) -> Iterator[Page]:
    pages = Pages(renderer, {}, term.course.language)
    names = _file_names([student.id for student in term.students])
    for name, student in zip(names, term.students, strict=True):
        yield f"{name}.html", pages.render("standing.html", student=student, term=term)


def _replace_all(
    folder: Path, pages: Iterator[Page], on_page: Callable[[], None], in_the_way: list[str]
) -> Rounds[tuple[int, int]]:
    written = set()
    for name, page in pages:
        path = folder / name
        if os.path.isfile(path) and not (path.is_symlink() or _is_ours(path)):  # noqa: PTH113
            in_the_way.append(str(path))
        else:
            replace(path, (yield from page))
            written.add(name)
        on_page()
    stale = [path for path in folder.glob("*.html") if _is_stale(path, written)]
    for path in stale:
        remove(path)
    return len(written), len(stale)


def _is_stale(path: Path, written: set[str]) -> bool:
    # A file system may keep an older page's capitals for the page that replaced it.
    alike = (path.with_name(name) for name in written if name.casefold() == path.name.casefold())
    if path.name in written or not path.is_file() or any(map(path.samefile, alike)):
        return False
    return _is_ours(path)


def _is_ours(path: Path) -> bool:
    try:
        return _OUR_PAGE in path.read_bytes()
    except OSError:  # then it is not one that we wrote
        return False


def _file_names(ids: Sequence[str]) -> Iterator[str]:
    """Return names that stay in their folder, and differ on any file system."""
    taken: set[str] = set()
    for each in ids:
        stem = re.sub(r"[^\w@.-]+", "_", each)[:50].strip("._")
        stem = f"student-{stem}" if _RESERVED.fullmatch(stem) else stem
        name, count = stem, 1
        while name.casefold() in taken:
            count += 1
            name = f"{stem} ({count})"
        taken.add(name.casefold())
        yield name
