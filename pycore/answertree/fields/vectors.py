"""A vector as textbooks write it, `3i - 4j` or `5<1, 2>`, turned into a list of its entries."""

import re
from fractions import Fraction

from answertree.fields.forms import refuse_doubtful
from answertree.fields.grammar import parse
from answertree.fields.kinds import Unreadable
from answertree.fields.matrices import read_matrices
from answertree.fields.pieces import MAX_LENGTH, outside_brackets
from answertree.fields.spelling import spell
from answertree.fields.syntax import (
    Negation,
    Node,
    Number,
    Operation,
    Variable,
    variables_in,
    with_children,
)
from answertree.fields.tokens import Dialect

_UNITS = ("i", "j", "k")
_DIALECT = Dialect(_UNITS, others=True)
_BETWEEN_TERMS = re.compile(r"(?<=.)[-+]")
_SCALED = re.compile(r"([^<⟨\[,;\n]+?) *\*? *([<⟨\[][^<⟨\[]*[>⟩\]])")


def as_entries(text: str, length: int | None) -> str:
    """Return `text` as `[a, b]` if it is in one of these notations, and otherwise unchanged.

    >>> as_entries("j", 3), as_entries("k -2k", None)
    ('[0, 1, 0]', 'k -2k')
    """
    if len(text) > MAX_LENGTH:
        return text
    try:
        entries = _scaled(text) or _along_units(text, length)
    except Unreadable:  # left to the usual notation, which reads it or names the slip
        return text
    return f"[{', '.join(entries)}]" if entries else text


def is_along_units(text: str) -> bool:
    """Tell whether `text` is such as `3i - 4j`, which may lie in the plane or in space."""
    return as_entries(text, 2) != as_entries(text, 3)


def _scaled(text: str) -> list[str]:
    if not (found := _SCALED.fullmatch(text.strip())):
        return []
    factor = _tree(found[1])
    if outside_brackets(found[1], _BETWEEN_TERMS):  # `1 + 2<3, 4>` is no multiple
        return []
    [rows, *others] = read_matrices(found[2])
    if others or min(len(rows), len(rows[0])) > 1 or variables_in(factor):
        return []
    return [f"({spell(factor)})*({entry})" for row in rows for entry in row]


def _along_units(text: str, length: int | None) -> list[str]:
    if re.search("[,;\n]", text) or not re.search("[ijk]", text):
        return []
    tree = _tree(text)
    used = _units_in(tree)
    # `k -2k` is two entries, as in any matrix.
    if not _is_vector(tree) or (len(used) == 1 and len(read_matrices(text)[0][0]) > 1):
        return []
    count = 3 if "k" in used or length == 3 else 2
    return [spell(_component(tree, unit)) for unit in _UNITS[:count]]


def _tree(text: str) -> Node:
    refuse_doubtful(text)
    return parse(text, _DIALECT)


def _units_in(node: Node) -> set[str]:
    return variables_in(node) & set(_UNITS)


def _is_vector(node: Node) -> bool:
    match node:
        case Variable(name):
            return name in _UNITS
        case Negation(operand):
            return _is_vector(operand)
        case Operation("+" | "-", left, right):
            return _is_vector(left) and _is_vector(right)
        case Operation("*" | "/", left, right) if not _units_in(right):
            return _is_vector(left)
        case Operation("*", left, right):
            return not _units_in(left) and _is_vector(right)
        case _:
            return False


def _component(node: Node, unit: str) -> Node:
    if isinstance(node, Variable) and node.name in _UNITS:
        return Number(Fraction(node.name == unit))
    if _units_in(node) and unit not in _units_in(node):
        return Number(Fraction(0))
    return with_children(node, lambda child: _component(child, unit))
