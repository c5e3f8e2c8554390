"""Answers as a tree.

Changing an answer re-runs the script, which may then ask something else, so a flat list of answers
must throw away all that followed. Here the old answer stays beside the new one with the work below
it. A node is one answer to one `input()` call, its children answer the next call, and one path
from the top is active.

Trees are immutable: each operation returns a new tree that shares what did not change, or the same
tree if nothing did. A field is addressed by `above`, the answers that lead to it. Values are
compared as they are, so callers pass canonical ones. The time, `at`, is any rising integer.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

MAX_SIBLINGS = 20
MAX_DEPTH = 200


@dataclass(frozen=True, slots=True)
class Node:
    """One answer, with the work that followed it."""

    value: str
    question: str = ""  # names what was asked; empty if unknown
    used: int = 0  # when it was last on the active path as that changed
    children: tuple["Node", ...] = ()  # in the order first tried
    resume: int | None = None  # index of the child last active; None ends the path here
    extra: tuple[tuple[str, Any], ...] = ()  # another tool's keys, kept for the saved file

    @property
    def resumed(self) -> "Node | None":
        """The child that comes back with this answer."""
        return None if self.resume is None else self.children[self.resume]

    @property
    def below(self) -> tuple[str, ...]:
        """All the answers that come back with this one."""
        return tuple(node.value for node in _descend(self))

    @property
    def descendants(self) -> int:
        """How many answers hang below this one, on any branch."""
        count, level = 0, self.children
        while level:
            count += len(level)
            level = tuple(child for node in level for child in node.children)
        return count


@dataclass(frozen=True, slots=True)
class Suggestion:
    node: Node
    under: Node | None  # the answer it followed in another branch; None for the field's own


@dataclass(frozen=True, slots=True)
class Tree:
    """Every answer that one student gave to one problem.

    >>> tree = Tree().commit([], "2", at=1).commit(["2"], "[1, 0]", at=2)
    >>> tree.commit([], "3", at=3).path
    ('3',)
    >>> tree.commit([], "3", at=3).step([], -1, at=4).path
    ('2', '[1, 0]')
    """

    root: Node = Node("")  # stands above the first field, and is no answer

    @property
    def path(self) -> tuple[str, ...]:
        """The active answers."""
        return self.root.below

    @property
    def active(self) -> tuple[Node, ...]:
        """The nodes of the active path."""
        return tuple(_descend(self.root))

    def siblings(self, above: Sequence[str]) -> tuple[Node, ...]:
        """Return every answer tried in one field, in the order first tried."""
        return self._parent(above).children

    def commit(self, above: Sequence[str], value: str, question: str = "", *, at: int) -> "Tree":
        """Answer a field. An answer tried before comes back with its branch."""
        return self._graft(above, Node(value, question), at)

    def take(self, above: Sequence[str], value: str, question: str = "", *, at: int) -> "Tree":
        """Answer with a suggestion, copying from its branch the path last active below it."""
        for suggestion in self.suggestions(above, question):
            if suggestion.node.value == value and suggestion.under is not None:
                return self._graft(above, _copy_branch(suggestion.node), at)
        return self.commit(above, value, question, at=at)

    def step(self, above: Sequence[str], by: int, *, at: int) -> "Tree":
        """Go to the next (1) or previous (-1) answer tried in a field, round and round."""
        parent = self._parent(above)
        if not parent.children:
            return self
        outside = -1 if by > 0 else 0
        start = outside if parent.resume is None else parent.resume
        return self.commit(above, parent.children[(start + by) % len(parent.children)].value, at=at)

    def follow(self, answers: Sequence[str], *, at: int) -> "Tree":
        """Make exactly these answers the active path, adding any that are new and dropping none.

        This is also how a field is cleared: follow the answers above it.
        """
        _check_depth(len(answers))
        return self._changed_to(_along(self.root, answers, _end_path), at)

    def suggestions(self, above: Sequence[str], question: str) -> tuple[Suggestion, ...]:
        """Return the field's own answers, then other branches' to that question; latest first."""
        parents = [self.root]
        for _ in above:
            parents = [child for parent in parents for child in parent.children]
        own: list[tuple[Node, Node | None]] = [(node, None) for node in self.siblings(above)]
        others: list[tuple[Node, Node | None]] = [
            (node, parent)
            for parent in parents
            for node in parent.children
            if node.question == question
        ]
        distinct: dict[str, Suggestion] = {}
        for group in (own, others):
            for node, under in sorted(group, key=lambda found: -found[0].used):
                if node.value not in distinct:
                    distinct[node.value] = Suggestion(node, under)
        return tuple(distinct.values())

    def next_evicted(self, above: Sequence[str]) -> Node | None:
        """Return the answer that one more new answer in this field would drop."""
        return _next_evicted(self._parent(above))

    def merge(self, other: "Tree", *, keep_active: bool = False) -> "Tree":
        """Return the union, in which nothing is evicted.

        The path used last is active, or with `keep_active` this tree's, if it has one.
        """
        if keep_active:
            leader = self if self.path else other
        else:
            leader = other if other.root.used > self.root.used else self
        root = _along(_union(self.root, other.root), leader.path, _end_path)
        return self if root is self.root else Tree(root)

    def _parent(self, above: Sequence[str]) -> Node:
        node = self.root
        for value in above:
            index = _index(node, value)
            if index is None:
                return Node(value)
            node = node.children[index]
        return node

    def _graft(self, above: Sequence[str], answer: Node, at: int) -> "Tree":
        _check_depth(len(above) + 1)

        def add(parent: Node) -> Node:
            index = _index(parent, answer.value)
            if index is not None:
                known = parent.children[index]
                if answer.question not in ("", known.question):  # the script was edited
                    known = replace(known, question=answer.question)
                return _select(parent, index, known)
            evicted = _next_evicted(parent)
            kept = tuple(child for child in parent.children if child is not evicted)
            return replace(parent, children=(*kept, answer), resume=len(kept))

        return self._changed_to(_along(self.root, above, add), at)

    def _changed_to(self, root: Node, at: int) -> "Tree":
        if root is self.root:
            return self
        # A clock that was set back must not make new work look old.
        return Tree(_touch(root, max(at, self.root.used + 1)))


def shared_length(first: Sequence[str], second: Sequence[str]) -> int:
    """Return how many answers two paths have in common before they part."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(first), len(second)))


