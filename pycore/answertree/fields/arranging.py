"""Answers made of a question's own options: one, several, an order, or pairs.

A field's parameters are its options' names, and the text holds a name or a pair on each line. So
an answer keeps its meaning when the teacher adds an option or moves one.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, islice, permutations, product
from string import ascii_uppercase

from answertree.fields.kinds import Field, Unreadable, clip, slip
from answertree.fields.record import Record
from answertree.messages import say

CHOICE, CHOICES, ORDER, MATCH = "choice", "choices", "order", "match"
ARROW = " → "
_ANY_ARROW = re.compile(r"\s*(?:→|->)\s*")
_GUESSES = 24


def letter(position: int) -> str:
    """Return what stands for the option at `position` where its name is not to be typed."""
    rounds, place = divmod(position, len(ascii_uppercase))
    return ascii_uppercase[place] * (rounds + 1)


def takes_letters(names: Sequence[str]) -> bool:
    """Say whether a letter can stand for an option, and not be mistaken for another's name."""
    return not any(len(name) == 1 and name.isalpha() for name in names)


def matching(left: Sequence[str], right: Sequence[str]) -> Field:
    return Field(parameters=(*left, "", *right), form=MATCH)


def sides(field: Field) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the names that are to be matched, if any, and those that are to be chosen from."""
    names = field.parameters
    if "" not in names:
        return (), names
    return names[: names.index("")], names[names.index("") + 1 :]


def picked(field: Field, text: str) -> tuple[str, ...]:
    """Return the options that `text` names, in its order."""
    whole = field.form == CHOICE or _find(field.parameters, text)
    names = tuple(_option(field.parameters, each) for each in ([text] if whole else _items(text)))
    _refuse_repeats(names)
    return names


def paired(field: Field, text: str) -> dict[str, str]:
    """Return what `text` matches with each name on the left, in the order that those stand."""
    left, right = sides(field)
    pairs = [_pair(left, right, each) for each in _pair_items(left, right, text)]
    _refuse_repeats([name for name, _ in pairs])
    return dict(sorted(pairs, key=lambda pair: left.index(pair[0])))


def pairs_text(pairs: dict[str, str]) -> str:
    return "\n".join(ARROW.join(pair) for pair in pairs.items())


def _items(text: str) -> list[str]:
    """At a terminal, a list is typed on one line."""
    separator = next((sign for sign in "\n;" if sign in text), ",")
    return [each.strip() for each in text.split(separator) if each.strip()] or [text]


def _pair_items(left: Sequence[str], right: Sequence[str], text: str) -> list[str]:
    return [text] if _find_pair(left, right, text) else _items(text)


def _find(names: Sequence[str], text: str) -> str | None:
    if text in names:
        return text
    alike = [name for name in names if name.casefold() == text.casefold()]
    if len(alike) == 1:
        return alike[0]
    if not takes_letters(names):
        return None
    return next((name for at, name in enumerate(names) if letter(at) == text.upper()), None)


def _option(names: Sequence[str], text: str) -> str:
    if not (name := _find(names, text)):
        raise slip("choice", text=text)
    return name


def _find_pair(left: Sequence[str], right: Sequence[str], text: str) -> tuple[str, str] | None:
    # A name may hold an arrow of its own.
    for arrow in islice(_ANY_ARROW.finditer(text), _GUESSES):
        first, second = _find(left, text[: arrow.start()]), _find(right, text[arrow.end() :])
        if first and second:
            return first, second
    return None


def _pair(left: Sequence[str], right: Sequence[str], text: str) -> tuple[str, str]:
    if not (pair := _find_pair(left, right, text)):
        raise Unreadable(say("blanks.not_a_pair", text=clip(text)))
    return pair


def _refuse_repeats(names: Sequence[str]) -> None:
    for position, name in enumerate(names):
        if name in names[:position]:
            raise Unreadable(say("blanks.twice", text=clip(name)))


def _read_ticked(field: Field, text: str) -> str:
    return "\n".join(sorted(picked(field, text), key=field.parameters.index))


def _read_in_order(field: Field, text: str) -> str:
    return "\n".join(picked(field, text))


def _some(field: Field) -> Iterator[str]:
    names = field.parameters
    yield "\n".join(names)
    every = (each for size in range(1, len(names)) for each in combinations(names, size))
    yield from map("\n".join, islice(every, _GUESSES))


def _orders(field: Field) -> Iterator[str]:
    yield "\n".join(reversed(field.parameters))
    yield from map("\n".join, islice(permutations(field.parameters), _GUESSES))


def _matches(field: Field) -> Iterator[str]:
    left, right = sides(field)
    for chosen in (right, *islice(product(right, repeat=len(left)), _GUESSES)):
        yield pairs_text(dict(zip(left, chosen, strict=False)))


RECORDS = {
    CHOICE: Record(_read_in_order, lambda field: field.parameters),
    CHOICES: Record(_read_ticked, _some),
    ORDER: Record(_read_in_order, _orders),
    MATCH: Record(lambda field, text: pairs_text(paired(field, text)), _matches),
}
