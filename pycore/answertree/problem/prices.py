"""Tells the dollar signs of "$5 and $7" from those of a formula."""

import re

_AMOUNT = r"[-−]?\.?[0-9][0-9.,]*"
_TEX_SIGN = re.compile(r"[\\^_{}=<>]")
# Standing alone, so that the `xy` of `2xy` is none.
_WORD = re.compile(r"(?<![\w\\])[^\W\d_]{2,}|[^\W\x00-\u2fff]")
_SENTENCE = re.compile(rf"{_AMOUNT}[kKmM]?[;:!?)]?(?:[ \n/]+[^\W\d_]+[,.]?){{2}}")
_ONLY_A_JOINT = re.compile(rf"{_AMOUNT}[kKmM]?[\s,;:/+×*()\-–—]+")
_TIDY_FORMULA = re.compile(r"\$|[^\s$](?:[^$]*[^\s$])?\$")
_TEXT_COMMAND = re.compile(r"\\[a-zA-Z]+(?:\{[^{}]*\})?")
_PROSE = re.compile(r"(?<!\S)[^\W\d_]{3,}[,.]?\s+[^\W\d_]{2,}(?!\S)|\s(?:and|or|to|for|is)\s")


def is_price(between: str, after: str) -> bool:
    """Say whether a `$` is an amount's, given the text up to the next `$` and after that one.

    It is only if the next one plainly opens something too: another amount, or a formula.

    >>> is_price("5 and a book ", "7."), is_price("20. If you buy ", "n = 3$ shirts")
    (True, True)
    >>> is_price("2 xy ", " cm"), is_price("2", "3"), is_price(r"2 \\times ", "3")
    (False, False, False)
    """
    if not re.match(_AMOUNT, between):
        return False
    has_words = bool(
        _SENTENCE.match(between) if _TEX_SIGN.search(between) else _WORD.search(between)
    )
    if re.match(_AMOUNT, after):
        return has_words or bool(_ONLY_A_JOINT.fullmatch(between))
    return has_words and between[-1].isspace() and bool(_TIDY_FORMULA.match(after))


def may_be_prices(tex: str) -> bool:
    """Say whether a formula reads like the words between two amounts.

    >>> may_be_prices("5 each, or 20"), may_be_prices(r"5 \\text{ each, or } 20")
    (True, False)
    """
    amount_at_an_end = re.match(_AMOUNT, tex) or re.search(r"\s[0-9][0-9.,]*$", tex)
    return bool(amount_at_an_end and _PROSE.search(f" {_TEXT_COMMAND.sub('_', tex)} "))
