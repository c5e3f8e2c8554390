"""Several blanks as one answer: a JSON array of their texts.

The field names each blank's form and no more, since it travels with every keystroke. So a group
is stored whatever its blanks hold, and each blank is read later, by its own field.
"""

import json
from collections.abc import Iterable, Sequence

from answertree.fields.kinds import Field, Kind, Unreadable, clip
from answertree.fields.lookalikes import plain
from answertree.fields.nesting import shallow_json
from answertree.fields.record import Record
from answertree.messages import say

MAX_GROUP = 100_000
_LABEL_WIDTH = 40
_SHOWN_WHOLE = 3  # blanks


def group_of(blanks: Iterable[Field]) -> Field:
    return Field(Kind.BLANKS, tuple(blank.form or blank.kind.value for blank in blanks))


def joined(texts: Iterable[str]) -> str:
    """Return the stored value of a group with these texts.

    >>> joined(["−2", ""]), joined([" ", ""])
    ('["-2",""]', '')
    """
    listed = [plain(text) for text in texts]
    return json.dumps(listed, ensure_ascii=False, separators=(",", ":")) if any(listed) else ""


def texts(field: Field, value: str) -> tuple[str, ...]:
    """Return a text for each blank, even from a value that was given for more or fewer."""
    found, count = _split(field, value), len(field.parameters)
    return (*found, *[""] * count)[: count or None]


def _split(field: Field, typed: str) -> list[str]:
    if not typed.strip():
        return []
    lone = len(field.parameters) == 1
    # A lone blank takes plain text, and `[3]` may be a list of one number.
    number = float if lone else str
    try:
        found = shallow_json(typed, parse_int=number, parse_float=number, strict=False)
    except (ValueError, RecursionError):
        return [typed]
    if not isinstance(found, list) or not all(isinstance(each, str | None) for each in found):
        return [typed]
    return [typed] if lone and not found else [each or "" for each in found]


def _read(field: Field, typed: str) -> str:
    found, count = _split(field, typed), len(field.parameters)
    if count and len(found) != count:
        raise Unreadable(say("blanks.count", count=count))
    return joined(found)


def brief(text: str, width: int = _LABEL_WIDTH) -> str:
    """Return one blank's text on one short line."""
    return clip("; ".join(text.splitlines()), width) or "–"


def _label(field: Field, value: str) -> str:
    found = texts(field, value) if value else ()
    return " · ".join(brief(text, max(_LABEL_WIDTH // len(found), 8)) for text in found)


def differences(field: Field, values: Sequence[str]) -> dict[str, str]:
    """Label the values of a group too large to show whole, by the blanks in which they differ.

    >>> differences(Field(parameters=("",) * 4), ['["1","2","3","4"]', '["1","5","3",""]'])
    {'["1","2","3","4"]': '[2] 2 · [4] 4', '["1","5","3",""]': '[2] 5 · [4] –'}
    """
    rows = {value: texts(field, value) for value in values if value}
    columns = list(zip(*rows.values(), strict=False))
    varied = [position for position, column in enumerate(columns) if len(set(column)) > 1]
    if len(columns) <= _SHOWN_WHOLE or not 0 < len(varied) < len(columns):
        return {}
    width = max(_LABEL_WIDTH // len(varied), 8)
    return {
        value: clip(" · ".join(f"[{at + 1}] {brief(row[at], width)}" for at in varied), 60)
        for value, row in rows.items()
    }


RECORD = Record(
    _read,
    lambda field: (joined([text] * (len(field.parameters) or 1)) for text in ("0", "1")),
    show=lambda field, value: joined(texts(field, value)),
    label=_label,
    verbatim=True,  # a curly quote inside a text must not become the one that ends it
    limit=MAX_GROUP,
)