def _check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise ValueError(f"a path holds at most {MAX_DEPTH} answers, not {depth}")


def _descend(node: Node) -> Iterator[Node]:
    while node.resume is not None:
        node = node.children[node.resume]
        yield node


def _index(parent: Node, value: str) -> int | None:
    for index, child in enumerate(parent.children):
        if child.value == value:
            return index
    return None


def _select(parent: Node, index: int, child: Node) -> Node:
    """Put `child` at `index`, which may be one past the end, and resume there."""
    if parent.resume == index and parent.children[index] is child:
        return parent
    children = (*parent.children[:index], child, *parent.children[index + 1 :])
    return replace(parent, children=children, resume=index)


def _along(node: Node, answers: Sequence[str], finish: Callable[[Node], Node]) -> Node:
    """Make `answers` active below `node`, and apply `finish` to the last of them."""
    if not answers:
        return finish(node)
    index = _index(node, answers[0])
    if index is None:
        return _select(node, len(node.children), _along(Node(answers[0]), answers[1:], finish))
    return _select(node, index, _along(node.children[index], answers[1:], finish))


def _end_path(node: Node) -> Node:
    return node if node.resume is None else replace(node, resume=None)


def _touch(node: Node, at: int) -> Node:
    if node.resume is not None:
        node = _select(node, node.resume, _touch(node.children[node.resume], at))
    return replace(node, used=at)


def _next_evicted(parent: Node) -> Node | None:
    if len(parent.children) < MAX_SIBLINGS:
        return None
    idle = (child for child in parent.children if child is not parent.resumed)
    return min(idle, key=lambda child: child.used)


def _copy_branch(node: Node) -> Node:
    if node.resumed is None:
        return Node(node.value, node.question)
    return Node(node.value, node.question, children=(_copy_branch(node.resumed),), resume=0)


def _union(mine: Node, theirs: Node) -> Node:
    children = {child.value: child for child in mine.children}
    unchanged = True
    for child in theirs.children:
        known = children.get(child.value)
        children[child.value] = child if known is None else _union(known, child)
        unchanged = unchanged and children[child.value] is known
    latest, other = (theirs, mine) if theirs.used > mine.used else (mine, theirs)
    question = latest.question or other.question
    extra = tuple((dict(theirs.extra) | dict(mine.extra)).items())
    if unchanged and latest is mine and question == mine.question and len(extra) == len(mine.extra):
        return mine
    resume = None if latest.resumed is None else list(children).index(latest.resumed.value)
    return Node(mine.value, question, latest.used, tuple(children.values()), resume, extra)
