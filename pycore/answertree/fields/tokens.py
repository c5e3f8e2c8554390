"""Cuts an expression into numbers, names and signs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from answertree.fields.kinds import Unreadable, slip
from answertree.fields.numerals import VULGAR_FRACTIONS, numeral
from answertree.fields.syntax import (
    CONSTANTS,
    FUNCTIONS,
    GREEK,
    Constant,
    Node,
    Number,
    Variable,
    identity,
    split_subscript,
)

MAX_TOKENS = 400


@dataclass(frozen=True, slots=True)
class Dialect:
    variables: tuple[str, ...] | None = None  # None allows any letter
    in_matrix: bool = False  # a comma is never a decimal one, and `2j` is imaginary


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    spaced: bool = False  # a space stands before it
    atom: Node | None = None
    function: str = ""


_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿˣ"
_RAISED = str.maketrans(_SUPERSCRIPTS, "0123456789+-nx")
_LETTER = "A-Za-zΑ-Ωα-ω"


def _pattern(more_digits: str) -> re.Pattern[str]:
    return re.compile(
        rf"""(?P<space>\s*)(?:
            (?P<number>[0-9]*[{VULGAR_FRACTIONS}]|\.?[0-9](?:{more_digits})*(?:[eE][-+]?[0-9]+)?)
          | (?P<word>[{_LETTER}][{_LETTER}_]*)
          | (?P<raised>[{_SUPERSCRIPTS}]+)
          | (?P<sign>\*\*|[-+*/^!|,()\[\]{{}}√∛])
          | (?P<other>\S))""",
        re.VERBOSE,
    )


_WITH_DECIMAL_COMMA = _pattern("[0-9.]|,[0-9]")
_WITHOUT_DECIMAL_COMMA = _pattern("[0-9.]")
_SUBSCRIPT = re.compile(r"_?[0-9]{1,6}(?![0-9.])|_[A-Za-z](?![A-Za-z])")
_LOG_BASE = re.compile(r"_?([0-9]{1,6})(?=\()")


def tokenize(text: str, dialect: Dialect) -> list[Token]:
    tokens: list[Token] = []
    pattern = _WITHOUT_DECIMAL_COMMA if dialect.in_matrix else _WITH_DECIMAL_COMMA
    position = 0
    while found := pattern.match(text, position):
        position = found.end()
        spaced = bool(found["space"])
        if digits := found["number"]:
            decimal = not digits.isdigit() and digits[-1] not in VULGAR_FRACTIONS
            tokens.append(Token(digits, spaced, Number(numeral(digits), decimal)))
        elif found["word"]:
            position = _add_words(tokens, text, found, dialect)
        elif raised := found["raised"]:
            exponent = tokenize(raised.translate(_RAISED), dialect)
            tokens += [Token("^"), Token("("), *exponent, Token(")")]
        elif sign := found["sign"]:
            sign = "^" if sign == "**" else sign
            tokens.append(Token(sign, spaced, function=FUNCTIONS.get(sign, "")))
        elif found["other"] in "=%":
            raise slip("equals" if found["other"] == "=" else "percent")
        else:
            raise slip("character", text=_visible(found["other"]))
        if len(tokens) > MAX_TOKENS:
            raise slip("too_complex")
    return tokens


def can_name_variable(name: str) -> bool:
    spelled = re.fullmatch(f"[{_LETTER}][{_LETTER}0-9_]*", name)
    return bool(spelled) and name.lower() not in FUNCTIONS


def _visible(character: str) -> str:
    return character if character.isprintable() else f"U+{ord(character):04X}"


def _add_words(tokens: list[Token], text: str, found: re.Match[str], dialect: Dialect) -> int:
    """Add the names in a run of letters such as `xsinx`, and return where they end."""
    position, end = found.span("word")
    spaced = bool(found["space"])
    if found["word"] == "j" and dialect.in_matrix and text[:position][-1:].isdigit():
        tokens.append(Token("j", atom=Constant("I")))
        return end
    factors = 0
    while position < end and len(tokens) <= MAX_TOKENS:
        known = _words(dialect.variables).match(text, position)
        if not known:
            raise _unknown(found["word"], dialect)
        word, position = known[0], known.end()
        meaning = _meaning(word, dialect)
        if isinstance(meaning, str):
            tokens.append(Token(word, spaced, function=meaning))
            if meaning == "log" and (base := _LOG_BASE.match(text, position)):
                tokens += [Token("_"), Token(base[1], atom=Number(numeral(base[1])))]
                position = base.end()
        else:
            if subscript := _SUBSCRIPT.match(text, position):
                word, position = word + subscript[0], subscript.end()
                meaning = _variable(word, dialect)
            if meaning is None:
                raise _unknown(max(word, found["word"], key=len), dialect)
            tokens.append(Token(word, spaced, meaning))
        # `xy` is a product, but unless the variables are known `three` is more likely a word.
        factors += word.isascii() and not isinstance(meaning, str)
        if factors > 2 and dialect.variables is None:
            raise _unknown(found["word"], dialect)
        spaced = False
    return position


def _unknown(word: str, dialect: Dialect) -> Unreadable:
    if dialect.variables is None:
        return slip("unknown_word", text=word)
    if not dialect.variables:
        return slip("no_variables", text=word)
    return slip("unknown_variable", text=word, variables=", ".join(dialect.variables))


@lru_cache(maxsize=64)
def _words(variables: tuple[str, ...] | None) -> re.Pattern[str]:
    """Match the longest known word, or else one letter."""
    greek = [*GREEK, "lamda"]
    if variables is not None:  # so that with `m` and `u`, `mu` is their product
        greek = [name for name in greek if identity(name) in map(_stem, variables)]
    words = {*_function_spellings(), *CONSTANTS, *greek, *(variables or ())}
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    return re.compile("|".join([*map(re.escape, longest_first), f"[{_LETTER}]"]))


def _stem(variable: str) -> str:
    return identity(split_subscript(variable)[0])


def _function_spellings() -> Iterator[str]:
    for name in FUNCTIONS:
        yield from (name, name.upper())
        if not _is_short_inverse(name):  # `Asin(t)` has an amplitude
            yield name.capitalize()


def _is_short_inverse(word: str) -> bool:
    return word.startswith("a") and word[1:] in FUNCTIONS


def _meaning(word: str, dialect: Dialect) -> Node | str | None:
    """Return a variable or a constant, the name of a function, or None for an unknown word."""
    listed = dialect.variables or ()
    if word in listed:
        return Variable(word)
    if _is_short_inverse(word) and "a" in listed:
        raise slip("ambiguous_inverse", text=word[1:])
    if word.lower() in FUNCTIONS:
        return FUNCTIONS[word.lower()]
    # Where `E` is an energy, `e` is more likely a slip for it than Euler's number.
    if word in CONSTANTS and all(CONSTANTS.get(name) != CONSTANTS[word] for name in listed):
        return Constant(CONSTANTS[word])
    return _variable(word, dialect)


def _variable(word: str, dialect: Dialect) -> Variable | None:
    if dialect.variables is None:
        stem, subscript = split_subscript(word)
        return Variable(identity(stem) + subscript)
    same = (name for name in dialect.variables if identity(name) == identity(word))
    return next(map(Variable, same), None)
