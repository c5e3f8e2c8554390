"""Finds the matrices, rows and entries in typed text, without reading the entries.

Brackets are paired first. Round ones that only group arithmetic melt into their entry; the rest
become `_Group`s, whose nesting and separators give the shape.
"""

import re
from dataclasses import dataclass
from itertools import groupby

from answertree.fields.kinds import slip
from answertree.fields.syntax import FUNCTIONS

Grid = list[list[str]]

MAX_NESTING = 32
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_TRANSPOSED = r"(?:\^T|\^\{T\}|\^t|ᵀ|')(?![\w'])"
_PIECE = re.compile(rf"[\])}}>](?:{_TRANSPOSED})?|[\[({{<,;]|\s+|[^\[\](){{}}<>,;\s]+")
_PROGRAM_WRAPPER = re.compile(r"\b(?:\w{1,8}\.)?(?:[Mm]atrix|array)(?=\()")
_QUOTED = re.compile(r"""(["'])([^"'\[\],;\s]+)\1""")
_FUNCTION = re.compile(rf"(?:{'|'.join(FUNCTIONS)})$", re.IGNORECASE)
_DIGITS_COMMA_DIGITS = re.compile(r"[0-9]+,[0-9]+")
_DECIMALS_IN_A_LIST = re.compile(r"-?[0-9]+,[0-9]+(?:,\s+-?[0-9]+,[0-9]+)+")
_NO_ENTRY_STARTS_SO = re.compile(r"[0-9]+,0[0-9]+")


@dataclass(frozen=True, slots=True)
class _Group:
    opener: str
    items: list["_Group | str"]  # words, spaces, separators and inner groups
    transposed: bool = False


_Items = list[_Group | str]


def find_grids(text: str) -> list[Grid]:
    """Return the entries of each matrix in `text`. Rows may still differ in length.

    >>> find_grids("[1, 0], [1 + x  -2]")
    [[['1'], ['0']], [['1 + x', '-2']]]
    """
    items = _pair_brackets(_QUOTED.sub(r"\2", _PROGRAM_WRAPPER.sub("", text)))
    grids: list[Grid] = []
    for blank, block in groupby(items, lambda item: isinstance(item, str) and item.count("\n") > 1):
        if not blank:
            grids += _block(list(block))
    return grids


def transposed(grid: Grid) -> Grid:
    check_rectangular(grid)
    return [list(column) for column in zip(*grid, strict=True)]


def check_rectangular(grid: Grid) -> None:
    if not grid or not grid[0]:
        raise slip("empty_matrix")
    for number, row in enumerate(grid, 1):
        if len(row) != len(grid[0]):
            raise slip("ragged", row=number, found=len(row), wanted=len(grid[0]))


def _pair_brackets(text: str) -> _Items:
    stack = [_Group("", [])]
    for found in _PIECE.finditer(text):
        piece = found[0]
        if piece in _CLOSERS:
            if len(stack) > MAX_NESTING:
                raise slip("too_complex")
            stack.append(_Group(piece, []))
        elif piece[0] in ")]}>":
            group = stack.pop()
            if not stack:
                raise slip("unopened", text=piece[0])
            if _CLOSERS[group.opener] != piece[0]:
                raise slip("unclosed", text=group.opener)
            if _is_arithmetic(group, stack[-1].items, text[found.end() : found.end() + 1]):
                _append(stack[-1].items, group.opener + _text(group.items) + piece)
            else:
                stack[-1].items.append(_Group(group.opener, group.items, len(piece) > 1))
        else:
            _append(stack[-1].items, piece)
    if len(stack) > 1:
        raise slip("unclosed", text=stack[-1].opener)
    return stack[0].items


def _is_word(item: _Group | str) -> bool:
    return isinstance(item, str) and not item.isspace() and item not in (",", ";")


def _text(items: _Items) -> str:
    return "".join(item for item in items if isinstance(item, str))


def _append(items: _Items, piece: str) -> None:
    if items and _is_word(piece) and _is_word(items[-1]):
        items[-1] = f"{items[-1]}{piece}"
    else:
        items.append(piece)


def _is_arithmetic(group: _Group, before: _Items, after: str) -> bool:
    """Tell the brackets of `(1+x)/2` and `log(8, 2)` from those of `(1, 0)` and `(1 0)`."""
    if any(isinstance(item, _Group) for item in group.items):
        return False
    word = _text(before[-1:]) if before and _is_word(before[-1]) else ""
    if group.opener != "(":
        return group.opener == "{" and word.endswith(("^", "sqrt"))
    if _FUNCTION.search(word[-12:]):
        return True
    if any(item in (",", ";") for item in group.items):
        return False
    entries = _split_at_spaces(_words(group.items))
    if len(entries) > 1 and (word or (after and after in "*/^")):
        # In `(x -1)/2` the space separates nothing; in `2(1 0)` it does.
        return not any(entry[0].isdigit() for entry in entries[1:])
    return len(entries) == 1


