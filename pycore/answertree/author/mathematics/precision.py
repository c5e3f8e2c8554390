"""Judges a number: how near it is, and with how many digits it is written. Needs no sympy."""

import cmath
import math
import numbers
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import Any, Unpack

from answertree.author.blank_base import Common, Judgement
from answertree.author.comparing import close
from answertree.author.mathematics.second_reading import MathematicalBlank
from answertree.author.mathematics.verdicts import RIGHT, WRONG, because, needs_an_answer
from answertree.author.misuse import Misuse
from answertree.fields import Field
from answertree.fields.amounts import Amount, Digits, read_amount
from answertree.fields.constants import Value
from answertree.fields.forms import with_points
from answertree.fields.mathematics import Shape
from answertree.fields.numerals import MAX_DIGITS

_ROUNDING = 1e-12  # what floats may lose on the way, as a share of the value
_DIGITS = Context(prec=1000, rounding=ROUND_HALF_UP)


@dataclass(frozen=True, slots=True)
class Tolerance:
    relative: float | None = None
    absolute: float | None = None

    def __post_init__(self) -> None:
        for size in (self.relative, self.absolute):
            if size is not None and not (isinstance(size, numbers.Real) and 0 <= size < math.inf):
                raise Misuse(f"A tolerance is a number that is not negative, not {size!r}.")

    def __bool__(self) -> bool:
        return self.relative is not None or self.absolute is not None

    def allows(self, given: Any, right: Any) -> bool:
        """With neither bound, this allows 1%."""
        return close(given, right, relative=self.relative, absolute=self.absolute)


@dataclass(frozen=True, slots=True)
class Precision:
    tolerance: Tolerance
    figures: int | None = None
    places: int | None = None
    at_least: bool = False  # more digits than were asked for will do
    worked_out: bool = False

    def __post_init__(self) -> None:
        if self.figures is not None and self.places is not None:
            raise Misuse("Ask for `figures` or for `places`, not both.")
        if self.at_least and not self.counts_digits:
            raise Misuse("`at_least` goes with `figures` or `places`.")
        for count, least in ((self.figures, 1), (self.places, 0)):
            if count is not None and count not in range(least, 16):
                raise Misuse(f"A count of digits runs from {least} to 15, not {count!r}.")

    @property
    def counts_digits(self) -> bool:
        return self.figures is not None or self.places is not None

    def judge(self, amount: Amount, right: Value, *, whole: bool = False) -> Judgement:
        """With `whole`, and no tolerance, nothing but `right` itself will do."""
        if self.counts_digits:
            return self._judge_digits(amount, right)
        if not _same(amount.value, right):
            if whole and not self.tolerance:
                return WRONG
            if not self.tolerance.allows(amount.value, right):
                return WRONG
        return because("work_out") if self.worked_out and not amount.worked_out else RIGHT

    def _judge_digits(self, amount: Amount, right: Value) -> Judgement:
        given, digits = amount.value, amount.digits
        last = self._last_place(right) - 2 * (amount.percent and self.figures is None)
        near = bool(self.tolerance) and self.tolerance.allows(given, right)
        own_last = -digits.places - 2 * amount.percent if digits else last
        is_rounded = bool(digits and given) and _decimal(given) in _roundings(right, own_last)
        if digits and self._has_digits(digits):
            shown = _roundings(given, last) if self.at_least else {_decimal(given)}
            # 2.5549 is 2.555, though that would be rounded again to 2.56.
            if near or shown & _roundings(right, last) or (self.at_least and is_rounded):
                return RIGHT
            # Off by one in the last place, as from cutting digits off or rounding on the way.
            return because("rounding") if close(given, right, absolute=10.0**last) else WRONG
        if not (near or is_rounded) and not close(given, right, absolute=10.0**last / 2):
            return WRONG
        if self.at_least:
            return because("more_digits")
        if self.figures:
            return because("figures", count=self.figures)
        return because("places", count=self.places) if self.places else because("whole")

    def _has_digits(self, digits: Digits) -> bool:
        if self.figures is None:
            wanted = self.places or 0
            return digits.places >= wanted if self.at_least else digits.places == wanted
        return (
            self.figures <= digits.figures[-1] if self.at_least else self.figures in digits.figures
        )

    def _last_place(self, right: Value) -> int:
        """Return the power of ten of the last digit that is asked for."""
        if self.figures is None:
            return -(self.places or 0)
        return (_decimal(right).adjusted() if right else 0) + 1 - self.figures

    def check_use(self, right: Any) -> None:
        for option in ("figures", "places", "worked_out"):
            if (setting := getattr(self, option)) is not None and setting is not False:
                needs_an_answer(right, option)

    def check(self, right: Value) -> Value:
        if self.counts_digits and (isinstance(right, complex) or math.isinf(right)):
            raise Misuse(f"Only a real number can be rounded, not {right!r}.")
        return right

    def write(self, right: Value) -> str:
        if isinstance(right, complex):
            real, imaginary = self.write(right.real), self.write(abs(right.imag))
            return with_points(f"{real} {'+-'[right.imag < 0]} {imaginary}i")
        if self.figures:
            rounded = Context(self.figures, ROUND_HALF_UP).plus(_decimal(right))
            last = rounded.adjusted() + 1 - self.figures if rounded else 1 - self.figures
            padded = rounded.quantize(Decimal(1).scaleb(last), context=_DIGITS)
            plain = last <= 0 and padded.adjusted() > -5
            return f"{padded:f}" if plain else _typeable(f"{padded:e}")
        if self.places is not None:
            rounded = _decimal(right).quantize(Decimal(1).scaleb(-self.places), context=_DIGITS)
            return f"{rounded if rounded else abs(rounded):f}"
        if isinstance(right, Fraction) and (right.denominator < 1000 and 10**3 % right.denominator):
            return str(right)
        if isinstance(right, Fraction) and right.denominator == 1:
            return str(right)
        texts = (_typeable(f"{float(right):.{count}g}") for count in range(6, 18))
        accepted = (text for text in texts if self.judge(read_amount(text), right).score)
        return next(accepted, str(right))  # no decimal is exactly 1/1296


