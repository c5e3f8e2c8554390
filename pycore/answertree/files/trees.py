"""The answer tree as JSON: written in one shape, read in two."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from answertree.fields import Field, Kind, canonical, kind_by_look
from answertree.files.saved import Question, SavedInput
from answertree.files.values import as_answer, as_text, as_whole, unknown_keys
from answertree.tree import MAX_DEPTH, Node, Tree

_TREE_KEYS = frozenset({"nodes", "used"})
_NODE_KEYS = frozenset(
    {"inputIndex", "value", "active", "children", "siblings", "question", "used", "lastActive"}
)


def tree_json(tree: Tree) -> dict[str, Any]:
    nodes = _children_json(tree.root, 0, active=True)
    return {**dict(tree.root.extra), "nodes": nodes, "used": tree.root.used}


def _children_json(parent: Node, depth: int, *, active: bool) -> list[dict[str, Any]]:
    entries = []
    for index, node in enumerate(parent.children):
        on_path = active and index == parent.resume
        entry = {
            "inputIndex": depth,
            "value": node.value,
            "active": on_path,
            "children": _children_json(node, depth + 1, active=on_path),
            "question": node.question,
            "used": node.used,
            "lastActive": node.resume,
        }
        entries.append(dict(node.extra) | entry if node.extra else entry)
    return entries


def read_tree(source: Any, inputs: Sequence[SavedInput]) -> tuple[Tree, bool]:
    """Return a tree whose active path is `inputs`, and whether part of `source` was unreadable."""
    reader = _Reader(inputs)
    tree = Tree(reader.root(source))
    answered = [entry for entry in inputs if entry.ready]
    answers = tuple(entry.value for entry in answered)
    if tree.path != answers:
        spine = Node("")
        for entry in reversed(answered):
            node = replace(spine, value=entry.value, question=entry.question.key)
            spine = Node("", children=(node,), resume=0)
        # A union, since `inputs[]` must not evict anything on its way in.
        tree = tree.merge(Tree(spine)).follow(answers, at=0)
    return tree, reader.damaged


class _Reader:
    """Keeps every node that can be read, and notes whether there were others."""

    def __init__(self, inputs: Sequence[SavedInput]) -> None:
        self._inputs = inputs
        self.damaged = False

    def root(self, source: Any) -> Node:
        if isinstance(source, dict) and "nodes" in source:
            extra = tuple(unknown_keys(source, _TREE_KEYS).items())
            root = Node("", used=as_whole(source.get("used")), extra=extra)
            source = source["nodes"]
        else:
            root = Node("")
        children, resume = self._children(source, 0, on_path=True)
        return replace(root, children=children, resume=resume)

    def _children(
        self, source: Any, depth: int, *, on_path: bool
    ) -> tuple[tuple[Node, ...], int | None]:
        """Read one field's answers. `on_path` says that `inputs[]` describes this very field."""
        if source and depth >= MAX_DEPTH:
            self.damaged = True
            return (), None
        nodes: dict[str, Node] = {}
        active = None
        for entry, is_active in self._entries(source):
            node = self._node(entry, depth, on_path=on_path)
            if node.value in nodes:  # two spellings of one answer
                twins = Tree(nodes[node.value]), Tree(node)
                first, second = reversed(twins) if is_active else twins
                node = first.merge(second, keep_active=True).root
            nodes[node.value] = node
            if is_active and active is None:
                active = node.value
        return tuple(nodes.values()), None if active is None else list(nodes).index(active)

    def _entries(self, source: Any) -> Iterator[tuple[dict[str, Any], bool]]:
        """Flatten either shape into entries, each with whether it is the active one."""
        waiting: list[tuple[Any, bool]] = []
        if isinstance(source, list):
            waiting = [(entry, False) for entry in reversed(source)]
        elif isinstance(source, dict):  # the earlier shape: the keyed node is the active one
            waiting = [(entry, True) for entry in reversed(source.values())]
        elif source is not None:
            self.damaged = True
        while waiting:
            entry, keyed = waiting.pop()
            if not isinstance(entry, dict) or entry.get("value") is None:
                self.damaged = True
                continue
            yield entry, keyed or entry.get("active") is True
            siblings = entry.get("siblings") or []
            if isinstance(siblings, list):
                waiting.extend((sibling, False) for sibling in reversed(siblings))
            else:
                self.damaged = True

    def _node(self, entry: dict[str, Any], depth: int, *, on_path: bool) -> Node:
        value = as_answer(entry["value"])
        asked = self._inputs[depth] if depth < len(self._inputs) else None
        if "question" in entry:
            question = as_text(entry["question"])
        else:
            value, question = _as_ours(value, asked, on_path=on_path)
        on_path = on_path and asked is not None and asked.value == value
        children, resume = self._children(entry.get("children"), depth + 1, on_path=on_path)
        if resume is None and children:
            # Other tools mark only the active path, so off it the latest answer comes back.
            last = entry.get("lastActive", None if on_path else len(children) - 1)
            resume = last if type(last) is int and 0 <= last < len(children) else None
        extra = tuple(unknown_keys(entry, _NODE_KEYS).items())
        return Node(value, question, as_whole(entry.get("used")), children, resume, extra)


def _as_ours(value: str, asked: SavedInput | None, *, on_path: bool) -> tuple[str, str]:
    """Give another tool's node a canonical value, and the question that it most likely answers."""
    if asked is not None and on_path:
        return canonical(asked.question.field.kind, value), asked.question.key
    kind = kind_by_look(value)
    if kind is Kind.MATRIX:
        value = canonical(kind, value)
    if asked is not None and (kind is Kind.MATRIX) == (asked.question.field.kind is Kind.MATRIX):
        return value, asked.question.key
    return value, Question(Field(kind)).key
