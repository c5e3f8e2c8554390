"""The blanks that hold mathematics. `author.blank` names them.

Each function here is cheap to import. It imports sympy, or the units, only when it is called.
"""

from typing import Any, Literal, Unpack

from answertree.author.blank_base import Blank, Common
from answertree.author.mathematics.precision import NumberBlank, Precision, Tolerance

FormName = Literal[
    "factored", "expanded", "single_fraction", "partial_fractions", "completed_square", "simplified"
]


def number(
    right: Any,
    *,
    relative: float | None = None,
    absolute: float | None = None,
    figures: int | None = None,
    places: int | None = None,
    at_least: bool = False,
    worked_out: bool = False,
    **common: Unpack[Common],
) -> Blank:
    """One number, such as `22/7`, `2π/3` or `68%`; within 1%, unless `right` is a whole number."""
    precision = Precision(Tolerance(relative, absolute), figures, places, at_least, worked_out)
    return NumberBlank(right, precision, **common)


def quantity(
    right: Any,
    *,
    relative: float | None = None,
    absolute: float | None = None,
    figures: int | None = None,
    places: int | None = None,
    at_least: bool = False,
    convert: bool = True,
    difference: bool = False,
    **common: Unpack[Common],
) -> Blank:
    """A number with its unit, given as `"9.81 m/s^2"` or `(9.81, "m/s^2")`."""
    from answertree.author.mathematics.units import QuantityBlank

    precision = Precision(Tolerance(relative, absolute), figures, places, at_least)
    return QuantityBlank(right, precision, convert, difference, **common)


def expression(
    right: Any,
    *,
    variables: Any = None,
    up_to: Literal["constant", "factor"] | None = None,
    plus_c: bool | None = None,
    form: FormName | None = None,
    wrt: Any = None,
    as_written: bool = False,
    **common: Unpack[Common],
) -> Blank:
    """An expression that equals `right`, or does so `up_to` a constant or a factor."""
    from answertree.author.mathematics.expressions import Demands, ExpressionBlank

    return ExpressionBlank(
        right, variables, Demands(up_to, plus_c, form, wrt, as_written), **common
    )


def equation(
    right: Any, *, variables: Any = None, solved_for: Any = None, **common: Unpack[Common]
) -> Blank:
    """An equation, or an inequality, that is `right` up to a constant factor."""
    from answertree.author.mathematics.equations import EquationBlank

    return EquationBlank(right, variables, solved_for, **common)


def interval(
    right: Any,
    *,
    relative: float | None = None,
    absolute: float | None = None,
    **common: Unpack[Common],
) -> Blank:
    """A set of real numbers, typed as intervals or as inequalities."""
    from answertree.author.mathematics.reals import IntervalBlank

    return IntervalBlank(right, Tolerance(relative, absolute), **common)


def set_(
    right: Any,
    *,
    variables: Any = None,
    relative: float | None = None,
    absolute: float | None = None,
    partial: bool = True,
    **common: Unpack[Common],
) -> Blank:
    """Values or points in any order, with credit for each unless `partial` is false."""
    from answertree.author.mathematics.collections import SetBlank

    return SetBlank(right, variables, Tolerance(relative, absolute), partial, **common)


def list_(
    right: Any,
    *,
    variables: Any = None,
    relative: float | None = None,
    absolute: float | None = None,
    partial: bool = True,
    ordered: bool = True,
    **common: Unpack[Common],
) -> Blank:
    """Values or points whose repeats count, and their order too unless `ordered` is false."""
    from answertree.author.mathematics.collections import ListBlank

    return ListBlank(right, variables, Tolerance(relative, absolute), partial, ordered, **common)


def vector(
    right: Any,
    *,
    length: int | None = None,
    relative: float | None = None,
    absolute: float | None = None,
    up_to: Literal["factor"] | None = None,
    **common: Unpack[Common],
) -> Blank:
    """One vector, typed as a row or a column. Another `length` is a slip, if that is given."""
    from answertree.author.mathematics.arrays import VectorBlank

    sizes = () if length is None else (length,)
    return VectorBlank(right, sizes, Tolerance(relative, absolute), up_to, **common)


def matrix(
    right: Any,
    *,
    shape: tuple[int, int] | None = None,
    relative: float | None = None,
    absolute: float | None = None,
    up_to: Literal["factor"] | None = None,
    **common: Unpack[Common],
) -> Blank:
    """One matrix. Another `shape` (rows, columns) is a slip, if that is given."""
    from answertree.author.mathematics.arrays import MatrixBlank

    return MatrixBlank(right, shape or (), Tolerance(relative, absolute), up_to, **common)


def steps(
    start: Any,
    goal: Any,
    *,
    variables: Any = None,
    between: tuple[float, float] | None = None,
    **common: Unpack[Common],
) -> Blank:
    """Working from `start` to `goal`, with one equation or expression on each line."""
    from answertree.author.mathematics.working import StepsBlank

    return StepsBlank(start, goal, variables, between, **common)