def _typeable(decimal: str) -> str:
    """Spell `1e-120` with a power of ten, since it has more digits than one numeral may."""
    digits, _, power = decimal.replace("+", "").partition("e")
    is_long = len(digits) + abs(int(power or 0)) > MAX_DIGITS
    return f"{digits}{'*10^' if is_long else 'e'}{power}" if power else digits


def _decimal(value: Value) -> Decimal:
    if isinstance(value, Fraction):
        return _DIGITS.divide(value.numerator, value.denominator)
    return Decimal(f"{value.real:.15g}")


def _same(given: Value, right: Value) -> bool:
    if isinstance(given, Fraction) and isinstance(right, Fraction):
        return given == right
    return cmath.isclose(given, right, rel_tol=_ROUNDING)


def _roundings(value: Value, last_place: int) -> set[Decimal]:
    """Some schools round a tie up, and some to the even digit."""
    unit = Decimal(1).scaleb(last_place)
    return {
        _decimal(value).quantize(unit, way, _DIGITS) for way in (ROUND_HALF_UP, ROUND_HALF_EVEN)
    }


def as_value(given: Any) -> Value:
    """Return an author's number, which may be sympy's or numpy's, as one of Python's."""
    if isinstance(given, str):
        return read_amount(given).value
    if isinstance(given, numbers.Rational):
        return Fraction(int(given.numerator), int(given.denominator))
    try:
        value = complex(given)
    except (TypeError, ValueError):
        value = complex("nan")
    if cmath.isnan(value):
        raise Misuse(f"This blank's answer is a number, not {given!r}.")
    return value if value.imag else value.real


@dataclass(frozen=True, slots=True)
class _Right:
    value: Value
    whole: bool
    text: str  # the author's own spelling, if it is worth showing


class NumberBlank(MathematicalBlank):
    def __init__(self, right: Any, precision: Precision, **common: Unpack[Common]) -> None:
        precision.check_use(right)
        self._precision = precision
        super().__init__(Field(form=Shape.AMOUNT), right, **common)

    def value(self, text: str) -> Value:
        return read_amount(text).value

    def expected(self, given: Any) -> _Right:
        value = self._precision.check(as_value(given))
        text = given if isinstance(given, str) else ""
        if hasattr(given, "free_symbols") and not given.is_Float:  # so sympy is loaded already
            from answertree.author.mathematics.writing import typed

            text = typed(given)
        whole = isinstance(value, Fraction) and value.denominator == 1
        return _Right(value, whole and not set(text) & set(".,eE"), text)

    def judge(self, text: str, value: Value, right: _Right) -> Judgement:
        amount = read_amount(text)
        precision = self._precision
        if right.text.endswith("%") and precision.places is not None and not amount.percent:
            precision = replace(precision, places=min(precision.places + 2, 15))
        found = precision.judge(amount, right.value, whole=right.whole)
        if found == WRONG and amount.percent:
            bare = read_amount(text.rstrip("%٪"))
            if self._precision.judge(bare, right.value, whole=right.whole) != WRONG:
                return because("no_percent")
        return found

    def write(self, right: _Right) -> str:
        if right.text.endswith("%") and self._precision.counts_digits:
            return f"{self._precision.write(right.value * 100)}%"
        own = right.text and not self._precision.counts_digits and not self._precision.worked_out
        return right.text if own else self._precision.write(right.value)
