"""Tells whether an expression is simplified: nothing is left to work out, collect or cancel."""

import math
from fractions import Fraction

from answertree.author.mathematics.terms import (
    factors,
    has_variable,
    is_sum,
    letters,
    polynomials,
    terms,
    whole_number,
)
from answertree.author.mathematics.wary import build_warily
from answertree.fields.spelling import spell
from answertree.fields.syntax import Call, Constant, Negation, Node, Number, Operation, walk

_NOT_COUNTED = ("sqrt", "cbrt", "exp", "Abs")  # each can as well be written with a sign
_WORTH_WORKING_OUT = 6  # digits; 2^100 is simpler as it stands


def is_simplified(tree: Node, model: Node) -> bool:
    """No rule of algebra shows that `sin²x + cos²x` is 1, so the model limits the functions."""
    return _calls(tree) <= _calls(model) and _is_plain(tree)


def _calls(tree: Node) -> int:
    return sum(isinstance(node, Call) and node.function not in _NOT_COUNTED for node in walk(tree))


def _is_plain(node: Node) -> bool:
    parts = terms(node)
    if len(parts) > 1:
        if any(whole_number(part) == 0 or _is_negative(part) for part in parts[1:]):
            return False
        if whole_number(parts[0]) == 0 or len(set(map(letters, parts))) < len(parts):
            return False
        if len(polynomials(node)[0]) < _leaves(node):  # 2(x + 1) + 3
            return False
    return all(map(_is_plain_product, parts))


def _is_negative(node: Node) -> bool:
    return _signs(node) > 0


def _signs(node: Node) -> int:
    match node:
        case Negation(operand):
            return 1 + _signs(operand)
        case Operation("*" | "/", left, right):
            return _signs(left) + _signs(right)
        case _:
            return 0


def _leaves(node: Node) -> int:
    return sum(
        max(
            (_leaves(factor) for factor, power in factors(term) if is_sum(factor) and power > 0),
            default=1,
        )
        for term in terms(node)
    )


def _is_plain_product(term: Node) -> bool:
    parts = factors(term)
    others = [(factor, power) for factor, power in parts if not isinstance(factor, Number)]
    bases = [_base(factor) for factor, _ in others]
    return (
        _signs(term) < 2
        and len(set(bases)) == len(bases)
        and _has_plain_powers(term)
        and _has_plain_coefficient(parts)
        and all(_is_plain_factor(factor) for factor, _ in others)
        and not _cancels(parts)
    )


def _base(factor: Node) -> str:
    match factor:
        case Call("exp"):
            return spell(Constant("E"))
        case Call("sqrt", (Number(),)):
            return "√"  # √2 √3
        case Operation("^", base, _):
            return spell(base)
        case _:
            return spell(factor)


def _has_plain_powers(node: Node) -> bool:
    match node:
        case Negation(operand):
            return _has_plain_powers(operand)
        case Operation("*" | "/", left, right):
            under_a_bar = node.operator == "/" and any(power < 0 for _, power in factors(right))
            return not under_a_bar and _has_plain_powers(left) and _has_plain_powers(right)
        case Operation("^", base, exponent) if (times := whole_number(exponent)) is not None:
            is_root = isinstance(base, Call) and base.function == "sqrt"
            is_whole = factors(base) == [(base, 1)]  # unlike (2x)^2 and (x^2)^3
            return times not in (0, 1) and is_whole and not is_root
        case _:
            return True


def _has_plain_coefficient(parts: list[tuple[Node, int]]) -> bool:
    numbers = [
        (factor.value, power)
        for factor, power in parts
        if isinstance(factor, Number) and not _may_stand(factor, power)
    ]
    above = [value for value, power in numbers if power > 0]
    below = [value for value, power in numbers if power < 0]
    if any(abs(power) != 1 for _, power in numbers) or len(above) > 1 or len(below) > 1:
        return False
    if not below:
        is_needless = above == [1] and sum(power > 0 for _, power in parts) > 1
        return not is_needless and (above != [0] or len(parts) == 1)
    top, bottom = above[0] if above else Fraction(1), below[0]
    return bottom != 1 and top % 1 == bottom % 1 == 0 and math.gcd(int(top), int(bottom)) == 1


def _may_stand(base: Number, power: int) -> bool:
    digits = abs(power) * math.log10(base.value or 1)
    return abs(power) > 1 and (base.value == 10 or digits > _WORTH_WORKING_OUT)


def _is_plain_factor(factor: Node) -> bool:
    match factor:
        case Call(function, arguments):
            return all(map(_is_plain, arguments)) and not _works_out(factor, function)
        case Operation("^", base, exponent):
            return _is_plain(base) and _is_plain(exponent) and not _works_out(factor, "sqrt")
        case Operation():
            return _is_plain(factor)
        case _:
            return True


def _works_out(call: Node, function: str) -> bool:
    """As `√8` and `sin(0)` do."""
    if has_variable(call):
        return False
    value = build_warily(call, {})
    if function in ("sqrt", "cbrt"):
        return not (value.is_Pow or value.func.__name__ == "exp") and not (-value).is_Pow
    return not any(part.func.__name__ == function for part in (value, -value))


def _cancels(parts: list[tuple[Node, int]]) -> bool:
    above = [factor for factor, power in parts if power > 0]
    below = [factor for factor, power in parts if power < 0]
    sums = [factor for factor in above + below if is_sum(factor)]
    if not below or not sums:
        return False
    inner = (part for each in sums for term in terms(each) for part in factors(term))
    if any(power < 0 for _, power in inner):  # a fraction within a fraction
        return True
    converted = polynomials(*above, *below)
    tops, bottoms = converted[: len(above)], converted[len(above) :]
    return any(
        not top.gcd(bottom).is_ground
        or math.gcd(*(int(each.numerator) for each in (*top.values(), *bottom.values()))) > 1
        for top in tops
        for bottom in bottoms
    )
