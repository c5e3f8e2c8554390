import pytest
from sympy import Abs, Eq, Mul, Rational, atan, cos, exp, log, sin, sqrt, symbols

from answertree.author import blank, equivalent
from answertree.author.misuse import Misuse
from tests.author.mathematics.support import cases, outcome

a, e, t, x, y = symbols("a e t x y")
expression = blank.expression

test_an_expression_is_judged_by_its_value = cases(
    (
        lambda: expression(x**2 - 1),
        {
            "right": ["(x-1)(x+1)", "x²−1", "y = x^2 - 1", "f'(x) = x^2-1"],
            "wrong": ["x^2+1", "x^2 - y"],
            "no_value": ["ln(0)", "x + inf"],
            "letter_case": ["X^2-1"],
            "equals": ["x = x^2-1", "x^2 - 1 = 0"],
            "unknown_word": ["sinc(x)", "banana"],
        },
    ),
    (lambda: expression(y, variables="x y"), {"wrong": ["x"], "unknown_variable": ["z"]}),
    (lambda: expression(sqrt(2)), {"right": ["2/√2"], "exact": ["1.414"], "wrong": ["1.5"]}),
    (lambda: expression(1 / 3 * x**3 + (2 * x) ** (1 / 2)), {"right": ["x^3/3 + sqrt(2x)"]}),
    (
        lambda: expression("4/3 pi t^3 + 1"),
        {"exact": ["4.189t^3 + 1"], "wrong": ["4.189t^3 + 2", "4.189t^2 + 1", "4.5t^3 + 1"]},
    ),
    (lambda: expression(e * exp(1) + a * atan(x)), {"right": ["e exp(1) + a arctan x"]}),
    (lambda: expression(symbols("m") * symbols("g") * symbols("h")), {"right": ["mgh"]}),
    (
        lambda: expression(x - 2 * y, up_to="factor"),
        {"right": ["√2(2y-x)"], "wrong": ["0", "x(x-2y)"]},
    ),
)

test_an_antiderivative_may_differ_by_a_constant = cases(
    (
        lambda: expression(sin(x) ** 2 / 2, up_to="constant"),
        {
            "right": ["-cos(2x)/4", "-cos²(x)/2 + C", "½sin²x + 7"],
            "wrong": ["C sin²(x)/2", "sin²x"],
        },
    ),
    (
        lambda: expression(log(Abs(x)), up_to="constant", plus_c=True),
        {
            "right": ["ln|x| + C", "ln|2x| - k", "ln(k|x|)", "ln(x^2)/2 + c_1"],
            "plus_c": ["ln|x|", "ln|x| + 1", "ln|x| + C^2", "ln|x| + 0C"],
            "absolute_value": ["ln x + C"],
        },
    ),
    (
        lambda: expression(atan(x), up_to="constant", plus_c=False, variables=x),
        {"right": ["-arctan(1/x)"], "no_plus_c": ["arctan x + C"]},
    ),
    (lambda: expression(a * x**2 + 2 * a * x, up_to="constant", wrt=x), {"right": ["a(x+1)^2"]}),
    (lambda: expression(x**a / a, up_to="constant", wrt=x), {"right": ["(x^a - 1)/a"]}),
    (
        lambda: expression(x**2 / 2, up_to="constant"),
        {
            "wrong": ["x^2/2 + floor(x)", "x^2/2 - ceil(x/50) + C", "x^2/2 + sign(x - 20)"],
            "right": ["sign(x) x|x|/2 + 4", "x^2/2 + floor(k)"],
        },
    ),
    (lambda: expression(log(x), up_to="constant"), {"wrong": ["ln x + floor(x)"]}),
    (lambda: expression("x|x|", up_to="constant"), {"right": ["x^2 sign(x) + C"]}),
    (
        lambda: expression("arctan(3tan(x))", up_to="constant"),
        {"right": ["arctan(3tan(x)) + pi floor(x/pi + 1/2)"]},
    ),
    (
        lambda: expression("sin(x) + c", up_to="constant", plus_c=True),
        {"right": ["sin x + c", "sin x + C"], "plus_c": ["sin x"]},
    ),
    (lambda: expression("ln(C|t|)", up_to="constant"), {"right": ["ln|t| + C", "ln|5t|"]}),
    (lambda: expression("k", up_to="constant"), {"right": ["k + C"], "wrong": ["3"]}),
    (lambda: expression("kx + k", up_to="constant", wrt=x), {"right": ["kx"], "wrong": ["x"]}),
    (lambda: expression(x * y, up_to="constant"), {"right": ["xy + 3"], "wrong": ["xy + y"]}),
    (
        lambda: expression(1 / 3 * x**3, up_to="constant"),
        {"right": ["x^3/3 + 1"], "wrong": ["0.33x^3"]},
    ),
)


