"""Short names for answers. Those that stand side by side never look the same."""

from collections import Counter
from functools import lru_cache

from answertree import fields
from answertree.fields import Field, Kind, group
from answertree.fields.kinds import clip
from answertree.tree import Tree, shared_length
from answertree.worksheet.edits import kind_in

_HEAD = 10
_BEFORE_DIFFERENCE = 8
_TAIL = 28

# Every keystroke redraws its problem, and nearly all of these come out as they did before.
label = lru_cache(maxsize=4096)(fields.short)


@lru_cache(maxsize=256)
def distinct_labels(field: Field, values: tuple[str, ...]) -> dict[str, str]:
    """Label each of `values`, showing where long ones differ.

    >>> long = "a list that goes on and on, and on, before it gets to "
    >>> list(distinct_labels(Field(), ("2", long + "this", long + "that")).values())
    ['2', 'a list tha…ts to this', 'a list tha…ts to that']
    """
    labels = {value: label(field, value) for value in values}
    if field.kind is Kind.BLANKS:
        labels |= group.differences(field, values)
    for alike in _lookalikes(labels) if field.kind is not Kind.BLANKS else ():
        texts = {value: " ".join(fields.editable(field, value).split()) for value in alike}
        for value, text in texts.items():
            others = (other for each, other in texts.items() if each != value)
            start = max(shared_length(text, other) for other in others) - _BEFORE_DIFFERENCE
            if start > _HEAD:
                labels[value] = f"{text[:_HEAD]}…{clip(text[start:], _TAIL)}"
    for alike in _lookalikes(labels):  # they differ only in spacing, or in several places
        for number, value in enumerate(alike, 1):
            labels[value] += f" ({number})"
    return labels


def path_labels(tree: Tree, answers: tuple[str, ...]) -> list[str]:
    """Label a whole path, whose questions may not have been asked on this visit."""
    labels = []
    for depth, value in enumerate(answers):
        keys = (node.question for node in tree.siblings(answers[:depth]) if node.value == value)
        kind = kind_in(next(keys, ""))
        labels.append(label(kind or fields.kind_by_look(value), value))
    return labels


def _lookalikes(labels: dict[str, str]) -> list[list[str]]:
    repeated = (text for text, count in Counter(labels.values()).items() if count > 1)
    return [[value for value in labels if labels[value] == text] for text in repeated]
