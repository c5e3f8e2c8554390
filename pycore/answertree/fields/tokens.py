"""Cuts an expression into numbers, names and signs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from answertree.fields.kinds import Unreadable, slip
from answertree.fields.lookalikes import LOWERED
from answertree.fields.numerals import VULGAR_FRACTIONS, numeral
from answertree.fields.syntax import (
    CONSTANTS,
    FUNCTIONS,
    GREEK,
    YIELDING,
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
    others: bool = False  # any letter will do, besides those listed

    @property
    def is_open(self) -> bool:
        return self.others or self.variables is None


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    spaced: bool = False  # a space stands before it
    atom: Node | None = None
    function: str = ""


_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿˣ"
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
            sign_before = "-" if [token.text for token in tokens] == ["-"] else ""
            tokens.append(Token(digits, spaced, Number(numeral(digits, sign_before), decimal)))
        elif found["word"]:
            position = _add_words(tokens, text, found, dialect)
        elif raised := found["raised"]:
            exponent = tokenize(raised.translate(LOWERED), dialect)
            tokens += [Token("^"), Token("("), *exponent, Token(")")]
        elif sign := found["sign"]:
            sign = "^" if sign == "**" else sign
            tokens.append(Token(sign, spaced, function=FUNCTIONS.get(sign, "")))
        elif found["other"] == "=":
            raise equals_sign(text)
        elif found["other"] == "%":
            raise slip("percent")
        else:
            raise slip("character", text=_visible(found["other"]))
        if len(tokens) > MAX_TOKENS:
            raise slip("too_complex")
    return tokens


def equals_sign(text: str) -> Unreadable:
    """Name all that must go, since without the sign alone `n = 2k` would be a product."""
    before, _, after = text.rpartition("=")
    return slip("equals", text=f"{before.strip()} =".strip() if after.strip() else "=")


def can_name_variable(name: str) -> bool:
    spelled = re.fullmatch(f"[{_LETTER}][{_LETTER}0-9_]*", name)
    return bool(spelled) and (name.lower() in YIELDING or name.lower() not in FUNCTIONS)


def _visible(character: str) -> str:
    return character if character.isprintable() else f"U+{ord(character):04X}"


def _add_words(tokens: list[Token], text: str, found: re.Match[str], dialect: Dialect) -> int:
    """Add the names in a run of letters such as `xsinx`, and return where they end."""
    position, end = found.span("word")
    spaced = bool(found["space"])
    if found["word"] == "j" and dialect.in_matrix and text[:position][-1:].isdigit():
        tokens.append(Token("j", atom=Constant("I")))
        return end
    first, factors = len(tokens), 0
    while position < end and len(tokens) <= MAX_TOKENS:
        known = _words(dialect).match(text, position)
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
        factors += word.isascii() and not isinstance(meaning, str) and not _listed(word, dialect)
        if factors > 2 and dialect.is_open:
            raise _unknown(found["word"], dialect)
        spaced = False
    elsewhere = f"{text[: found.start('word')]} {text[end:]}"
    if text.startswith("(", end) and _is_unknown_function(tokens[first:], elsewhere, dialect):
        raise slip("unknown_word", text=found["word"])
    return position


def _listed(word: str, dialect: Dialect) -> bool:
    return word in (dialect.variables or ())


def _is_unknown_function(parts: list[Token], elsewhere: str, dialect: Dialect) -> bool:
    """Tell `sinc(x)` and `Re(z)` from `ab(a+b)`, whose letters are known or stand elsewhere."""
    if len(parts) < 2 or parts[-1].function or not dialect.is_open:
        return False
    known = {*_words(dialect).findall(elsewhere), *(dialect.variables or ())}
    strange = [bool(re.fullmatch("[A-Za-z]", p.text)) and p.text not in known for p in parts]
    return sum(strange) > 1 or (strange[-1] and any(part.function for part in parts))


def _unknown(word: str, dialect: Dialect) -> Unreadable:
    if dialect.is_open:
        return slip("unknown_word", text=word)
    if not dialect.variables:
        return slip("no_variables", text=word)
    return slip("unknown_variable", text=word, variables=", ".join(dialect.variables))


@lru_cache(maxsize=64)
def _words(dialect: Dialect) -> re.Pattern[str]:
    """Match the longest known word, or else one letter."""
    listed = dialect.variables or ()
    greek = [
        name  # with `m` and `u`, `mu` is their product
        for name in (*GREEK, "lamda")
        if identity(name) in map(_stem, listed) or (dialect.is_open and set(name) - set(listed))
    ]
    products = {name for name in YIELDING if _is_product(name, listed)}
    functions = (name for name in _function_spellings() if name.lower() not in products)
    words = {*functions, *CONSTANTS, *greek, *listed}
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    return re.compile("|".join([*map(re.escape, longest_first), f"[{_LETTER}]"]))


def _is_product(word: str, listed: tuple[str, ...]) -> bool:
    """With `t` and `g`, `tg` is no tangent."""
    return all(letter in listed or letter in CONSTANTS for letter in word)


def _stem(variable: str) -> str:
    return identity(split_subscript(variable)[0])


def _function_spellings() -> Iterator[str]:
    for name in FUNCTIONS:
        yield from (name, name.upper())
        if not _is_short_inverse(name):  # `Asin(t)` has an amplitude
            yield name.capitalize()


def _is_short_inverse(word: str) -> bool:
    return word.startswith("a") and word in FUNCTIONS and word[1:] in FUNCTIONS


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
    for name in dialect.variables or ():
        if identity(name) == identity(word):
            return Variable(name)
    stem, subscript = split_subscript(word)
    # Beside a listed `E`, a free `e` would be written out as the constant.
    is_free = dialect.is_open and word not in CONSTANTS
    return Variable(identity(stem) + subscript) if is_free else None
