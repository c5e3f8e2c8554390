"""Work on a problem or a variant that is not set just now. It returns if that does."""

from collections.abc import Sequence

from answertree.files import SavedProblem
from answertree.worksheet import ahead
from answertree.worksheet.keeping_protocol import SetAside
from answertree.worksheet.labels import path_labels
from answertree.worksheet.merging import join_file, join_tabs


class Shelf:
    def __init__(self) -> None:
        self._works: dict[tuple[str, int], SavedProblem] = {}
        self.has_news = False  # the student last saw some of this work in its place

    @property
    def works(self) -> list[SavedProblem]:
        return list(self._works.values())

    def add(
        self, work: SavedProblem, *, was_shown: bool = False, opened_at: int | None = None
    ) -> bool:
        """Merge in work from a tab or, with `opened_at`, from a file. Say whether any was new."""
        if work.id is None or work.seed is None or not work.is_begun:
            return False
        known = self._works.get((work.id, work.seed))
        if known is not None:
            work = (
                join_tabs(known, work) if opened_at is None else join_file(known, work, opened_at)
            )
        self._works[work.id or "", work.seed or 0] = work
        self.has_news |= was_shown and work is not known
        return work is not known

    def view(self, problem_ids: Sequence[str]) -> list[SetAside]:
        return [
            {
                "problem": name,
                "number": problem_ids.index(name) + 1 if name in problem_ids else None,
                "labels": path_labels(work.tree, work.tree.path)
                + [ahead.shown(*each) for each in (*work.drafts.items(), *work.stranded)],
            }
            for (name, _), work in self._works.items()
        ]
