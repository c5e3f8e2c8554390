"""An expression as a tree, and the words that it may use."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True, slots=True)
class Number:
    value: Fraction  # never negative
    decimal: bool = False  # typed with a point or an exponent, and so shown with one


@dataclass(frozen=True, slots=True)
class Variable:
    name: str


@dataclass(frozen=True, slots=True)
class Constant:
    name: str  # as sympy spells it: a value of CONSTANTS


@dataclass(frozen=True, slots=True)
class Negation:
    operand: "Node"


@dataclass(frozen=True, slots=True)
class Operation:
    operator: str  # one of + - * / ^
    left: "Node"
    right: "Node"


@dataclass(frozen=True, slots=True)
class Call:
    function: str  # as sympy spells it: a value of FUNCTIONS
    arguments: tuple["Node", ...]


Node = Number | Variable | Constant | Negation | Operation | Call

CONSTANTS = {
    **dict.fromkeys(("pi", "Pi", "PI", "π"), "pi"),
    **dict.fromkeys(("e", "E"), "E"),
    **dict.fromkeys(("i", "I"), "I"),
    **dict.fromkeys(("oo", "inf", "infinity"), "oo"),
}

_INVERTIBLE = [name + h for name in ("sin", "cos", "tan", "cot", "sec", "csc") for h in ("", "h")]
# Other countries' spellings, and names that an author may well have given to a variable.
YIELDING = {
    **{"cosec": "csc", "cosech": "csch", "arccosec": "acsc", "sign": "sign", "sgn": "sign"},
    **{"tg": "tan", "ctg": "cot", "cotg": "cot", "cotan": "cot", "sen": "sin", "senh": "sinh"},
    **{"arctg": "atan", "arcctg": "acot", "arccotg": "acot", "arcsen": "asin"},
    **{"arsinh": "asinh", "arcosh": "acosh", "artanh": "atanh", "arcoth": "acoth"},
}
FUNCTIONS = {
    **YIELDING,
    **{name: name for name in (*_INVERTIBLE, "sqrt", "cbrt", "exp", "log", "factorial")},
    **{prefix + name: "a" + name for name in _INVERTIBLE for prefix in ("a", "arc")},
    **{"binomial": "binomial", "binom": "binomial", "floor": "floor"},
    **{"ceiling": "ceiling", "ceil": "ceiling", "abs": "Abs", "ln": "log"},
    **{"√": "sqrt", "∛": "cbrt"},
}
ARGUMENT_COUNTS = {"log": (1, 2), "binomial": (2,)}  # the rest take one

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta kappa lambda mu nu xi rho sigma tau phi chi "
    "psi omega Gamma Delta Theta Lambda Sigma Phi Psi Omega"
)
GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθκλμνξρστφχψωΓΔΘΛΣΦΨΩ", strict=True))
_GREEK_LETTERS = {letter: name for name, letter in GREEK.items()}


def identity(variable: str) -> str:
    """Return what the spellings of one variable have in common.

    >>> identity("λ_1") == identity("lambda1") == identity("lamda1")
    True
    """
    spelled = "".join(_GREEK_LETTERS.get(letter, letter) for letter in variable)
    return spelled.replace("_", "").replace("lamda", "lambda")


def split_subscript(variable: str) -> tuple[str, str]:
    stem = re.split("[_0-9]", variable)[0]
    return stem, variable[len(stem) :]


def familiar_name(function: str) -> str:
    """Return the name by which students know one of sympy's functions."""
    return "arc" + function[1:] if function[1:] in _INVERTIBLE else function.lower()


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Negation(operand):
            return (operand,)
        case Operation(_, left, right):
            return (left, right)
        case Call(_, arguments):
            return arguments
        case _:
            return ()


def with_children(node: Node, change: Callable[[Node], Node]) -> Node:
    match node:
        case Negation(operand):
            return Negation(change(operand))
        case Operation(sign, left, right):
            return Operation(sign, change(left), change(right))
        case Call(function, arguments):
            return Call(function, tuple(map(change, arguments)))
        case _:
            return node


def walk(node: Node) -> Iterator[Node]:
    yield node
    for child in children(node):
        yield from walk(child)


def variables_in(node: Node) -> set[str]:
    return {part.name for part in walk(node) if isinstance(part, Variable)}


def rational(value: Fraction) -> Node:
    """Return the tree that a fraction in lowest terms parses to."""
    numerator: Node = Number(Fraction(abs(value.numerator)))
    if value < 0:
        numerator = Negation(numerator)
    if value.denominator == 1:
        return numerator
    return Operation("/", numerator, Number(Fraction(value.denominator)))