def _words(items: _Items) -> list[str]:
    return [item for item in items if isinstance(item, str) and _is_word(item)]


def _split_at_spaces(words: list[str]) -> list[str]:
    """Join the words of each entry: `1 - 2` is one entry, and `1 -2` is two."""
    entries: list[str] = []
    for word in words:
        last = entries[-1] if entries else ""
        unfinished = last and (last[-1] in "+-*/^" or _FUNCTION.search(last[-12:]))
        if unfinished or (last and (word in ("+", "-") or word[0] in "*/^")):
            entries[-1] += " " + word
        else:
            entries.append(word)
    return entries


def _block(items: _Items) -> list[Grid]:
    """Read what stands between blank lines."""
    groups = _inner_groups(items)
    if not groups:
        return [_flat(items)]
    grids = [grid for group in groups for grid in _bracketed(group)]
    between = _text(items)
    stacked = len(groups) > 1 and "," not in between and ("\n" in between or ";" in between)
    if not stacked or not all(_is_one_line(group) for group in groups):
        return grids
    if any(len(grid) > 1 for grid in grids):
        raise slip("rows_or_vectors")
    return [[grid[0] for grid in grids]]


def _inner_groups(items: _Items) -> list[_Group]:
    groups = [item for item in items if isinstance(item, _Group)]
    if groups and (words := _words(items)):
        raise slip("outside_brackets", text=words[0])
    return groups


def _is_one_line(group: _Group) -> bool:
    flat = not group.transposed and not _inner_groups(group.items)
    return flat and len(_rows(group.items)) == 1


def _is_list_of_rows(group: _Group) -> bool:
    rows = _inner_groups(group.items)
    return bool(rows) and not any(_inner_groups(row.items) for row in rows)


def _bracketed(group: _Group) -> list[Grid]:
    inner = _inner_groups(group.items)
    if not inner:
        # A textbook's `(1, 0)ᵀ` is a row made into a column.
        grids = [_rows(group.items) if group.transposed else _flat(group.items)]
    elif (
        (group.opener == "(" and len(inner) == 1)
        or (group.opener == "{" and inner[0].opener != "{")  # a set of vectors
        or all(map(_is_list_of_rows, inner))  # the stored form
    ):
        grids = [grid for child in inner for grid in _bracketed(child)]
    elif all(_is_one_line(child) for child in inner):
        grids = [[_rows(child.items)[0] for child in inner]]
    elif any(not child.items for child in inner):
        raise slip("empty_matrix")
    else:
        raise slip("nesting")
    return [transposed(grid) for grid in grids] if group.transposed else grids


def _flat(items: _Items) -> Grid:
    """Read entries and separators alone. A single line with commas is a column."""
    rows = _rows(items)
    if not rows:
        raise slip("empty_matrix")
    return transposed(rows) if len(rows) == 1 and "," in items else rows


def _rows(items: _Items) -> Grid:
    lines: list[list[str]] = [[]]
    for item in items:
        if item == ";" or (isinstance(item, str) and item.isspace() and "\n" in item):
            lines.append([])
        elif isinstance(item, str):
            lines[-1].append(item)
    return [_entries(line) for line in lines if "".join(line).strip()]


def _entries(line: list[str]) -> list[str]:
    while line[-1].isspace():
        line = line[:-1]
    line = line[line[0].isspace() :]
    text = "".join(line)
    if "," in line:
        if doubt := _DECIMALS_IN_A_LIST.fullmatch(text) or _NO_ENTRY_STARTS_SO.search(text):
            raise slip("decimal_comma", text=doubt[0].split(", ")[0])
        cells = _split_at(line[:-1] if line[-1] == "," else line, ",")
    elif any(item.isspace() and "\t" in item for item in line):
        tabs = [tab for item in line for tab in (["\t"] * item.count("\t") or [item])]
        cells = _split_at(tabs, "\t")
    else:
        return _split_at_spaces([item for item in line if not item.isspace()])
    if not all(cells):
        raise slip("empty_entry")
    if any(len(cell) > 1 for cell in cells):
        if doubt := _DIGITS_COMMA_DIGITS.search(text):
            raise slip("decimal_comma", text=doubt[0])
        raise slip("mixed_separators", text=text)
    return [cell[0] for cell in cells]


def _split_at(line: list[str], separator: str) -> list[list[str]]:
    """Return, for each stretch between separators, the entries that spaces would make of it."""
    cells: list[list[str]] = [[]]
    for item in line:
        if item == separator:
            cells.append([])
        elif not item.isspace():
            cells[-1].append(item)
    return [_split_at_spaces(words) for words in cells]
