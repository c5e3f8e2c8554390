"""Is this answer the expected one? Numbers, expressions, and matrices of either."""

import numbers
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from answertree.author.misuse import Misuse
from answertree.fields import Field, Form
from answertree.fields.forms import read_number

_DEFAULT_RELATIVE = 0.01


def close(
    answer: object,
    expected: object,
    *,
    relative: float | None = None,
    absolute: float | None = None,
) -> bool:
    """Tell whether `answer` is within either tolerance of `expected`; with neither, within 1%.

    The bounds are exact and inclusive, and a relative one is a share of `expected`.

    >>> close(1.1, 1, absolute=0.1), close(9.7, 9.81)
    (True, False)
    """
    if relative is None and absolute is None:
        relative = _DEFAULT_RELATIVE
    share, margin = Fraction(str(relative or 0)), Fraction(str(absolute or 0))
    if share < 0 or margin < 0:
        raise Misuse("A tolerance cannot be negative.")

    def near(given: object, wanted: object) -> bool:
        first, second = _parts(given), _parts(wanted)
        if first is None or second is None:
            return False
        gap = sum((a - b) ** 2 for a, b in zip(first, second, strict=True))
        return gap <= max(margin**2, share**2 * sum(part**2 for part in second))

    return _entry_by_entry(answer, expected, near)


def equivalent(answer: object, expected: object) -> bool:
    """Tell whether `answer` is algebraically the same as `expected`, wherever that is real.

    Variables are real, are matched by name, and keep the assumptions of `expected`'s symbols.

    >>> equivalent("(x-1)(x+1)", "x^2 - 1"), equivalent("0.333333", "1/3")
    (True, False)
    """
    from answertree.author.algebra import exact_pair, is_rough
    from answertree.author.sampling import same_function

    def same(a: object, b: object) -> bool:
        return same_function(*exact_pair(a, b), rough=is_rough(a) or is_rough(b))

    return _entry_by_entry(answer, expected, same)


def _parts(value: object) -> tuple[Fraction, Fraction] | None:
    """Return a number's real and imaginary parts; None if it is not a finite number."""
    if isinstance(value, str):
        value = read_number(Field(form=Form.NUMBER), value)
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator)), Fraction(0)
    if hasattr(value, "free_symbols"):  # sympy's, so sympy is loaded already
        from answertree.author.algebra import exact
        from answertree.author.evaluating import approximately

        return approximately(exact(value))
    if not isinstance(value, numbers.Complex | Decimal):
        raise Misuse(f"Cannot compare a {type(value).__name__}: give a number.")
    try:
        # By its digits, so that 0.1 is one tenth and not the float nearest to it.
        return Fraction(str(value.real)), Fraction(str(value.imag))
    except ValueError:
        return None


def _entry_by_entry(answer: object, expected: object, same: Callable[[Any, Any], bool]) -> bool:
    given, wanted = _items(answer), _items(expected)
    if given is None and wanted is None:
        return same(answer, expected)
    # A column matrix has rows of one entry where a plain list has the entries themselves.
    given = [answer] if given is None else given
    wanted = [expected] if wanted is None else wanted
    return len(given) == len(wanted) and all(
        _entry_by_entry(a, b, same) for a, b in zip(given, wanted, strict=True)
    )


def _items(value: object) -> Sequence[object] | None:
    listed = value.tolist() if hasattr(value, "tolist") else value
    return listed if isinstance(listed, list | tuple) else None
