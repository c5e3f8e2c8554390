"""Judges a quantity. Importing this module imports pint and loads its units, which is slow."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, Unpack

import pint
from pint.util import to_units_container

from answertree.author.blank_base import Blank, Common, Judgement
from answertree.author.mathematics.precision import Precision, Tolerance, as_value
from answertree.author.mathematics.verdicts import WRONG, because
from answertree.author.misuse import Misuse
from answertree.fields import Field
from answertree.fields.constants import Value
from answertree.fields.kinds import slip
from answertree.fields.mathematics import Shape
from answertree.fields.quantities import Units, read_measure, read_units, scale_of, split_measure

_registry: Any = pint.UnitRegistry()
_registry.define("diopter = 1 / meter = _ = dioptre")

# As students write them. To pint, `rads` are a dose of radiation.
_SPELLINGS = {
    **{"°": "degree", "rads": "radian", "rev": "revolution", "revs": "revolution", "hz": "Hz"},
    **{"gm": "g", "kmh": "kph", "dpt": "diopter", "Kg": "kg", "Km": "km"},
}
_ANGULAR_SPEED = read_units("rad/s")
# What these mean where their first meaning cannot be the answer's.
_SECOND_MEANINGS = {
    **dict.fromkeys(("lb", "lbs", "pound", "pounds"), "lbf"),
    **{"C": "°C", "F": "°F"},
}


@dataclass(frozen=True, slots=True)
class _Scaled:
    named: Any
    scale: float


@dataclass(frozen=True, slots=True)
class _Right:
    value: Value
    unit: _Scaled
    unit_text: str


class QuantityBlank(Blank):
    def __init__(
        self,
        right: Any,
        precision: Precision,
        convert: bool,
        difference: bool,
        **common: Unpack[Common],
    ) -> None:
        precision.check_use(right)
        self._precision, self._convert, self._difference = precision, convert, difference
        super().__init__(Field(form=Shape.QUANTITY), right, **common)

    def value(self, text: str) -> Any:
        measure = read_measure(text)
        size = measure.amount.value
        size = (size if isinstance(size, complex) else float(size)) * scale_of(measure.units)
        return _registry.Quantity(size, self._meant(measure.units))

    def _meant(self, units: Units) -> Any:
        first = _unit(units, self._difference)
        if not (self.right and isinstance(self.right.value, _Right)):
            return first
        second = _unit(tuple((_SECOND_MEANINGS.get(u, u), n) for u, n in units), self._difference)
        fits = second.dimensionality == self.right.value.unit.named.dimensionality
        return second if fits else first

    def expected(self, given: Any) -> _Right:
        if isinstance(given, pint.Quantity):
            given = (given.magnitude, f"{given.units:~C}".replace("Δ", "").replace("1/", "/", 1))
        if isinstance(given, str):
            given = split_measure(given)
        if not (isinstance(given, tuple) and len(given) == 2 and isinstance(given[1], str)):
            raise Misuse(f'Give a quantity as "9.81 m/s^2" or as (9.81, "m/s^2"), not {given!r}.')
        value = self._precision.check(as_value(given[0]))
        units = read_units(given[1])
        return _Right(value, _Scaled(_unit(units, self._difference), scale_of(units)), given[1])

    def judge(self, text: str, value: Any, right: _Right) -> Judgement:
        measure = read_measure(text)
        unit = _Scaled(value.units, scale_of(measure.units))
        if not measure.units and str(right.unit.named) not in ("radian", "dimensionless"):
            return because("no_unit")
        if measure.units and _counts_another_thing(unit.named, right.unit.named):
            return because("dimension")
        try:
            # In the student's unit, where their digits are.
            wanted = _converted(right.value, right.unit, unit)
            precision = self._in_unit(unit, right)
        except (pint.PintError, ArithmeticError):
            return because("dimension")
        found = precision.judge(measure.amount, wanted)
        if found == WRONG:
            if Precision(self._precision.tolerance).judge(measure.amount, right.value).score:
                return WRONG if unit == right.unit else because("other_unit")
            return because("unit_fits") if measure.units else WRONG
        if not self._convert and unit != right.unit:
            return because("in_unit", unit=right.unit_text)
        return found

    def _in_unit(self, unit: _Scaled, right: _Right) -> Precision:
        """1% of 20 °C is not 1% of 293 K, so the margin is found in the author's unit."""
        tolerance = self._precision.tolerance
        if unit == right.unit or (self._precision.counts_digits and not tolerance):
            return self._precision
        share = tolerance.relative or 0 if tolerance else 0.01
        margin = max(share * abs(complex(right.value)), tolerance.absolute or 0)
        ends = [_converted(end, right.unit, unit) for end in (0.0, float(margin))]
        return replace(
            self._precision, tolerance=Tolerance(absolute=abs(complex(ends[1] - ends[0])))
        )

    def write(self, right: _Right) -> str:
        space = "" if right.unit_text == "°" else " "
        number = self._precision.write(right.value)
        number = f"({number})" if isinstance(right.value, complex) else number
        return f"{number}{space}{right.unit_text}".strip()


def _converted(value: Value, unit: _Scaled, into: _Scaled) -> Value:
    if unit == into:
        return value
    result = _registry.convert(value * unit.scale * 1.0, unit.named, into.named) / into.scale
    result *= math.tau ** (_turns(unit.named, into.named) - _turns(into.named, unit.named))
    if not math.isfinite(abs(result)):
        raise OverflowError
    return result if isinstance(result, complex) else float(f"{result:.15g}")


def _counts_another_thing(unit: Any, other: Any) -> bool:
    """To pint an angle, a solid angle, a byte and a percentage are all plain numbers."""
    ours, theirs = (_registry.get_root_units(each)[1] for each in (unit, other))
    if unit.dimensionless:
        return bool(ours != theirs)
    # Beside other units an angle may go unsaid, as in 10/s; but a lumen is no candela.
    apart = to_units_container(ours / theirs)
    return "bit" in apart or ("radian" in apart and "[luminosity]" in unit.dimensionality)


def _turns(unit: Any, other: Any) -> int:
    """Return 1 if `unit` is hertz and `other` an angular speed: a hertz is then a turn a second."""
    in_hertz = str(unit).endswith("hertz")
    return int(in_hertz and _registry.get_root_units(other)[1] == _unit(_ANGULAR_SPEED, False))


@lru_cache(maxsize=256)
def _unit(units: Units, difference: bool) -> Any:
    """Build the unit from its names, since pint's own parser would evaluate the text."""
    powers: dict[str, Fraction] = {}
    for written, power in (unit for unit in units if not unit[0].isdigit()):
        name = _name(_SPELLINGS.get(written, written))
        # Only a lone °C is a point on the scale; in J/(kg °C) it is a step along it.
        is_step = difference or len(units) > 1 or power != 1
        name = f"delta_{name}" if is_step and f"delta_{name}" in _registry else name
        powers[name] = powers.get(name, Fraction(0)) + power
    kept = {name: float(n) if n % 1 else int(n) for name, n in powers.items() if name and n}
    return _registry.Unit(_registry.UnitsContainer(kept))


def _name(written: str) -> str:
    # `Joules` is a word, while the letter case of `mN` is part of the symbol.
    is_word = written.istitle() and len(written) > 2
    for spelling in (written, written.lower()) if is_word else (written,):
        try:
            return str(_registry.get_name(spelling))
        except pint.PintError:
            continue
    raise slip("unknown_unit", text=written)
