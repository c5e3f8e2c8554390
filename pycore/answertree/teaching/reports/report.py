"""One page about the whole class."""

from collections.abc import Sequence

from answertree.teaching.grading.marking import Outcome
from answertree.teaching.grading.outcomes import STOPPED
from answertree.teaching.grading.records import Gradebook, Marked, Miss
from answertree.teaching.reports.pages import Pages
from answertree.teaching.reports.summary import summarise
from answertree.teaching.site import Kit
from answertree.teaching.source import Source


class Report:
    def __init__(self, source: Source, kit: Kit) -> None:
        self._pages = Pages(source, kit)
        self._examples: dict[tuple[int, Miss], tuple[int, Outcome]] = {}

    def keep(self, work: Marked, outcomes: Sequence[Outcome]) -> None:
        """Remember one example of each miss: the earliest file's, however the runs were timed."""
        for problem, (miss, outcome) in enumerate(zip(work.misses, outcomes, strict=True)):
            known = self._examples.get((problem, miss)) if miss else None
            if miss and (known is None or work.number < known[0]):
                self._examples[problem, miss] = work.number, outcome._replace(parts=(), closing="")

    def render(self, book: Gradebook) -> bytes:
        examples = {key: outcome for key, (_, outcome) in self._examples.items()}
        return self._pages.render(
            "report.html", book=book, summary=summarise(book), examples=examples, stopped=STOPPED
        )
