"""What the blanks that use sympy share: their variables, and when two values are the same."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import sympy

from answertree.author.algebra import build_as_written, exact, is_rough
from answertree.author.comparing import equivalent
from answertree.author.mathematics.precision import Tolerance
from answertree.author.mathematics.wary import build_warily
from answertree.author.mathematics.writing import typed
from answertree.author.misuse import Misuse
from answertree.author.naming import named_variables
from answertree.fields.pieces import ANY_LETTER
from answertree.fields.syntax import Node, identity

_RESIDUE = 1e-14


class Variables:
    """Those that the author lists; or else any letter, so that the field gives nothing away."""

    def __init__(self, listed: Any, *answers: Any, also: Iterable[str] = ()) -> None:
        found = sorted(set(_symbols_in(answers)), key=str)
        own, self.symbols = named_variables(found)
        self.listed, given = named_variables(listed)
        self.symbols |= given
        if listed is None:
            self.parameters = (*own, ANY_LETTER)
        else:
            self.parameters = tuple(dict.fromkeys((*self.listed, *also)))

    def build(self, tree: Node, *, as_written: bool = False) -> Any:
        value = build_warily(tree, self.symbols)
        return build_as_written(tree, self.symbols) if as_written else value

    def typed(self, value: Any) -> str:
        return typed(value, self.parameters)


def _symbols_in(answer: Any) -> Iterator[Any]:
    if isinstance(answer, sympy.Basic | sympy.MatrixBase):
        yield from answer.free_symbols
    elif isinstance(answer, list | tuple | set | frozenset):
        for part in answer:
            yield from _symbols_in(part)


def names_in(value: Any) -> set[str]:
    return {identity(symbol.name) for symbol in value.free_symbols}


def as_expression(given: Any) -> Any:
    """Return an author's number or expression as sympy's, with its floats left as they are."""
    if isinstance(given, sympy.Poly):
        return given.as_expr()
    if isinstance(given, sympy.Expr) and not given.is_Matrix:
        return given
    if isinstance(given, float | complex):
        return sympy.sympify(given, strict=True)
    if isinstance(given, bool):
        raise Misuse(f"Give a number or an expression, not {given}. For `==`, write sympy's `Eq`.")
    return exact(given)


def without_residue(values: list[Any]) -> list[Any]:
    """Put zero for what floats leave of one beside the others, as in `cos(pi/2), sin(pi/2)`."""
    sizes = [abs(each) if getattr(each, "is_Number", False) else 0 for each in values]
    least = _RESIDUE * max((size for size in sizes if size != sympy.oo), default=0)
    is_residue = (
        is_rough(each) and 0 < size < least for each, size in zip(values, sizes, strict=True)
    )
    return [sympy.S.Zero if gone else each for each, gone in zip(values, is_residue, strict=True)]


def same_value(given: Any, right: Any, tolerance: Tolerance) -> bool:
    """Exactly, unless there is a tolerance or `right` is a float that was plainly computed."""
    if (tolerance or is_rough(right)) and right.is_number and right.is_finite:
        return tolerance.allows(given, right) or equivalent(given, right)
    return equivalent(given, right)


def is_rounded(given: Any, right: Any) -> bool:
    """Tell whether `given` looks like `right` worked out on a calculator."""
    is_decimal = given.is_Rational and not given.is_Integer and not 10**20 % given.q
    return bool(is_decimal and right.is_number and Tolerance().allows(given, right))


def has_rounded_coefficients(given: Any, right: Any) -> bool:
    """Like `is_rounded`, term by term: `1.333x^3 + 1` for `4x^3/3 + 1`."""
    ours, theirs = _coefficients(given), _coefficients(right)
    if ours.keys() != theirs.keys():
        return False
    missed = [(ours[part], theirs[part]) for part in ours if ours[part] != exact(theirs[part])]
    return bool(missed) and all(is_rounded(*pair) for pair in missed)


def _coefficients(value: Any) -> dict[Any, Any]:
    found: dict[Any, Any] = {}
    for term in sympy.Add.make_args(value):
        factors = sympy.Mul.make_args(term)
        part = frozenset(each for each in factors if each.free_symbols)
        found[part] = found.get(part, 0) + sympy.Mul(*(f for f in factors if not f.free_symbols))
    return found


def same_members(
    given: Iterable[Any], right: Iterable[Any], same: Callable[[Any, Any], bool]
) -> bool:
    """Tell whether each member of either has its like in the other."""
    covered = all(any(same(a, b) for b in right) for a in given)
    return covered and all(any(same(a, b) for a in given) for b in right)