def in_form(form, right, good, bad):
    return lambda: expression(right, form=form), {"right": good, form: bad, "wrong": ["x + 99"]}


test_right_but_in_another_form_has_its_own_message = cases(
    in_form("factored", 3 * x + 6, ["3(x+2)", "(2+x)*3", "-3(-x-2)"], ["3x+6", "1(3x+6)"]),
    in_form("factored", x**4 - 1, ["(x-1)(x+1)(x²+1)"], ["(x²-1)(x²+1)", "(x-1)(x+1)(x²+2-1)"]),
    in_form("factored", x**3 + 2 * x**2 + x, ["x(x+1)^2", "(x+1)x(1+x)"], ["(x²+x)(x+1)"]),
    in_form("factored", "(x-√2)(x+√2)", ["(√2+x)(x-√2)"], ["x^2-2"]),
    in_form("factored", 360, ["2^3*3^2*5"], ["360", "8*45"]),
    in_form("factored", Rational(1, 12), ["1/(2^2*3)", "2^-2*3^-1"], ["1/12", "1*1/(2^2*3)"]),
    in_form("factored", x + 1, ["1+x"], ["(x+1)(x^9999+1)/(x^9999+1)", "x(1+1/x)"]),
    in_form("expanded", (x + 1) ** 2, ["1+2x+x²"], ["(x+1)^2", "x²+x+x+1", "x(x+2)+1"]),
    in_form(
        "single_fraction", 1 / x + 1 / y, ["(x+y)/(xy)"], ["1/x+1/y", "(1+x/y)/x", "(x+y)/x/y"]
    ),
    in_form(
        "partial_fractions",
        (x**3 + 1) / (x**3 + x),
        ["1 + 1/x - (x+1)/(x²+1)", "1 + x^-1 - x/(x²+1) - 1/(x²+1)"],
        ["(x³+1)/(x³+x)", "1 + (1-x)/(x(x²+1))", "(x+1)/x - (x+1)/(x²+1)"],
    ),
    in_form("partial_fractions", x / (x + 1) ** 2, ["1/(x+1) - 1/(x+1)^2"], ["x/(x+1)^2"]),
    in_form(
        "completed_square",
        2 * x**2 - 4 * x + 5,
        ["2(x-1)²+3", "3+2(1-x)^2"],
        ["2x²-4x+5", "2(x-2)²+4x-3"],
    ),
    in_form(
        "simplified",
        x / 2 + 3,
        ["x/2+3", "(x+6)/2", "0.5x+3", "1/2 x+3"],
        ["2x/4+3", "x/2+1+2", "(2x+12)/4", "(x²+6x)/(2x)", "x/2+3(sin²x+cos²x)", "(x+2)/2+2"],
    ),
    in_form("simplified", sqrt(8) * x**5, ["2√2 x^5"], ["√8 x^5", "2√2 x^2 x^3", "2√2 (x^5)^1"]),
    in_form("simplified", Rational(-3, 4), ["-3/4", "-0.75"], ["-6/8", "1/4-1", "-(-3)/(-4)"]),
)

test_an_equation_may_be_any_multiple = cases(
    (
        lambda: blank.equation(Eq(y, 2 * x + 1)),
        {
            "right": ["2x - y = -1", "y-3 = 2(x-1)", "x = (y-1)/2"],
            "wrong": ["y = 2x", "0 = 0", "xy = 2x²+x", "y² = (2x+1)²"],
            "relation_sign": ["y < 2x+1"],
            "no_equals": ["2x+1"],
            "missing_side": ["y ="],
            "one_equals": ["y = 2x+1 = 0"],
            "unclosed": ["y = (2x+1", "(y = 2x"],
        },
    ),
    (lambda: blank.equation("y = ±2x"), {"right": ["y² = 4x²", "|y| = |2x|"], "wrong": ["y = 2x"]}),
    (
        lambda: blank.equation(x**2 > 2),
        {"right": ["x < -√2 or x > √2", "|x| > √2"], "wrong": ["|x| > 1.41422", "x > √2"]},
    ),
    (
        lambda: blank.equation("x < -4 or 2 < x < 7"),
        {
            "right": [
                "(x < -4 or x > 2) and x < 7",
                "(x < -4 or (x > 2 and x < 7))",
                "-inf < x < -4 or 2 < x < 7",
                "x < -4 U 2 < x < 7",
                "x < -4, or 2 < x < 7",
                "x<-4or x>2and x<7",
            ],
            "wrong": ["(x < -4 or x > 2) and x > 7", "inf < x < -4 or 2 < x < 7"],
            "too_complex": [
                " and ".join(["(x < 1 or x > 2)"] * 40),
                "(" * 200 + "x<1" + " or a)" * 200,
            ],
        },
    ),
    (lambda: blank.equation("0 < 2U - 1 < 5"), {"right": ["0 < 2 U - 1 < 5", "1/2 < U < 3"]}),
    (lambda: blank.steps("2x > 6", "x > 3"), {"right": ["3 < x < ∞", "inf > x > 3"]}),
    (lambda: blank.equation("x^3 > 10^15"), {"right": ["x > 10^5"], "wrong": ["x^3 > 10^16"]}),
    (lambda: blank.equation("e^x > 1"), {"right": ["x > 0"]}),
    (lambda: blank.equation("0 < y < x"), {"right": ["x > y and y > 0"], "wrong": ["y < x"]}),
    (lambda: blank.equation("y = 1/x"), {"right": ["xy = 1"]}),
    (lambda: blank.equation(Eq(y, x * 2**0.5)), {"right": ["√2 y = 2x"], "wrong": ["y = 1.41x"]}),
    (
        lambda: blank.equation(Eq(y, x / 2), solved_for=y),
        {"right": ["x/2 = y"], "solve_for": ["2y = x"]},
    ),
    (
        lambda: blank.equation(y < 2 * x),
        {"right": ["2x > y", "-y > -2x"], "relation_sign": ["y ≤ 2x", "-y < -2x"]},
    ),
)

