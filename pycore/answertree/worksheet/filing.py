"""Whether the last download holds the work, judged by content and never by the clock."""

from collections.abc import Iterable
from dataclasses import dataclass

from answertree.files import SavedProblem, fingerprint
from answertree.tree import Node, Tree
from answertree.worksheet.keeping_protocol import FileStanding


@dataclass(frozen=True, order=True, slots=True)
class Download:
    at: int = 0
    content: str = ""
    sure: bool = False  # that the browser let the file out


class Filing:
    def __init__(self) -> None:
        self.last = Download()
        # A keystroke changes no tree, so it should not cost a walk through each.
        self._trees: dict[tuple[str | None, int | None], tuple[Tree, str]] = {}

    def note(self, content: str, *, sure: bool, at: int) -> None:
        self.last = Download(max(at, self.last.at + 1), content, sure)

    def standing(self, works: Iterable[SavedProblem]) -> FileStanding:
        begun = [work for work in works if work.is_begun]
        if not begun:
            return "empty"
        if not self.last.content or self.last.content != self.content(begun):
            return "changed"
        return "filed" if self.last.sure else "unsure"

    def content(self, works: Iterable[SavedProblem]) -> str:
        """Digest every answer and draft, and which answers are active."""
        return fingerprint(sorted(self._of_problem(work) for work in works if work.is_begun))

    def _of_problem(self, work: SavedProblem) -> str:
        key = (work.id, work.seed)
        if key not in self._trees or self._trees[key][0] is not work.tree:
            self._trees[key] = (work.tree, fingerprint(work.tree.path, _below(work.tree.root)))
        drafts = (*work.drafts.items(), *work.stranded)
        return fingerprint(key, self._trees[key][1], sorted((a, d.text) for a, d in drafts))


def _below(root: Node) -> list[tuple[int, str]]:
    """List the answers depth first, in an order that merging does not change."""
    found, waiting = [], [(0, root)]
    while waiting:
        depth, node = waiting.pop()
        found.append((depth, node.value))
        waiting += [(depth + 1, child) for child in sorted(node.children, key=lambda n: n.value)]
    return found
