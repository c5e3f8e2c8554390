"""The comment on an `input()` line, which names the kind of field."""

import re

from answertree.fields.kinds import Field, Kind
from answertree.fields.lookalikes import plain_line

_KINDS = {
    "matrix": Kind.MATRIX,
    "matrixlist": Kind.MATRIX,
    "textarea": Kind.TEXTAREA,
    "checkbox": Kind.CHECKBOX,
    "radio": Kind.RADIO,
}
_NAME = re.compile(rf"#\s*({'|'.join(_KINDS)})\b[ \t]*", re.IGNORECASE)
# After a tag may come another comment, or a setting such as `rows=5`; prose makes it prose.
_END = re.compile(r"\s*(?:$|#|\w+\s*=|score\s*\()")
# No prose starts like this, so anything may follow it.
_SHAPED = re.compile(r"#\s*matrix(?:list)?\(\s*([0-9]+)\s*,\s*([0-9]+)\s*\)", re.IGNORECASE)


def parse_tag(comment: str) -> Field:
    """Return the field that a comment asks for, with or without its leading `#`.

    >>> parse_tag("# the basis  #matrix(3,1) #score = 0.5").parameters
    ('3', '1')
    >>> parse_tag("# matrix of the map") == Field()
    True
    """
    comment = f"#{comment}"
    for tag in _NAME.finditer(comment):
        if shaped := _SHAPED.match(comment, tag.start()):
            return Field(Kind.MATRIX, shaped.groups())
        inside, end = _bracketed(comment, tag.end())
        if _END.match(comment, end):
            return Field(_KINDS[tag[1].lower()], _split(inside))
    return Field()


def _bracketed(comment: str, start: int) -> tuple[str, int]:
    """Return what stands in the brackets that open at `start`, if any, and where they end."""
    if not comment.startswith("(", start):
        return "", start
    # The first `)` that can end the tag, so that options such as `f(x)` and `(0, 1]` survive.
    closers = [i for i in range(start, len(comment)) if comment[i] == ")"]
    endings = [i for i in closers if _END.match(comment, i + 1)]
    for end in endings:
        inside = comment[start + 1 : end]
        if end == endings[-1] or inside.count("(") == inside.count(")"):
            return inside, end + 1
    return "", start


_PARAMETER = re.compile(
    r"""\s*(?:"([^"]*)"|'([^']*)')\s*(?:,|$)|((?:[(\[{][^()\[\]{}]*[)\]}]|[^,])*)(?:,|$)"""
)


def _split(inside: str) -> tuple[str, ...]:
    """Split at the commas that stand outside quotes and brackets."""
    parts = (plain_line("".join(groups)) for groups in _PARAMETER.findall(inside))
    return tuple(part for part in parts if part)
