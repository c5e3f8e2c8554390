"""The narrower grammars that the authors' helpers ask for."""

import re
from fractions import Fraction

from answertree.fields.bounds import fold
from answertree.fields.grammar import parse
from answertree.fields.kinds import Field, Form, slip
from answertree.fields.lookalikes import plain_mathematics
from answertree.fields.matrices import Matrix, read_matrices, transpose_matrix
from answertree.fields.numerals import (
    MAX_DIGITS,
    as_decimal,
    bounded,
    numeral,
    without_spaced_groups,
)
from answertree.fields.spelling import spell
from answertree.fields.syntax import Negation, Node, Number, Operation
from answertree.fields.tokens import Dialect

NUMBER_FORMS = (Form.INTEGER, Form.NUMBER, Form.FRACTION, Form.LOWEST_TERMS)
EXPRESSION_FORMS = (Form.CONSTANT, Form.EXPRESSION)

MIXED_NUMBER = re.compile(r"([-+]?)\s*([0-9]+)\s+([0-9]+\s*/\s*[0-9]+)")
_LETTER = re.compile(r"[A-DF-Za-df-zπ√]")
TIMES_TEN = re.compile(r"(?<=[0-9])\s*[xX]\s*(?=10)")
_SIGNED_EXPONENT = re.compile(r"(?<![0-9.,_])([0-9]+)e([-+][0-9]+)")
# Brackets that hold a comma and serve no purpose, as they do in `sin(0,5)` and `(1,05)^t`.
_PAIR = re.compile(
    r"^[(\[{][^()\[\]{}]*,[^()\[\]{}]*[)\]}]$"
    r"|(?<![^\W\d_]|[\^√∛])(?<!\*\*)(?<!log[0-9])(?<!log_[0-9])(?<!log10)(?<!log_10)(?<!\w )"
    r"[(\[{]\s*[0-9]+,[0-9]+\s*[)\]}](?!\s*(?:\^|\*\*|[²³ⁿˣ]))"
)


def read_number(field: Field, typed: str) -> Fraction:
    """Read one number. A sum still to be worked out is refused: it may be the question itself."""
    text = TIMES_TEN.sub("*", without_spaced_groups(plain_mathematics(typed)))
    exact = field.form in (Form.FRACTION, Form.LOWEST_TERMS)
    wrong_form = slip("fraction" if exact else f"{field.form}")
    if _LETTER.search(text) or ("%" in text and field.form != Form.NUMBER):
        raise wrong_form
    if mixed := MIXED_NUMBER.fullmatch(text):
        sign, whole, part = mixed.groups()
        size = bounded(numeral(whole) + read_number(_unless_integer(field), part))
        value = -size if sign == "-" else size
    else:
        tree = parse(text, Dialect(variables=()))
        if not is_written_number(tree, exact=exact):
            raise wrong_form
        folded = fold(tree)
        if not isinstance(folded, Fraction):
            raise slip("too_many_digits", limit=MAX_DIGITS)
        value = folded
        if field.form == Form.LOWEST_TERMS and _written_denominator(tree) != value.denominator:
            raise slip("lowest_terms")
    if field.form == Form.INTEGER and value.denominator != 1:
        raise wrong_form
    return value


def _unless_integer(field: Field) -> Field:
    return Field(form=Form.NUMBER) if field.form == Form.INTEGER else field


def _unsigned(tree: Node) -> Node:
    return tree.operand if isinstance(tree, Negation) else tree


def is_written_number(tree: Node, *, exact: bool) -> bool:
    match _unsigned(tree):
        case Number(_, decimal):
            return not (exact and decimal)
        case Operation("/", left, right):
            parts = (_unsigned(left), _unsigned(right))
            return all(isinstance(part, Number) and not part.decimal for part in parts)
        case Operation("*", left, right):
            return not exact and isinstance(_unsigned(left), Number) and _is_power_of_ten(right)
        case other:
            return not exact and _is_power_of_ten(other)


def _is_power_of_ten(tree: Node) -> bool:
    match tree:
        case Operation("^", Number(base), exponent):
            power = _unsigned(exponent)
            return base == 10 and isinstance(power, Number) and power.value.denominator == 1
        case _:
            return False


def _written_denominator(tree: Node) -> Fraction | int:
    match _unsigned(tree):
        case Operation("/", _, Number(value) | Negation(Number(value))):
            return value
        case Number(value):
            return value.denominator
        case _:
            return 1


def spell_number(field: Field, value: Fraction) -> str:
    """Give each value one spelling: a decimal where one is allowed and is not unwieldy."""
    decimal = as_decimal(value) if field.form == Form.NUMBER else None
    return decimal if decimal and len(decimal) <= len(str(value)) + 2 else str(value)


def read_expression(field: Field, typed: str) -> Node:
    variables = () if field.form == Form.CONSTANT else field.parameters or None
    dialect = Dialect(variables)
    tree = parse(without_spaced_groups(plain_mathematics(typed)), dialect)
    return parse(spell(tree), dialect)  # written out in full, it must be within the limits too


def refuse_doubtful(text: str) -> None:
    """Refuse what the grammar would read, though a student may well mean something else."""
    if found := _SIGNED_EXPONENT.search(text):
        digits, exponent = found.groups()
        product = f"{digits}*e{exponent}"
        raise slip("ambiguous_e", text=found[0], number=with_points(found[0]), product=product)
    if found := _PAIR.search(text):
        raise slip("pair", text=found[0])


def with_points(text: str) -> str:
    """Spell `2e-7` as `2.0e-7`, which cannot be taken for twice e, less seven."""
    return _SIGNED_EXPONENT.sub(r"\1.0e\2", text)


def read_shaped(field: Field, typed: str) -> tuple[Matrix, ...]:
    """Read a matrix answer, holding it to the shape that its form asks for, if it has one."""
    matrices = read_matrices(typed)
    if field.form in (Form.VECTOR, Form.MATRIX) and len(matrices) > 1:
        raise slip(f"one_{field.form}", found=len(matrices))
    if field.form in (Form.VECTOR, Form.VECTORS):
        return tuple(_column(matrix, shape(field)) for matrix in matrices)
    if field.form == Form.MATRIX and (wanted := shape(field)):
        found = (len(matrices[0]), len(matrices[0][0]))
        if found != wanted:
            raise slip("shape", wanted="{}×{}".format(*wanted), found="{}×{}".format(*found))
    return matrices


def _column(matrix: Matrix, wanted: tuple[int, int] | None) -> Matrix:
    column = transpose_matrix(matrix) if len(matrix) == 1 else matrix
    if len(column[0]) > 1:
        raise slip("not_a_vector", found=f"{len(matrix)}×{len(matrix[0])}")
    if wanted and len(column) != wanted[0]:
        raise slip("vector_length", count=wanted[0], found=len(column))
    return column


def shape(field: Field) -> tuple[int, int] | None:
    """Return the rows and columns that a matrix field's parameters name; one alone is a column."""
    if not 1 <= len(field.parameters) <= 2:
        return None
    if not all(re.fullmatch("[1-9][0-9]{0,3}", size) for size in field.parameters):
        return None
    rows, columns, *_ = (*field.parameters, "1")
    return int(rows), int(columns)
