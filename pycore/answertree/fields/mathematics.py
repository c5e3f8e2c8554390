"""The records of the mathematical blanks. Each stores its text as typed, since form may count."""

from collections.abc import Callable, Iterable
from enum import StrEnum

from answertree.fields import forms, matrices, vectors
from answertree.fields.amounts import read_amount
from answertree.fields.basic import USUAL_NUMBERS, usual_matrices
from answertree.fields.intervals import read_reals, reals_tex
from answertree.fields.kinds import Field, Form, Kind
from answertree.fields.lookalikes import plain, plain_mathematics
from answertree.fields.members import Bunch, Member, member_tex, members_tex, read_members
from answertree.fields.pieces import RELATIONS, dialect_of, expression, tidy, unlabelled
from answertree.fields.quantities import read_measure
from answertree.fields.record import Record
from answertree.fields.relations import line_tex, lines_tex, read_lines, read_statement
from answertree.fields.syntax import GREEK, Node, identity
from answertree.fields.tex import tex


class Shape(StrEnum):
    """A field's `form`. Unless noted, its parameters are its variables."""

    AMOUNT = "amount"
    FORMULA = "formula"
    EQUATION = "equation"
    INEQUALITY = "inequality"
    INTERVAL = "interval"
    SET = "set"
    LIST = "list"
    COLUMN = "column"  # its length, if that is fixed
    GRID = "grid"  # its rows and columns, if they are fixed
    QUANTITY = "quantity"
    STEPS = "steps"


_ARITHMETIC = ("(", ")", "+", "-", "/", "^", "√", "π")
_COMPARISONS = ("<", "≤", ">", "≥")


def read_formula(field: Field, text: str) -> Node:
    return expression(unlabelled(tidy(text)), dialect_of(field))


def read_entries(field: Field, text: str) -> matrices.Matrix:
    text = unlabelled(plain_mathematics(text))
    if field.form == Shape.COLUMN:
        text = vectors.as_entries(text, (forms.shape(field) or (None,))[0])
    return forms.read_shaped(_as_matrix_field(field), text)[0]


def _as_matrix_field(field: Field) -> Field:
    form = Form.VECTOR if field.form == Shape.COLUMN else Form.MATRIX
    return Field(Kind.MATRIX, field.parameters, form)


def members_of(field: Field, text: str) -> tuple[Member, ...]:
    return read_members(text, dialect_of(field), relations=RELATIONS in field.parameters)


def _set_tex(field: Field, text: str) -> str:
    return member_tex(Bunch(members_of(field, text), ordered=False))


def _list_tex(field: Field, text: str) -> str:
    return members_tex(members_of(field, text)) or r"\varnothing"


def _usual_entries(field: Field) -> Iterable[str]:
    for stored in usual_matrices(_as_matrix_field(field)):
        yield matrices.as_text(matrices.read_matrices(stored))


def _variables(field: Field) -> tuple[str, ...]:
    return dialect_of(field).variables or ("x",)


def _usual_formulas(field: Field) -> tuple[str, ...]:
    return (*USUAL_NUMBERS, *_variables(field))


def _usual_equations(field: Field) -> list[str]:
    sign = ">" if field.form == Shape.INEQUALITY else "="
    first, last = _variables(field)[0], _variables(field)[-1]
    return [f"{last} {sign} {value}" for value in ("0", "1", first)] + [f"0 {sign} 0"]


def _record(
    typeset: Callable[[Field, str], str],
    guesses: Callable[[Field], Iterable[str]],
    signs: tuple[str, ...],
    *,
    several_lines: bool = False,
) -> Record:
    """Return the record of a kind that can read whatever it can typeset."""

    def read(field: Field, text: str) -> str:
        typeset(field, text)
        return plain(text) if several_lines else text.replace("\n", " ")

    def keys(field: Field) -> tuple[str, ...]:
        greek = [GREEK[name] for name in map(identity, field.parameters) if name in GREEK]
        return (*signs, *greek, *(["="] if RELATIONS in field.parameters else []))

    return Record(read, guesses, preview=typeset, signs=keys, several_lines=several_lines)


def _relations(signs: tuple[str, ...]) -> Record:
    return _record(
        lambda field, text: line_tex(read_statement(text, dialect_of(field))),
        _usual_equations,
        (*signs, *_ARITHMETIC),
    )


_MEMBER_SIGNS = (",", "±", "(", ")", "-", "/", "√", "π")
_ENTRIES = _record(
    lambda field, text: matrices.as_tex((read_entries(field, text),)),
    _usual_entries,
    ("[", "]", ",", ";", "-", "/", "√"),
    several_lines=True,
)
RECORDS: dict[str, Record] = {
    Shape.AMOUNT: _record(
        lambda field, text: read_amount(text).tex,
        lambda field: USUAL_NUMBERS,
        ("-", "/", "^", "√", "π", "(", ")", "%"),
    ),
    Shape.FORMULA: _record(
        lambda field, text: tex(read_formula(field, text)), _usual_formulas, (*_ARITHMETIC, "|")
    ),
    Shape.EQUATION: _relations(("=", "±")),
    Shape.INEQUALITY: _relations(_COMPARISONS),
    Shape.INTERVAL: _record(
        lambda field, text: reals_tex(read_reals(text)),
        lambda field: ("R", "{}", "(0, inf)", "[0, inf)", "(-inf, 0)", "[0, 1]", "x != 0"),
        ("(", ")", "[", "]", ",", "-", "∞", "∪", *_COMPARISONS, "≠"),
    ),
    Shape.SET: _record(
        _set_tex, lambda field: (*USUAL_NUMBERS, "0, 1", "-1, 1", "{}"), (*_MEMBER_SIGNS, "∅")
    ),
    Shape.LIST: _record(
        _list_tex, lambda field: ("0", "0, 0", "0, 0, 0", "1", "1, 1", "1, 2, 3"), _MEMBER_SIGNS
    ),
    Shape.COLUMN: _ENTRIES,
    Shape.GRID: _ENTRIES,
    Shape.QUANTITY: _record(
        lambda field, text: read_measure(text).tex,
        lambda field: ("0", "1", "0 m", "1 m", "1 s", "1 kg"),
        ("-", "/", "^", "×10^", "·", "°", "μ", "Ω"),
    ),
    Shape.STEPS: _record(
        lambda field, text: lines_tex(read_lines(text, dialect_of(field))),
        lambda field: (*_usual_equations(field), "0", "1"),
        ("=", *_ARITHMETIC, "±", *_COMPARISONS),
        several_lines=True,
    ),
}
