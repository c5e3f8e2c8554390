"""Answers that a teacher would accept, through the helpers that ask one thing at a time."""

import pytest
import sympy

from answertree.author import equivalent
from answertree.fields import Field, Form, Kind, Unreadable, editable, preview, read, read_stored
from answertree.problem import Script, Status, run
from answertree.problem.judging import Mark, judged
from tests.fields.support import cause

x, t, g = sympy.symbols("x t g")
EXPRESSION, NUMBER, MATRIX = (
    Field(form=Form.EXPRESSION),
    Field(form=Form.NUMBER),
    Field(Kind.MATRIX),
)


def of(*variables):
    return Field(Kind.TEXT, variables, Form.EXPRESSION)


def advice(field, typed):
    with pytest.raises(Unreadable) as refusal:
        read(field, typed)
    return dict(refusal.value.message.params)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("sech(x)^2", 1 - sympy.tanh(x) ** 2),
        ("cosec(x)", 1 / sympy.sin(x)),
        ("acoth(x)", sympy.atanh(1 / x)),
        ("tg x", sympy.tan(x)),
        ("sign(x)", x / abs(x)),
        ("cbrt(-5)", sympy.real_root(-5, 3)),
        ("(-5)^(1/3)", -sympy.cbrt(5)),
        ("-cbrt(5)", sympy.cbrt(-5)),
        ("(-8)^(2/3)", 4),
        ("cbrt(x^3)", x),
        ("cbrt(x-1)", sympy.real_root(x - 1, 3)),
        ("ln((x-30)/(31-x))", sympy.log(x - 30) - sympy.log(31 - x)),
        ("sqrt(1/(1-(x-50)^2))", 1 / sympy.sqrt(1 - (x - 50) ** 2)),
        ("ln|x-9000|", sympy.log(x - 9000)),
        ("gt(x+1)", g * t * (x + 1)),
        ("m*g*h + m*g", "mg(h+1)"),
        ("x^3/3", 1 / 3 * x**3),
        ("sqrt(2x)", (2 * x) ** (1 / 2)),
        ("sin(x/3) e^(x/7)", sympy.sin(1 / 3 * x) * sympy.exp(1 / 7 * x)),
        ("sin(√2 x)", sympy.sin(2**0.5 * x)),
        ("0.3333333333333333", 1 / 3),
    ],
)
def test_an_answer_is_right_as_a_teacher_would_read_it(typed, expected):
    assert equivalent(typed, expected)


def test_an_authors_float_excuses_no_more_than_floats_lose():
    assert not equivalent("0.333333x^3", 1 / 3 * x**3)
    assert not equivalent("1.41421356 sqrt(x)", (2 * x) ** (1 / 2))
    assert not equivalent("x/4 + 1e-14", 0.25 * x)


@pytest.mark.parametrize("typed", ["sinc(x)", "Re(z)", "lg(x)", "2 + Si(x)", "erf(x)", "cosq(x)"])
def test_an_unknown_word_before_a_bracket_is_no_product(typed):
    assert cause(EXPRESSION, typed) == "unknown_word"


def test_known_letters_are_still_a_product():
    assert read(EXPRESSION, "ab(a+b)") == "a*b*(a+b)"
    assert read(of("g", "t"), "tg") == "t*g"
    assert read(of("sign", "x"), "sign x") == "sign*x"


@pytest.mark.parametrize("typed", ["2e-1", "e^2-2e+1"])
def test_e_between_a_digit_and_a_sign_is_asked_about(typed):
    assert cause(EXPRESSION, typed) == "ambiguous_e"
    said = advice(EXPRESSION, typed)
    readings = [typed.replace(said["text"], said[way]) for way in ("number", "product")]
    assert len({read(EXPRESSION, text) for text in readings}) == 2


def test_a_power_of_ten_keeps_its_reading_elsewhere():
    assert read(EXPRESSION, "2.5e-3") == "0.0025"
    assert read(NUMBER, "2e-1") == "0.2"
    stored = "2e-7*x"
    assert read_stored(EXPRESSION, stored) == read(EXPRESSION, "0.0000002x")
    assert read(EXPRESSION, editable(EXPRESSION, stored)) == read_stored(EXPRESSION, stored)


