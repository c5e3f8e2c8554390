import random
from decimal import Decimal
from fractions import Fraction

import mpmath
import pytest
import sympy

from answertree.author import close, equivalent
from answertree.author.algebra import exact

x = sympy.Symbol("x")


@pytest.mark.parametrize(
    ("answer", "expected", "tolerance", "verdict"),
    [
        (Fraction(101), 100, {}, True),
        (101.01, 100, {}, False),
        (0.4, 0.3, {"absolute": 0.1}, True),
        (0.41, 0.3, {"absolute": 0.1}, False),
        (1000.5, 1000, {"absolute": 0.1}, False),
        (-95, -100, {"relative": 0.05}, True),
        (1e-9, 0, {}, False),
        (1e-9, 0, {"relative": 0.01, "absolute": 1e-6}, True),
        ("1,6e-19", Decimal("1.602e-19"), {}, True),
        (1.414, sympy.sqrt(2), {"absolute": 0.001}, True),
        (sympy.pi, sympy.Float("3.14"), {}, True),
        (1 + 1j, sympy.sqrt(2) * sympy.exp(sympy.I * sympy.pi / 4), {}, True),
        (x, 1, {}, False),
        (float("nan"), 1, {}, False),
        (sympy.oo, 1, {}, False),
        (sympy.Matrix([1, 2]), [1.001, 2], {}, True),
        (sympy.Matrix([1, 2]), [1, 3], {}, False),
        (sympy.Matrix([[1, 2]]), sympy.Matrix([1, 2]), {}, False),
    ],
)
def test_close_holds_exactly_to_its_tolerance(answer, expected, tolerance, verdict):
    assert close(answer, expected, **tolerance) is verdict


def test_a_mistake_in_calling_is_an_error_and_not_a_verdict():
    with pytest.raises(ValueError, match="negative"):
        close(1, 1, absolute=-1)
    for compare in (close, equivalent):
        with pytest.raises(ValueError, match="NoneType"):
            compare(1, None)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("(t+2)^3", "t^3 + 6t^2 + 12t + 8"),
        ("(u^2-9)/(u-3)", "u + 3"),
        ("2 sin x cos x", "sin 2x"),
        ("sec²x - tan²x", "1"),
        ("(cosh²x - sinh²x - 1)^2", "0"),
        ("tanh(9x) + 1", "2/(1 + e^(-18x))"),
        ("sqrt(3 + 2√2)", "1 + √2"),
        ("atan(1/2) + atan(1/3)", "pi/4"),
        ("e^(ix)", "cos x + i sin x"),
        ("asin x", "pi/2 - acos x"),
        ("binomial(n, 2)", "n(n-1)/2"),
        ("log(x, 4)", "log2(x)/2"),
        ("(p-q)^4000", "(q-p)^4000"),
        ("floor(x+1)", "floor(x) + 1"),
        ("inf", "∞"),
    ],
)
def test_equal_expressions_are_equivalent_either_way(answer, expected):
    assert equivalent(answer, expected)
    assert equivalent(expected, answer)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("t", "T"),
        ("3.14159265358979323846264338327950288", "pi"),
        ("x + 1e-80", "x"),
        ("x + e^(-50x^2)/10^20", "x"),
        ("|y|", "y"),
        ("|x - 300|", "300 - x"),
        ("asin(sin x)", "x"),
        ("sqrt(a) sqrt(b)", "sqrt(ab)"),
        ("e^(-900x^2)", "0"),
        ("(p-q)^4001", "(q-p)^4001"),
        ("e^(ix)", "e^(-ix)"),
        ("1/(x-x)", "1"),
        ("-inf", "inf"),
        ("x^x^x^x^x^x^x", "x"),
        ("7 + 10^99 (sin²x + cos²x - 1)", "x"),
    ],
)
def test_unequal_expressions_are_not_equivalent_either_way(answer, expected):
    assert not equivalent(answer, expected)
    assert not equivalent(expected, answer)


def test_the_answer_must_hold_wherever_the_expected_value_is_real():
    assert equivalent("ln|x|", "ln x")
    assert not equivalent("ln x", "ln|x|")


def test_symbols_are_matched_by_name_and_keep_the_authors_assumptions():
    assert equivalent("sqrt(r^2)", sympy.Symbol("r", positive=True))
    assert equivalent("cos(pi n)", (-1) ** sympy.Symbol("n", integer=True))
    assert not equivalent("1", (-1) ** sympy.Symbol("n", integer=True))
    assert equivalent("2λ", 2 * sympy.Symbol("lambda"))


def test_an_authors_floats_mean_their_digits():
    assert equivalent("x/10", 0.1 * x)
    assert equivalent(Fraction(3, 10), 0.3)


def test_a_long_decimal_exponent_is_not_taken_as_an_exact_root():
    # First with a base that is harmless, so that a relapse fails here and does not hang below.
    assert exact("2^0.55360844").is_Float
    assert exact("exp(0.55360844 ln 2)").is_Float
    assert close(exact("1.89^-0.55360844"), 1.89**-0.55360844, relative=1e-12)
    assert equivalent("1.89^-0.55360844", "exp(-0.55360844 ln 1.89)")


def test_an_author_may_use_functions_that_students_cannot_type():
    assert equivalent("|x|", sympy.Piecewise((x, x > 0), (-x, True)))
    assert not equivalent("x", sympy.erf(x))
    assert not equivalent("x", sympy.Function("f")(x))


def test_matrices_are_compared_entry_by_entry():
    column = sympy.Matrix([x * (x + 1), 2])
    assert equivalent(column, [x**2 + x, 2])
    assert not equivalent(column, [x**2 + x, 3])
    assert not equivalent(column, column.T)


def test_comparing_leaves_the_scripts_state_alone():
    before = random.getstate(), mpmath.mp.dps
    assert equivalent("sin²x + cos²x", 1)
    assert (random.getstate(), mpmath.mp.dps) == before
