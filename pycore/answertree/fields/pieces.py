"""What the blanks' grammars share: cutting text outside brackets, and reading each piece."""

import re

from answertree.fields.forms import refuse_doubtful
from answertree.fields.grammar import parse
from answertree.fields.kinds import Field, slip
from answertree.fields.lookalikes import plain_mathematics
from answertree.fields.numerals import without_groups
from answertree.fields.syntax import Node
from answertree.fields.tokens import Dialect

ANY_LETTER = "*"  # among a field's variables: others are allowed too
RELATIONS = "="  # among them too: the members of this set or list may be equations
MAX_LENGTH = 2_000
MAX_MEMBERS = 50

# In the page's six languages. Spanish `o` and `y` may be variables, so a value must come before.
_JOINER = (
    r"(?<![-+*/^<>=≤≥≠(,;\s])\s*"
    r"(?:(?<=[\s)\]}}])(?:{})(?=[\s(\[{{])(?!\s*[-+*/^]?\s*=)|{})\s*"
)
_OR, _AND = r"(?i:or|ou|oder|أو)|o(?! *[-+*/^<>≤≥≠])", r"(?i:and|et|und|و)|y(?= +[\w(])"
OR = re.compile(_JOINER.format(_OR, r"或者?|∨|(?:, |(?<=[0-9]))(?:or|ou|oder) "))
AND = re.compile(_JOINER.format(_AND, r"且|和|∧|&&?|, et |(?:, |(?<=[0-9]))(?:and|und) "))

_NAME = r"[^\W\d]\w{0,11}"
_LABEL = re.compile(
    rf"(?P<name>{_NAME})(?:/{_NAME}|'*(?:\([\w, .-]{{1,12}}\))?)\s*[=≈](?![=<>])\s*"
)
_PLUS_OR_MINUS = re.compile(r"±|∓|\+/?-|-/\+")
_DOUBTFUL_COMMA = re.compile(
    r"[0-9]+,0[0-9]+|(?<![0-9,])[0-9]+,[0-9]+(?=, )|(?<=, )-?[0-9]+,[0-9]+"
)
_BRACKET = re.compile(r"[(\[{]|([)\]}])")
_SIGNS = str.maketrans({"⩽": "≤", "⩾": "≥", "≦": "≤", "≧": "≥"})


def tidy(text: str) -> str:
    """Return one line of plain mathematics, short enough to read at every keystroke."""
    if len(text) > MAX_LENGTH:
        raise slip("too_long", limit=MAX_LENGTH)
    return " ".join(plain_mathematics(text).translate(_SIGNS).split())


def dialect_of(field: Field) -> Dialect:
    listed = tuple(name for name in field.parameters if name not in (ANY_LETTER, RELATIONS))
    return Dialect(listed, others=ANY_LETTER in field.parameters)


def expression(text: str, dialect: Dialect) -> Node:
    if not text.strip():
        raise slip("missing_value")
    text = without_groups(text.strip())
    refuse_doubtful(text)
    return parse(text, dialect)


def unlabelled(text: str) -> str:
    """Drop a name for the answer, such as `x =`, `f'(x) =` or `dy/dx =`.

    >>> unlabelled("f'(x) = 2x"), unlabelled("x = 2x - 1")
    ('2x', 'x = 2x - 1')
    """
    text = text.removeprefix("=").removeprefix("≈").lstrip() or text
    label = _LABEL.match(text)
    if not label or not (rest := text[label.end() :]) or "=" in rest:
        return text
    is_equation = re.search(rf"(?<![^\W\d]){re.escape(label['name'])}(?!\w)", rest)
    return text if is_equation and label[0].rstrip("=≈ ") == label["name"] else rest


def split(text: str, separator: re.Pattern[str]) -> list[str]:
    """Cut `text` at each `separator` that stands outside all brackets.

    >>> split("f(1, 2), 3", re.compile(","))
    ['f(1, 2)', '3']
    """
    pieces, start = [], 0
    for found in outside_brackets(text, separator):
        pieces.append(text[start : found.start()].strip())
        start = found.end()
    if len(pieces) >= MAX_MEMBERS:
        raise slip("too_many_entries", limit=MAX_MEMBERS)
    return [*pieces, text[start:].strip()]


def outside_brackets(text: str, pattern: re.Pattern[str]) -> list[re.Match[str]]:
    matches, depth, position = [], 0, 0
    for found in pattern.finditer(text):
        for bracket in _BRACKET.finditer(text, position, found.start()):
            depth += -1 if bracket[1] else 1
        position = found.start()
        if not depth:
            matches.append(found)
    return matches


def inside(text: str, *pairs: str) -> str | None:
    """Return what stands in the brackets, if one of `pairs` encloses the whole of `text`."""
    if text[:1] + text[-1:] not in pairs:
        return None
    depth = 0
    for bracket in _BRACKET.finditer(text, 0, len(text) - 1):
        depth += -1 if bracket[1] else 1
        if not depth:
            return None
    return text[1:-1].strip()


_SEMICOLON, _COMMA = re.compile(";"), re.compile(",")


def separated(text: str) -> list[str]:
    """Cut at semicolons, which leaves commas to decimals; or, if there are none, at commas."""
    if len(pieces := split(text, _SEMICOLON)) > 1:
        return pieces
    commas = {found.start() for found in outside_brackets(text, _COMMA)}
    for doubt in _DOUBTFUL_COMMA.finditer(text):
        if doubt.start() + doubt[0].index(",") in commas:
            raise slip("comma_in_list", text=doubt[0])
    return split(text, _COMMA)


def both_signs(text: str) -> list[str]:
    """Return `text` with each sign in place of its `±`; or alone, if it has none."""
    found = _PLUS_OR_MINUS.findall(text)
    if len(found) > 1:
        raise slip("one_plus_minus")
    return [_PLUS_OR_MINUS.sub(sign, text) for sign in "+-"] if found else [text]