@pytest.mark.parametrize("typed", ["{1,2}", "(1,2)", "[-1,2]", "(1/2,3)", "2(1,2)", "(1,2)+(3,4)"])
def test_a_pair_is_no_decimal(typed):
    assert cause(EXPRESSION, typed) == "pair"


@pytest.mark.parametrize("typed", ["sin(0,5)", "(1,05)^t", "x^(0,5)", "2(x+1,5)", "1,2"])
def test_a_decimal_comma_still_reads(typed):
    assert read(EXPRESSION, typed) == read(EXPRESSION, typed.replace(",", "."))


@pytest.mark.parametrize(("field", "typed"), [(EXPRESSION, "n = 2k"), (MATRIX, "v = [2,1]")])
def test_advice_about_an_equals_sign_works_when_followed(field, typed):
    assert read(field, typed.replace(advice(field, typed)["text"], ""))


def test_advice_about_numbers_works_when_followed():
    assert cause(Field(form=Form.FRACTION), "68%") == "fraction"
    said = advice(NUMBER, "-2,167")
    assert (said["whole"], said["decimal"]) == ("-2167", "-2.167")
    assert read(NUMBER, "12 566.37") == read(EXPRESSION, "12\u202f566,37") == "12566.37"


def test_a_decimal_in_a_matrix_comes_back_as_one():
    value = read(MATRIX, "[0.1667, -0.35x, 1/8, 7/13]")
    assert editable(MATRIX, value) == "[0.1667, -0.35*x, 1/8, 7/13]"
    assert "0.1667" in preview(MATRIX, value)


def test_a_script_can_ask_for_an_expression_as_it_was_written():
    code = "from answertree.author import *\nassert ask_expression(as_written=True).is_Mul"
    assert run(Script(code), 0, ["3(x+2)"]).status is Status.CORRECT
    assert run(Script(code), 0, ["3x+6"]).status is Status.WRONG


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("x²", "x**2"),
        ("√13", "sqrt(13)"),
        ("2√(x+1)", "2*sqrt(x+1)"),
        ("3×10⁻²", "S(3)/100"),
        ("2πx", "2*pi*x"),
        ("πx³", "pi*x**3"),
        ("nCr(5,2)", "10"),
        ("nPr(5, 2)", "20"),
        ("1½", "S(3)/2"),
        ("π", "Symbol('π')"),
    ],
)
def test_a_plain_script_reads_printed_signs(typed, meant):
    code = f"from sympy import *\nx = Symbol('x')\nassert sympify(input()) == {meant}"
    assert run(Script(code), 0, [typed]).status is Status.CORRECT


@pytest.mark.parametrize("typed", ["1/2π", "sin²x", "√", "√(().__class__)"])
def test_a_plain_script_is_not_given_a_guess(typed):
    found = run(Script("from sympy import *\nsympify(input())"), 0, [typed])
    assert found.status is Status.WRONG
    assert found.notice


ONE_NUMBER = """from sympy import sympify
value = {}(input())
if value != -3:
    raise Exception("No.")  #score = 0.25"""


@pytest.mark.parametrize("evaluator", ["sympify", "eval"])
@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("-3,0", "argument_comma"),
        ("-1,5*2", "argument_comma"),
        ("1,000", "ambiguous_comma"),
        ("1,000,000", "separators"),
    ],
)
def test_a_comma_that_cuts_a_number_is_a_slip_in_a_plain_script(evaluator, typed, key):
    found = run(Script(ONE_NUMBER.format(evaluator)), 0, [typed])
    assert (found.notice.key, found.score) == (f"fields.{key}", 0.25)
    assert judged(found, 1) == (Mark.SLIP,)


@pytest.mark.parametrize("typed", ["-3, 0", "(-3,0)", "1,2,3", "4"])
def test_what_is_plainly_no_decimal_gets_the_scripts_own_verdict(typed):
    assert run(Script(ONE_NUMBER.format("sympify")), 0, [typed]).message.text == "No."


def test_a_plain_script_that_asks_for_a_pair_still_gets_one():
    script = Script("import sympy\nassert sympy.sympify(input()) == (2, 5)\nassert input() == 'a'")
    assert run(script, 0, ["2,5", "a"]).status is Status.CORRECT
    assert judged(run(script, 0, ["2,5", "b"]), 2) == (Mark.ACCEPTED, Mark.REFUSED)
