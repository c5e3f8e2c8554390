"""Writes a tree as TeX, to show a student how their text was read."""

import re

from answertree.fields.numerals import as_decimal
from answertree.fields.spelling import Binding, binding, starts_negative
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
    identity,
    split_subscript,
)

_CONSTANTS = {"pi": r"\pi ", "E": r"\mathrm{e}", "I": r"\mathrm{i}", "oo": r"\infty "}
_FENCES = {
    "sqrt": (r"\sqrt{", "}"),
    "cbrt": (r"\sqrt[3]{", "}"),
    "Abs": (r"\left|", r"\right|"),
    "floor": (r"\left\lfloor ", r"\right\rfloor "),
    "ceiling": (r"\left\lceil ", r"\right\rceil "),
}


def tex(node: Node) -> str:
    match node:
        case Number():
            return _number(node)
        case Variable(name):
            return _variable(name)
        case Constant(name):
            return _CONSTANTS[name]
        case Negation(operand):
            return "-" + _part(operand, Binding.PRODUCT)
        case Operation("/", Negation(numerator), right):
            return rf"-\frac{{{tex(numerator)}}}{{{tex(right)}}}"
        case Operation("/", left, right):
            return rf"\frac{{{tex(left)}}}{{{tex(right)}}}"
        case Operation("^", left, right):
            return f"{{{_base(left)}}}^{{{tex(right)}}}"
        case Operation("*", left, right):
            second = _part(right, Binding.PRODUCT)
            # Side by side, `2` and `3` would read as 23, and `2` and a half as two and a half.
            dot = r"\cdot " if re.match(r"\{*(?:[0-9]|\\frac)", second) else r"\,"
            return _part(left, Binding.PRODUCT, first=True) + dot + second
        case Operation(sign, left, right):
            return tex(left) + sign + _part(right, Binding.PRODUCT)
        case Call():
            return _call(node)


def _bracketed(node: Node) -> str:
    return rf"\left({tex(node)}\right)"


def _part(node: Node, least: Binding, *, first: bool = False) -> str:
    loose = binding(node) < least or (not first and starts_negative(node))
    return _bracketed(node) if loose else tex(node)


def _base(node: Node) -> str:
    scientific = isinstance(node, Number) and r"\times" in _number(node)
    return _bracketed(node) if scientific or binding(node) < Binding.ATOM else tex(node)


def _number(node: Number) -> str:
    if node.decimal and (written := as_decimal(node.value)):
        digits, _, exponent = written.partition("e")
        return rf"{digits}\times 10^{{{exponent}}}" if exponent else digits
    numerator, denominator = node.value.as_integer_ratio()
    return str(numerator) if denominator == 1 else rf"\frac{{{numerator}}}{{{denominator}}}"


def _variable(name: str) -> str:
    stem, subscript = map(identity, split_subscript(name))
    if stem in GREEK:
        stem = f"\\{stem} "
    elif len(stem) > 1:
        stem = rf"\mathit{{{stem}}}"
    return f"{stem}_{{{subscript}}}" if subscript else stem


def _call(node: Call) -> str:
    first = node.arguments[0]
    match node:
        case Call("factorial"):
            return _base(first) + "!"
        case Call("binomial", (_, chosen)):
            return rf"\binom{{{tex(first)}}}{{{tex(chosen)}}}"
        case Call("log", (_, base)):
            return rf"\log_{{{tex(base)}}}{_bracketed(first)}"
        case Call(function) if function in _FENCES:
            return tex(first).join(_FENCES[function])
        case _:
            name = "ln" if node.function == "log" else familiar_name(node.function)
            return rf"\operatorname{{{name}}}{_bracketed(first)}"