test_the_first_line_that_does_not_follow_is_named = cases(
    (
        lambda: blank.steps(Eq(2 * (x + 3), 10), Eq(x, 2)),
        {
            "right": ["2x + 6 = 10\n\n2x = 4\n⇒ x = 2", "2 = x"],
            "first_line": ["2x + 3 = 10\nx = 3.5", "0 = 0\nx = 2", "2x+6"],
            "line": ["x + 3 = 5\nx = 8", "x = 2\nx^2 = 4\nx = 2"],
            "unfinished": ["2x = 4", "x = 5 - 3"],
        },
    ),
    (
        lambda: blank.steps("x^2 - 2x = 1", "x = 1 ± √2"),
        {
            "right": ["(x-1)^2 = 2\nx - 1 = ±√2\nx = 1 - √2 or x = 1 + √2", "x = 1+√2, x = 1-√2"],
            "line": ["(x-1)^2 = 2\nx - 1 = √2", "(x-1)^2 = 2\nx = 2.414 or x = -0.414"],
        },
    ),
    (lambda: blank.steps("x^2 + 9 = 6x", "x = 3"), {"right": ["(x-3)^2 = 0\nx = 3"]}),
    (lambda: blank.steps("x^2 = 3x", "x = 0 or x = 3"), {"first_line": ["x = 3"]}),
    (
        lambda: blank.steps("sqrt(x+2) = x", "x = 2"),
        {"right": ["x+2 = x^2\nx = 2 or x = -1\nx = 2"], "unfinished": ["x = 2 or x = -1"]},
    ),
    (lambda: blank.steps("sqrt(x+2) = x", "x = 2"), {"first_line": ["x^2 = 4\nx = 2"]}),
    (
        lambda: blank.steps("sqrt(2x+3) - sqrt(x-2) = 2", "x = 3 or x = 11"),
        {"right": ["x + 1 = 4 sqrt(x-2)\nx^2 - 14x + 33 = 0\nx = 3, 11"]},
    ),
    (lambda: blank.steps("|x-1| = 2x", "x = 1/3"), {"right": ["x = -1 or 1/3\nx = 2/6 = 1/3"]}),
    (
        lambda: blank.steps("x^2 + 6 = 5x", "x = 2 or x = 3"),
        {"right": ["x1 = 2, x2 = 3", "x = 2; 3"], "argument_comma": ["x=2,3"]},
    ),
    (lambda: blank.steps("2x = 8", "x = 4"), {"first_line": ["x = inf", "x = 9^999", "x^999 = 4"]}),
    (
        lambda: blank.equation("y = 2t + 1", solved_for="y"),
        {"right": ["y(t) = 1 + 2t", "f(t) = 2t + 1"], "wrong": ["f(t) = 2t", "f = 2t + 1"]},
    ),
    (
        lambda: expression(1 / (x**2 - 1), form="partial_fractions"),
        {"right": ["(1/2)(1/(x-1) - 1/(x+1))"], "partial_fractions": ["(1/2)(2/(x^2-1) + 0)"]},
    ),
    (lambda: blank.equation("x > 1"), {"wrong": ["x = inf", "x < 9^999"]}),
    (lambda: blank.equation("y > 1"), {"wrong": ["1 < y <= 1", "y < 1 or y >= 1"]}),
    (lambda: blank.steps("ln x + ln(x-3) = ln 4", "x = 4"), {"right": ["x(x-3) = 4\nx = 4"]}),
    (lambda: blank.steps("3*2^x = 24", "x = 3"), {"right": ["2^x = 8\nx ln 2 = ln 8\nx = 3"]}),
    (
        lambda: blank.steps("x^2 + 4 = 0", "x = ±2i"),
        {"right": ["x^2=-4\nx = ±2i"], "first_line": ["x^2=-1"]},
    ),
    (
        lambda: blank.steps(3 - 2 * x < 7, x > -2),
        {"right": ["-2x < 4\nx > -2"], "line": ["-2x < 4\nx < -2", "-2x < 4\nx ≥ -2"]},
    ),
    (
        lambda: blank.steps("|x-1| <= 2", "-1 <= x <= 3"),
        {"right": ["-2 ≤ x-1 ≤ 2\nx ≥ -1 and x ≤ 3"]},
    ),
    (
        lambda: blank.steps("v = u + a t", "a = (v-u)/t"),
        {"right": ["v - u = at\na = (v-u)/t"], "line": ["v - u = at\na = t/(v-u)"]},
    ),
    (
        lambda: blank.steps(Eq(2 * cos(t), 1), "t = pi/3", between=(0, 3.2)),
        {"right": ["cos t = 1/2\nt = π/3"]},
    ),
    (
        lambda: blank.steps((x + 1) ** 2 - x, x**2 + x + 1),
        {
            "right": ["x² + 2x + 1 - x\n= 1 + x + x²", "(x+1)² - x = x² + x + 1"],
            "first_line": ["x² + 1 - x"],
            "unfinished": ["(x+1)^2 - x", "x² + 2x + 1 - x"],
        },
    ),
    (
        lambda: blank.steps(sin(x) ** 2 / (1 - cos(x)), 1 + cos(x)),
        {"right": ["(1-cos²x)/(1-cos x)\ncos x + 1"], "unfinished": ["(1-cos²x)/(1-cos x)"]},
    ),
)


