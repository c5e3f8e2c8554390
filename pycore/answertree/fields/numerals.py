"""Numbers as people write them, read exactly."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

from answertree.fields.kinds import Unreadable, slip

MAX_DIGITS = 100  # in a numerator or a denominator
TOO_LARGE: int = 10**MAX_DIGITS

VULGAR_FRACTIONS = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"

WITH_COMMAS = re.compile(r"[0-9]+(?:,[0-9]+)+")

_NUMERAL = re.compile(r"([0-9]*)(?:([.,])([0-9]*))?(?:[eE]([-+]?[0-9]+))?")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
_SPACED_GROUPS = re.compile(r"[-+]? ?[1-9][0-9]{0,2}(?: [0-9]{3})+(?:[.,][0-9 ]+)?")
_COMMA_GROUPS = re.compile(r"[-+]?[1-9][0-9]{0,2}(?:(?:,[0-9]{3}){2,}|(?:,[0-9]{3})+\.[0-9]+)")
_POINT_GROUPS = re.compile(r"[-+]?[1-9][0-9]{0,2}(?:(?:\.[0-9]{3}){2,}|(?:\.[0-9]{3})+,[0-9]+)")


def without_spaced_groups(text: str) -> str:
    """Close up a lone number such as `12 566.37`. Any other text is returned as it is."""
    return text.replace(" ", "").replace(",", ".") if _SPACED_GROUPS.fullmatch(text) else text


def without_groups(text: str) -> str:
    """Also close up `1,000,000` and `1.234,5`, where the marks can mean only one thing."""
    if _COMMA_GROUPS.fullmatch(text):
        return text.replace(",", "")
    if _POINT_GROUPS.fullmatch(text):
        return text.replace(".", "").replace(",", ".")
    return without_spaced_groups(text)


def numeral(text: str, sign: str = "") -> Fraction:
    """Read digits with at most one decimal point or comma, and perhaps an exponent.

    `sign` is only for advice, which must not drop it.

    >>> numeral("2,5e-1")
    Fraction(1, 4)
    """
    if text[-1] in VULGAR_FRACTIONS:
        part = Fraction(unicodedata.normalize("NFKD", text[-1]).replace("⁄", "/"))
        return bounded(numeral(text[:-1] or "0") + part)
    parts = _NUMERAL.fullmatch(text)
    if not parts:
        raise slip("separators", text=text)
    if _THOUSANDS.fullmatch(text):
        raise doubtful_comma(sign + text)
    whole, _, decimals, exponent = parts.groups("")
    if len(text) > 4 * MAX_DIGITS or abs(int(exponent or 0)) > 4 * MAX_DIGITS:
        raise slip("too_many_digits", limit=MAX_DIGITS)
    return bounded(int(whole + decimals) * Fraction(10) ** (int(exponent or 0) - len(decimals)))


def doubtful_comma(text: str) -> Unreadable:
    """Return the slip for digits with a comma among them, which may be meant in several ways."""
    if _THOUSANDS.fullmatch(text.removeprefix("-")):
        whole, decimal = text.replace(",", ""), text.replace(",", ".")
        return slip("ambiguous_comma", text=text, whole=whole, decimal=decimal)
    return slip("argument_comma" if text.count(",") == 1 else "separators", text=text)


def fits(value: Fraction) -> bool:
    return abs(value.numerator) < TOO_LARGE and value.denominator < TOO_LARGE


def bounded(value: Fraction) -> Fraction:
    if not fits(value):
        raise slip("too_many_digits", limit=MAX_DIGITS)
    return value


def as_decimal(value: Fraction) -> str | None:
    """Write `value` exactly with a point or an exponent; None if its digits never end.

    >>> as_decimal(Fraction(1, 8)), as_decimal(Fraction(16, 10**20)), as_decimal(Fraction(1, 3))
    ('0.125', '1.6e-19', None)
    """
    places = value.denominator.bit_length()
    scaled, remainder = divmod(abs(value.numerator) * 10**places, value.denominator)
    if remainder:
        return None
    digits = str(scaled).rstrip("0")
    if not digits:
        return "0"
    exponent = len(str(scaled)) - len(digits) - places
    number = Decimal(f"{'-' * (value < 0)}{digits}e{exponent}")
    if exponent > 6 or number.adjusted() < -6:
        return f"{number:e}".replace("+", "")
    return f"{number:f}"
