"""Questions whose answers arrive as values. A slip in form never reaches the script."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, TypeVar

from answertree.author.misuse import Misuse
from answertree.author.naming import named_variables
from answertree.author.terminal import ask_plainly
from answertree.fields import Field, Form, Kind, Unreadable
from answertree.fields.forms import read_expression, read_number, shape
from answertree.fields.lookalikes import plain_line
from answertree.fields.matrices import read_matrices
from answertree.messages import say
from answertree.messages.catalogue import english
from answertree.problem import current

Option = TypeVar("Option")


def ask_integer(prompt: str = "") -> int:
    """Ask for a whole number; `+2` and `2.0` are 2."""
    return int(_ask_number(Form.INTEGER, prompt))


def ask_number(prompt: str = "") -> Fraction:
    """Ask for one number, such as `0.25`, `0,25`, `1/4` or `2.5e-1`, and return it exactly."""
    return _ask_number(Form.NUMBER, prompt)


def ask_fraction(prompt: str = "", *, lowest_terms: bool = False) -> Fraction:
    """Ask for a fraction or a whole number, but not a decimal."""
    return _ask_number(Form.LOWEST_TERMS if lowest_terms else Form.FRACTION, prompt)


def ask_expression(prompt: str = "", *, variables: Any = None, as_written: bool = False) -> Any:
    """Ask for an expression, such as `2x^2 + sin x`, and return it as sympy's.

    `variables` are those it may use: names in a string, or sympy symbols. With `""` it must be a
    constant, and by default any letter will do. With `as_written`, sympy works nothing out, so
    `3(x+2)` stays a product.
    """
    names, symbols = named_variables(variables)
    form = Form.EXPRESSION if names or variables is None else Form.CONSTANT
    field = Field(Kind.TEXT, names, form)
    tree = read_expression(field, _ask(field, prompt))

    from answertree.author.algebra import build, build_as_written

    return (build_as_written if as_written else build)(tree, symbols)


def ask_vector(prompt: str = "", *, length: int | None = None) -> Any:
    """Ask for one vector, typed as a row or a column, and return it as a sympy column."""
    return _ask_matrices(Form.VECTOR, prompt, () if length is None else (length,))[0]


def ask_vectors(prompt: str = "", *, length: int | None = None) -> list[Any]:
    """Ask for one or more vectors, such as a basis, and return them as sympy columns."""
    return _ask_matrices(Form.VECTORS, prompt, () if length is None else (length,))


def ask_matrix(prompt: str = "", *, shape: tuple[int, int] | None = None) -> Any:
    """Ask for one matrix, of `shape` (rows, columns) if that is given, and return sympy's."""
    return _ask_matrices(Form.MATRIX, prompt, shape or ())[0]


def ask_choice(prompt: str, options: Iterable[Option]) -> Option:
    """Offer `options` as radio buttons, each labelled by its `str`, and return the chosen one."""
    listed = list(options)
    by_label = {plain_line(str(option)): option for option in listed}
    if isinstance(options, str) or not listed or "" in by_label or len(by_label) < len(listed):
        raise Misuse(f"Give a list of options that are distinct and not blank: {options!r}")
    return by_label[_ask(Field(Kind.RADIO, tuple(by_label)), prompt)]


def _ask(field: Field, prompt: str) -> str:
    running = current()
    value = running.ask(field, prompt) if running else ask_plainly(field, prompt)
    if not value:
        # Unfinished work is scored with blanks, so this ends the run with what was awarded.
        blank = say("author.blank")
        raise Unreadable(blank) if running else ValueError(english(blank))
    return value


def _ask_number(form: Form, prompt: str) -> Fraction:
    field = Field(form=form)
    return read_number(field, _ask(field, prompt))


def _ask_matrices(form: Form, prompt: str, sizes: tuple[int, ...]) -> list[Any]:
    field = Field(Kind.MATRIX, tuple(map(str, sizes)), form)
    if sizes and not shape(field):
        raise Misuse(f"A length or shape is made of positive whole numbers, not {sizes}.")
    matrices = read_matrices(_ask(field, prompt))

    from answertree.author.algebra import build_matrix

    return [build_matrix(matrix) for matrix in matrices]