def test_a_script_can_see_an_expression_as_it_was_written():
    written = expression(3 * x + 6, as_written=True)
    entry = written.entry("3(x+2)")
    assert (entry.value.func, entry.value.args[0]) == (Mul, 3)
    assert written.judgement(entry).score == 1
    assert written.entry("x - 2x + 1 + 1").value.args[2:] == (1, 1)


def test_what_is_nested_too_deeply_for_sympy_is_judged_and_still_of_use():
    deep = log(1 + sqrt(1 + sin(exp(x)) ** 2))
    entry = expression(deep).entry("ln(1 + sqrt(2 - cos(e^x)^2))")
    assert expression(deep).judgement(entry).score == 1
    assert equivalent(entry.value.diff(x), deep.diff(x))
    assert float(entry.value.subs(x, 1)) == pytest.approx(float(deep.subs(x, 1)))
    # sympy would take minutes over each of these.
    for typed in (
        "tan√√floor ln ln ln ln ln acoth ln√e",
        "abs(tanh((x+i)^999))",
        "atan(sec((√x+floor(i)) y! ln(i^(1/3)) asech(x)))",
        "asin(sech(exp(999)/acoth(0.5)-x))",
        "tanh(ln(coth(atanh(e^√3) asinh(2)^99)))",
    ):
        assert outcome(expression(x, up_to="factor"), typed) == "wrong"


def test_the_line_is_counted_without_blank_ones():
    steps = blank.steps("2x = 4", "x = 2")
    found = steps.judgement(steps.entry("2x = 4\n\n4x = 8\nx = 3\nx = 9"))
    assert found.notice.params == (("line", 3),)


@pytest.mark.parametrize(
    ("make", "text"),
    [
        (lambda: expression(x**2 - 1, form="factored"), "(x - 1)(x + 1)"),
        (lambda: expression(1 / 3 * x**3, up_to="constant", plus_c=True), "x^3/3 + C"),
        (lambda: expression(0.25 * x + log(x)), "0.25x + ln(x)"),
        (lambda: blank.equation(Eq(y, 2 * x + 1)), "y = 2x + 1"),
    ],
)
def test_the_right_answer_is_written_in_the_form_that_is_asked_for(make, text):
    assert make().asked().right == text


@pytest.mark.parametrize(
    "make",
    [
        lambda: expression(x, form="factorised"),
        lambda: expression(x, up_to="sign"),
        lambda: expression(x, plus_c=True),
        lambda: expression([x]),
        lambda: expression(None, form="factored"),
        lambda: blank.equation(y == x),
        lambda: blank.equation("1 < x <= 1"),
        lambda: blank.steps("2x = 4", 2),
        lambda: blank.steps("2x = = 4", "x = 2"),
    ],
)
def test_an_authors_mistake_is_no_verdict(make):
    with pytest.raises(Misuse):
        make()
