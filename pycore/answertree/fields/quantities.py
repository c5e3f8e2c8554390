"""A number and its unit. Which units exist is for the judge to say, so reading needs no library.

unit   = factor {["*" | "/"] factor}
factor = (name | count | "(" unit ")") [["^"] whole number]      a count only after "/"
"""

import math
import re
from dataclasses import dataclass
from fractions import Fraction

from answertree.fields.amounts import Amount, read_amount
from answertree.fields.kinds import slip
from answertree.fields.lookalikes import LOWERED
from answertree.fields.pieces import tidy, unlabelled
from answertree.fields.syntax import FUNCTIONS

Units = tuple[tuple[str, Fraction], ...]

_MAX_TOKENS = 40
_MAX_POWER = 12
_NAME = r"° ?[CFR](?![A-Za-z])|[°%]|[A-Za-zΑ-Ωα-ωÅ]+(?:_[A-Za-z]+)*"
_TOKEN = re.compile(
    rf" ?(?:(?P<name>{_NAME})"
    r"|\^ ?[({](?P<bracketed>-?[0-9]{1,2}(?:/[1-9])?)[)}]"
    r"|(?:\^ ?|(?<=[^\W\d]))(?P<power>-?[0-9]{1,2})"
    r"|(?P<count>(?:(?<=/)|(?<=/ )|(?<=/\())[1-9][0-9]{0,6})"
    r"|(?P<sign>[*/().-])|(?P<other>.))"
)
_WORD = re.compile(_NAME)
_RAISED = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_SPELLINGS = str.maketrans({"℃": "°C", "℉": "°F", "º": "°", "˚": "°"})
_DEGREES = re.compile(
    r"(?:°|(?<![A-Za-z_])deg(?:rees?)?) ?(?=([cfk]))(?:[cfk]|celsius|fahrenheit|kelvins?)(?![a-z_])"
    r"|(?<![A-Za-z°])([cf])°",
    re.IGNORECASE,
)
# Written without a space, as in `kgm^2`, where the power is the last unit's alone.
_JOINED = "N m, kN m, N s, N kg, N C, kg m, kg m s, g cm, Pa s, J kg, J K, J s, W m, V m"
_JOINED_RATES = "m s, mm s, cm s, km s, ft s, rad s, km h"  # only as in `ms^-1`
_OF_THE_NUMBER = re.compile(r"(?<=[0-9.])[eE][-+]?[0-9]|[xX] ?10|(?:pi|π)(?![A-Za-z])|e(?=\^)|π")
_TEX = {
    "μ": r"\mu ",
    "Ω": r"\Omega ",
    "Å": r"\mathring{A}",
    "°": r"{}^{\circ}",
    "%": r"\%",
    "_": r"\_",
}


@dataclass(frozen=True, slots=True)
class Measure:
    amount: Amount
    units: Units  # names and their powers, as written

    @property
    def tex(self) -> str:
        space = "" if not self.units or self.units[0][0] == "°" else r"\;"
        return self.amount.tex + space + r"\,".join(_unit_tex(*unit) for unit in self.units)


def scale_of(units: Units) -> float:
    """Return the product of the counts: a hundredth for `L/100 km`."""
    return math.prod(float(int(name) ** power) for name, power in units if name.isdigit())


def read_measure(typed: str) -> Measure:
    """Read text such as `981 cm/s²`.

    >>> [(name, int(power)) for name, power in read_measure("4.2e3 J/(kg K)").units]
    [('J', 1), ('kg', -1), ('K', -1)]
    """
    number, unit = split_measure(typed)
    return Measure(read_amount(number), read_units(unit))


def _plain(typed: str) -> str:
    text = tidy(typed).translate(_SPELLINGS).replace("**", "^").replace(" per ", "/")
    text = _DEGREES.sub(lambda d: f"°{(d[1] or d[2]).upper()}".replace("°K", "K"), text)
    return _RAISED.sub(lambda power: f"^({power[0].translate(LOWERED)})", text)


def split_measure(typed: str) -> tuple[str, str]:
    text = unlabelled(_plain(typed))
    start = _start_of_unit(text)
    number = text[:start].rstrip("(*/ ") if start < len(text) else text
    # In `(15 kN)/m` the bracket is closed, though not within the number.
    if not number or (number.count("(") > number.count(")") and text.count("(") == text.count(")")):
        raise slip("number_first")
    unit = text[len(number) :].lstrip("* ")
    number = re.sub(r"(?<=[0-9]) 1$", "", number) if unit.startswith("/") else number  # `5 1/s`
    return number, unit


def _start_of_unit(text: str) -> int:
    position = 0
    while word := _WORD.search(text, position):
        if own := _OF_THE_NUMBER.match(text, word.start()):
            position = own.end()
        elif word[0] in FUNCTIONS and text.startswith("(", word.end()):
            position = word.end()
        else:
            return word.start()
    return len(text)


def read_units(text: str) -> Units:
    tokens = list(_TOKEN.finditer(_plain(text).removeprefix("1")))
    if len(tokens) > _MAX_TOKENS:
        raise slip("too_complex")
    tokens.reverse()
    units = _product(tokens) if tokens else []
    if tokens:
        raise slip("unopened", text=")")
    if any(abs(power) > _MAX_POWER for _, power in units):
        raise slip("too_large")
    return tuple(units)


def _product(tokens: list[re.Match[str]]) -> list[tuple[str, Fraction]]:
    units: list[tuple[str, Fraction]] = []
    divided = False
    while not units or (tokens and tokens[-1]["sign"] != ")"):
        sign = tokens.pop()["sign"] if tokens and tokens[-1]["sign"] in tuple("*/.-") else ""
        if divided and sign != "/":
            raise slip("unit_division")
        divided = sign == "/"
        units += [(name, -power if divided else power) for name, power in _factor(tokens)]
    return units


def _factor(tokens: list[re.Match[str]]) -> list[tuple[str, Fraction]]:
    token = tokens.pop() if tokens else None
    if token and token["name"]:
        units = [(token["name"].replace(" ", ""), Fraction(1))]
    elif token and token["count"]:
        units = [(token["count"], Fraction(1))]
        if tokens and tokens[-1]["name"]:  # as in `L/100 km`
            return units + _factor(tokens)
    elif token and token["sign"] == "(":
        units = _product(tokens)
        if not tokens:
            raise slip("unclosed", text="(")
        tokens.pop()
    else:
        raise slip("unit")
    exponent = Fraction(1)
    if tokens and (written := tokens[-1]["power"] or tokens[-1]["bracketed"]):
        tokens.pop()
        exponent = Fraction(written)
    if token["name"]:
        *first, last = _taken_apart(units[0][0], is_rate=exponent < 0)
        return [*((name, Fraction(1)) for name in first), (last, exponent)]
    return [(name, power * exponent) for name, power in units]


def _taken_apart(name: str, *, is_rate: bool) -> list[str]:
    listed = f"{_JOINED}, {_JOINED_RATES}" if is_rate else _JOINED
    joined = (each.split() for each in listed.split(", "))
    return next((names for names in joined if "".join(names) == name), [name])


def _unit_tex(name: str, power: Fraction) -> str:
    upright = rf"\mathrm{{{''.join(_TEX.get(letter, letter) for letter in name)}}}"
    return upright if power == 1 else f"{upright}^{{{power}}}"
