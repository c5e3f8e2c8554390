"""For each grammar: what we print reads back the same, and any text is a value or a slip."""

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from answertree import fields
from answertree.author import blank
from answertree.author.mathematics.written_forms import FORMS
from answertree.messages.catalogue import english
from tests.author.mathematics.support import outcome

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)
x, y = sympy.symbols("x y")

BLANKS = {
    "number": lambda: blank.number(2),
    "figures": lambda: blank.number(2, figures=2, at_least=True),
    "quantity": lambda: blank.quantity("2 m/s", figures=1),
    "antiderivative": lambda: blank.expression(x, up_to="constant", plus_c=True),
    "multiple": lambda: blank.expression(x, up_to="factor"),
    **{form: lambda form=form: blank.expression(x**2, form=form) for form in FORMS},
    "equation": lambda: blank.equation("y = x", solved_for=y),
    "inequality": lambda: blank.equation("x > 1"),
    "interval": lambda: blank.interval("(0, 1]"),
    "set": lambda: blank.set([1, (1, 2)]),
    "equations": lambda: blank.set(["x = 1", "y = 2"]),
    "list": lambda: blank.list([1, 2]),
    "vector": lambda: blank.vector([1, 2], up_to="factor"),
    "matrix": lambda: blank.matrix([[1, 2], [0, x]]),
    "solving": lambda: blank.steps("2x = 2", "x = 1"),
    "expanding": lambda: blank.steps("x(x+1)", "x^2 + x"),
}

PIECES = [*"012xyeiRUms½²√∞±≤≠°%.,;+-*/^!|=<>()[]{}\\ \n", "ln", "1e9", " or ", " and ", "9^9"]
values = st.recursive(
    st.sampled_from(["0", "1", "2", "0.5", "x", "y", "i", "inf", "pi", "1e99"]),
    lambda inner: (
        st.builds("({}{}{})".format, inner, st.sampled_from("+-*/^"), inner)
        | st.builds("{}({})".format, st.sampled_from(["ln", "√", "tan", "abs", "floor"]), inner)
    ),
    max_leaves=4,
)
SHAPES = ["{0}", "{0} m/s", "{0}, {1}", "({0}, {1}]", "{0} = {1}", "{0} < {1}", "{0} {1}; 1 {0}"]
texts = (
    st.lists(st.sampled_from(PIECES), max_size=10).map("".join)
    | st.text(max_size=6)
    | st.builds(str.format, st.sampled_from(SHAPES), values, values)
)


@pytest.mark.parametrize("name", BLANKS)
@quick
@given(texts)
def test_any_text_is_judged_or_refused_with_a_sentence(name, typed):
    made = BLANKS[name]()
    assert outcome(made, typed) == outcome(made, typed)
    try:
        stored = fields.read(made.field, typed)
    except fields.Unreadable as slip:
        assert english(slip.message)
        return
    assert fields.read(made.field, stored) == stored
    assert fields.preview(made.field, stored) == fields.preview(made.field, typed)
    assert bool(fields.preview(made.field, stored)) == bool(stored)


@pytest.mark.parametrize("name", BLANKS)
def test_each_kind_offers_guesses_and_keys(name):
    field = BLANKS[name]().field
    assert len(fields.candidates(field)) > 2
    assert fields.signs(field)


fractions = st.fractions(-50, 50, max_denominator=12).map(sympy.Rational)
reals = fractions | st.builds(
    lambda a, b: a * b, fractions, st.sampled_from([sympy.pi, sympy.E, sympy.sqrt(2)])
)
floats = st.floats(1e-30, 1e30) | st.floats(-1e6, -1e-6)
expressions = st.recursive(
    reals.filter(bool) | st.sampled_from(sympy.symbols("x y a e theta v_0")),
    lambda inner: (
        st.builds(sympy.Add, inner, inner)
        | st.builds(sympy.Mul, inner, inner)
        | st.builds(sympy.Pow, inner, st.sampled_from([-1, 2, sympy.S.Half, x]))
        | st.builds(lambda f, a: f(a), st.sampled_from([sympy.sin, sympy.atan, sympy.Abs]), inner)
    ),
    max_leaves=5,
).filter(lambda value: not value.has(sympy.zoo, sympy.nan, sympy.re, sympy.im))
polynomials = st.lists(st.integers(-4, 4), min_size=1, max_size=3).map(
    lambda roots: sympy.expand(2 * sympy.prod(x - root for root in roots))
)
spans = st.builds(
    lambda ends, a, b: sympy.Interval(*sorted(ends), a, b),
    st.lists(reals | st.sampled_from([sympy.oo, -sympy.oo]), min_size=2, max_size=2, unique=True),
    st.booleans(),
    st.booleans(),
)
members = st.lists(expressions | st.tuples(reals, reals), max_size=3)
digits = st.one_of(
    st.just({}),
    *(st.fixed_dictionaries({name: st.integers(1, 6)}) for name in ("figures", "places")),
)
units = st.sampled_from(["m/s^2", "°", "°C", "kJ/(kg K)", "eV", "/mol", "μF", "L/100 km", "%"])

PRINTED = {
    "number": st.builds(lambda value, how: blank.number(value, **how), reals | floats, digits),
    "quantity": st.builds(
        lambda *a: blank.quantity(a[:2], **a[2]), floats | fractions, units, digits
    ),
    "expression": st.builds(blank.expression, expressions),
    "polynomial": st.builds(
        blank.expression, polynomials, form=st.sampled_from(["factored", "expanded", "simplified"])
    ),
    "fraction": st.builds(
        blank.expression,
        st.builds(lambda a, b: x / a + 1 / b, polynomials, polynomials),
        form=st.sampled_from(["single_fraction", "partial_fractions"]),
    ),
    "equation": st.builds(
        lambda rule, side: blank.equation(rule(sympy.Symbol("z"), side, evaluate=False)),
        st.sampled_from([sympy.Eq, sympy.Lt, sympy.Ge]),
        expressions,
    ),
    "interval": st.lists(spans | st.builds(sympy.FiniteSet, reals), max_size=3).map(
        lambda parts: blank.interval(sympy.Union(*parts))
    ),
    "set": st.builds(blank.set, members),
    "list": st.builds(blank.list, members),
    "vector": st.builds(blank.vector, st.lists(expressions | floats, min_size=1, max_size=3)),
    "matrix": st.builds(
        blank.matrix, st.lists(st.lists(reals, min_size=2, max_size=2), min_size=1, max_size=2)
    ),
    "steps": polynomials.map(
        lambda p: blank.steps(sympy.Eq(p, 0), " or ".join(f"x = {r}" for r in sympy.roots(p)))
    ),
}


@pytest.mark.parametrize("name", PRINTED)
@settings(quick, max_examples=30)
@given(st.data())
def test_what_we_print_reads_back_as_right(name, data):
    made = data.draw(PRINTED[name])
    printed = made.asked().right
    assert outcome(made, printed) == "right", printed


@quick
@given(
    st.lists(
        st.tuples(st.integers(0, 5), st.integers(1, 3), st.booleans(), st.booleans()),
        min_size=1,
        max_size=4,
    )
)
def test_intervals_are_joined_as_sympy_joins_them(parts):
    typed = " U ".join(f"{'[('[a]}{low}, {low + size}{'])'[b]}" for low, size, a, b in parts)
    meant = sympy.Union(*(sympy.Interval(low, low + size, a, b) for low, size, a, b in parts))
    assert blank.interval(None).entry(typed).value == meant
