"""A number as a blank reads it: its value, and the digits with which it was written."""

import re
from dataclasses import dataclass

from answertree.fields.constants import Value, constant_value
from answertree.fields.forms import MIXED_NUMBER, TIMES_TEN, is_written_number
from answertree.fields.grammar import parse
from answertree.fields.lookalikes import LOWERED, RAISED_INTEGER
from answertree.fields.numerals import without_groups
from answertree.fields.pieces import expression, tidy, unlabelled
from answertree.fields.tex import tex
from answertree.fields.tokens import Dialect

NO_VARIABLES = Dialect(variables=())
_DECIMAL = re.compile(
    r"(?P<sign>[-+]?) ?(?=[.,]?[0-9])(?P<whole>[0-9]*)(?P<point>[.,]?)(?P<decimals>[0-9]*)"
    r"(?:(?:[eE]| ?\* ?10 ?(?:\^|\*\*) ?)(?P<open>[({])?(?P<power>[-+]?[0-9]+)(?(open)[)}]))?"
)
_BRACKETED = re.compile(r"^(-(?!\(-)|)\((-?[0-9.]+)\)$")
_RAISED_POWER = re.compile(f"(?<=10){RAISED_INTEGER.pattern}")
_MONEY = re.compile(r"(-?) ?[$£€¥₹] ?(-?[0-9][0-9., ]*)|(-?[0-9][0-9., ]*?) ?[$£€¥₹]")
_DOLLARS_IN_THOUSANDS = re.compile(r"-?[$£]-?[1-9][0-9]{0,2},[0-9]{3}")
_ENGINEERS_I = re.compile(r"(?<![A-Za-z])j(?![A-Za-z])")


@dataclass(frozen=True, slots=True)
class Digits:
    figures: range  # `1200` may have two, three or four
    places: int


@dataclass(frozen=True, slots=True)
class Amount:
    value: Value
    tex: str
    digits: Digits | None  # None unless it is written as a decimal
    worked_out: bool  # one decimal or fraction, and not a sum still to be done
    percent: bool = False


def read_amount(typed: str) -> Amount:
    """Read a constant such as `2π/3`, `68%` or `12 566.4`.

    >>> amount = read_amount("2.50")
    >>> amount.value, list(amount.digits.figures), amount.digits.places
    (Fraction(5, 2), [3], 2)
    """
    text = _without_currency(unlabelled(tidy(typed)))
    percent = len(text) > 1 and text[-1] in "%٪"
    text = without_groups(text[:-1].rstrip() if percent else text)
    text = _ENGINEERS_I.sub("i", TIMES_TEN.sub("*", text))
    text = _RAISED_POWER.sub(lambda power: "^" + power[0].translate(LOWERED), text)
    text = _BRACKETED.sub(r"\1\2", text)
    if decimal := _DECIMAL.fullmatch(text):
        tree = parse(text, NO_VARIABLES)
    elif mixed := MIXED_NUMBER.fullmatch(text):
        tree = parse("{}({}+{})".format(*mixed.groups()), NO_VARIABLES)
    else:
        tree = expression(text, NO_VARIABLES)
    value = constant_value(tree)
    return Amount(
        value / 100 if percent else value,
        (_decimal_tex(decimal) if decimal else tex(tree)) + r"\,\%" * percent,
        _digits(decimal) if decimal else None,
        bool(decimal or mixed) or is_written_number(tree, exact=False),
        percent,
    )


def _without_currency(text: str) -> str:
    if not (money := _MONEY.fullmatch(text)):
        return text
    number = "".join(money.groups(""))
    # `1,710` alone is doubtful, but those who write `$` or `£` first use a decimal point.
    return number.replace(",", "") if _DOLLARS_IN_THOUSANDS.fullmatch(text) else number


def _digits(decimal: re.Match[str]) -> Digits:
    significant = (decimal["whole"] + decimal["decimals"]).lstrip("0")
    most = len(significant) or len(decimal["decimals"]) + 1
    only_placeholders = significant and not decimal["point"] and not decimal["power"]
    least = len(significant.rstrip("0")) if only_placeholders else most
    if not significant:  # whether the first zero of `0.00` counts is not agreed
        least = max(most - 1, 1)
    return Digits(range(least, most + 1), len(decimal["decimals"]) - int(decimal["power"] or 0))


def _decimal_tex(decimal: re.Match[str]) -> str:
    """Keep the trailing zeros, which may count."""
    sign = decimal["sign"].replace("+", "")
    digits = (decimal["whole"] or "0") + "." * bool(decimal["point"]) + decimal["decimals"]
    power = rf"\times 10^{{{int(decimal['power'])}}}" if decimal["power"] else ""
    return sign + digits + power
