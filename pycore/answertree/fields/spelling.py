"""Writes a tree as text that the grammar reads back to the same tree."""

from enum import IntEnum

from answertree.fields.kinds import slip
from answertree.fields.numerals import as_decimal
from answertree.fields.syntax import (
    GREEK,
    Call,
    Constant,
    Negation,
    Node,
    Number,
    Operation,
    Variable,
    familiar_name,
)

# `sympify` takes these names for its own functions, or Python does for a keyword.
_RESERVED = frozenset({"N", "O", "Q", "S", "E1"})
_RENAMED = {
    "lambda": "lamda",
    **{name: GREEK[name] for name in ("beta", "gamma", "zeta", "Lambda")},
}


class Binding(IntEnum):
    SUM = 1
    PRODUCT = 2
    SIGN = 3
    POWER = 4
    ATOM = 5


_OPERATORS = {"+": Binding.SUM, "-": Binding.SUM, "*": Binding.PRODUCT, "/": Binding.PRODUCT}


def binding(node: Node) -> Binding:
    """Return how tightly the written form of `node` holds together."""
    match node:
        case Operation(sign):
            return _OPERATORS.get(sign, Binding.POWER)
        case Negation():
            return Binding.SIGN
        case Number(value, decimal=False) if value.denominator != 1:
            return Binding.PRODUCT
        case _:
            return Binding.ATOM


def starts_negative(node: Node) -> bool:
    while isinstance(node, Operation) and binding(node.left) >= binding(node) != Binding.POWER:
        node = node.left
    return isinstance(node, Negation)


def spell(node: Node, *, for_sympy: bool = False) -> str:
    """Write `node` without spaces: as a student would, or as `sympify` reads it."""

    def part(child: Node, least: int, *, first: bool = False) -> str:
        text = spell(child, for_sympy=for_sympy)
        loose = binding(child) < least or (not first and text.startswith("-"))
        return f"({text})" if loose else text

    match node:
        case Number(value, decimal):
            return (decimal and as_decimal(value)) or str(value)
        case Variable(name):
            return _sympy_name(name) if for_sympy else name
        case Constant(name):
            return name if for_sympy else name.lower()
        case Negation(operand):
            return "-" + part(operand, Binding.POWER)
        case Operation("^", left, right):
            sign = "**" if for_sympy else "^"
            return part(left, Binding.ATOM) + sign + part(right, Binding.ATOM)
        case Operation(sign, left, right):
            return part(left, binding(node), first=True) + sign + part(right, binding(node) + 1)
        case Call(function, arguments):
            inside = ", ".join(spell(argument, for_sympy=for_sympy) for argument in arguments)
            if not for_sympy:
                natural = function == "log" and len(arguments) == 1
                function = "ln" if natural else familiar_name(function)
            return f"{function}({inside})"


def _sympy_name(name: str) -> str:
    if name in _RESERVED:
        raise slip("reserved", text=name)
    return _RENAMED.get(name, name)
