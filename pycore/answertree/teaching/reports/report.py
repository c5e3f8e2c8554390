"""One page about the whole class, for an assignment or for a course."""

from collections import Counter
from collections.abc import Sequence

from answertree.teaching.grading.outcomes import STOPPED
from answertree.teaching.grading.records import Gradebook
from answertree.teaching.grading.spool import Details
from answertree.teaching.grading.term import Term
from answertree.teaching.jobs import Rounds
from answertree.teaching.reports.markup import Renderer
from answertree.teaching.reports.pages import Pages
from answertree.teaching.reports.summary import spread, summarise
from answertree.teaching.source import Source


def render(
    sources: Sequence[Source],
    grades: Gradebook | Term,
    details: Sequence[Details],
    renderer: Renderer,
) -> Rounds[bytes]:
    # Two assignments may each have a "figure.png". No picture is better than the other's.
    names = Counter(name for source in sources for name in source.released_pictures)
    pictures = (pair for source in sources for pair in source.released_pictures.items())
    pages = Pages(renderer, {name: path for name, path in pictures if names[name] == 1})
    if isinstance(grades, Gradebook):
        summary = summarise(grades, details[0].of)
        return pages.render("report.html", book=grades, summary=summary, stopped=STOPPED)
    pairs = zip(grades.books, details, strict=True)
    return pages.render(
        "course-report.html",
        term=grades,
        weeks=[(book, summarise(book, kept.of)) for book, kept in pairs],
        totals=spread([student.total for student in grades.students], grades.out_of),
        stopped=STOPPED,
    )
