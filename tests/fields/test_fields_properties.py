import json

import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from answertree.fields import Field, Form, Kind, Unreadable, editable, preview, read, transpose
from tests.fields.support import cause

quick = settings(max_examples=300, derandomize=True, deadline=None, database=None)

MATRIX = Field(Kind.MATRIX)
FIELDS = [
    *map(Field, Kind),
    *(
        Field(Kind.MATRIX if "vector" in form or form == "matrix" else Kind.TEXT, (), form)
        for form in Form
    ),
    Field(Kind.TEXT, ("E", "x_1", "λ"), Form.EXPRESSION),
]
PIECES = [*"0127xeEijλπ½²√−_.,;+-*/^!|()[]{}'\" \t\n", "sin", "log", "1e3", ", ", "\n\n", "^T"]

scribbles = st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=8)
expressions = st.recursive(
    st.sampled_from(["2", "3", "0.5", "x", "y", "pi"]),
    lambda inner: (
        st.builds("{}{}{}".format, inner, st.sampled_from("+-*/"), inner)
        | st.builds(str.format, st.sampled_from(["({})", "(-{})", "sqrt({})"]), inner)
        | st.builds("(({})**{})".format, inner, st.sampled_from(["2", "-1", "x", "0.5"]))
    ),
    max_leaves=6,
)


def check_reading(field, typed):
    try:
        value = read(field, typed)
    except Unreadable:
        assert cause(field, typed)
        return
    assert read(field, value) == value
    assert read(field, editable(field.kind, value)) == value
    assert preview(field, typed) == preview(field, value)
    assert bool(preview(field, typed)) == bool(value and (field.form or field == MATRIX))


@quick
@given(scribbles | expressions)
def test_any_text_is_refused_with_a_sentence_or_reads_to_a_fixed_point(typed):
    for field in FIELDS:
        check_reading(field, typed)


@quick
@given(expressions)
def test_an_entry_means_to_sympy_what_the_typed_text_means_to_python(typed):
    meant = sympy.sympify(typed, rational=True)
    try:
        [[[stored]]] = json.loads(read(MATRIX, typed))
    except Unreadable as refusal:
        assert refusal.message.key == "fields.division_by_zero"
    else:
        assert sympy.sympify(stored) == meant


@quick
@given(st.lists(st.fractions(-99, 99, max_denominator=99), min_size=6, max_size=6), st.data())
def test_a_grid_survives_any_separators_and_two_transposes(entries, data):
    rows = [entries[:3], entries[3:]]
    across = data.draw(st.sampled_from([" ", ", ", ",", "\t"]))
    down = data.draw(st.sampled_from([";", " ; ", "\n", "\r\n"]))
    typed = down.join(across.join(map(str, row)) for row in rows)
    value = read(MATRIX, typed)
    assert sympy.Matrix(json.loads(value)[0]) == sympy.Matrix(rows)
    assert read(MATRIX, transpose(transpose(typed))) == value


@quick
@given(st.integers(-(10**19), 10**19), st.integers(1, 10**19), st.sampled_from(["", "0"]))
def test_a_bare_fraction_reads_as_it_does_through_the_grammar(top, bottom, zero):
    fraction = f"{top}/{zero}{bottom}"
    assert read(MATRIX, f"[{fraction}]") == read(MATRIX, f"[({fraction})*1]")
