import pytest

from answertree.fields import Field, Form, Kind, preview, read
from tests.fields.support import cause

INTEGER = Field(form=Form.INTEGER)
NUMBER = Field(form=Form.NUMBER)
FRACTION = Field(form=Form.FRACTION)
LOWEST = Field(form=Form.LOWEST_TERMS)
CONSTANT = Field(form=Form.CONSTANT)
EXPRESSION = Field(form=Form.EXPRESSION)
VECTOR = Field(Kind.MATRIX, ("2",), Form.VECTOR)
VECTORS = Field(Kind.MATRIX, (), Form.VECTORS)
SQUARE = Field(Kind.MATRIX, ("2", "2"), Form.MATRIX)


def of(*variables):
    return Field(Kind.TEXT, variables, Form.EXPRESSION)


@pytest.mark.parametrize(
    ("field", "typed", "value"),
    [
        *((INTEGER, typed, "2") for typed in ("+2", "2.0", "02", "4/2", "2,0", "２")),
        *((NUMBER, typed, "0.25") for typed in ("0,25", ".250", "1/4", "¼", "2.5e-1", "25·10⁻²")),
        (NUMBER, "−1e-3", "-0.001"),
        (NUMBER, "0,125", "0.125"),
        (NUMBER, "1234,567", "1234.567"),
        (NUMBER, "1.000", "1"),
        (NUMBER, "-2 1/2", "-2.5"),
        (NUMBER, "2/6", "1/3"),
        (NUMBER, "1/1024", "1/1024"),
        (NUMBER, "6.02 x 10^23", "6.02e23"),
        (NUMBER, "٣٫٥", "3.5"),
        (FRACTION, "6/-8", "-3/4"),
        (LOWEST, "-3/4", "-3/4"),
        (LOWEST, "1 1/2", "3/2"),
        (CONSTANT, "2π/3", "2*pi/3"),
        (CONSTANT, "-∞", "-oo"),
        (CONSTANT, "5!/binom(5, 2)", "factorial(5)/binomial(5, 2)"),
        (EXPRESSION, "2x² − 0,5x", "2*x^2-0.5*x"),
        (EXPRESSION, "x**-2", "x^(-2)"),
        (EXPRESSION, "2^3^x", "2^(3^x)"),
        (EXPRESSION, "3(x+1)[x-1]", "3*(x+1)*(x-1)"),
        (EXPRESSION, "x - -y", "x-(-y)"),
        (EXPRESSION, "x + -y", "x+(-y)"),
        (EXPRESSION, "1/2 x", "1/2*x"),
        (EXPRESSION, "2e+x", "2*e+x"),
        (EXPRESSION, "xe^x", "x*e^x"),
        (EXPRESSION, "xsinx", "x*sin(x)"),
        (EXPRESSION, "Sin 2x cos x", "sin(2*x)*cos(x)"),
        (EXPRESSION, "cos²θ", "cos(theta)^2"),
        (EXPRESSION, "atan(x)", "arctan(x)"),
        (EXPRESSION, "Asin(t)", "A*sin(t)"),
        (of("m", "u"), "mu", "m*u"),
        (of("λ_1"), "2lambda1", "2*λ_1"),
        (EXPRESSION, "√3x", "sqrt(3)*x"),
        (EXPRESSION, "ln|x - |y||", "ln(abs(x-abs(y)))"),
        (EXPRESSION, "log_10(x) + log₂(x)", "log(x, 10)+log(x, 2)"),
        (of("m", "g", "h"), "mgh", "m*g*h"),
        (of("v_0", "omega", "t"), "v₀ cos(ωt)", "v_0*cos(omega*t)"),
        (of("rate", "r"), "2rate r", "2*rate*r"),
        (of("I", "R"), "I²R", "I^2*R"),
        (VECTOR, "4 5", "[[[4],[5]]]"),
        (VECTORS, "[4 5], [6, 7]", "[[[4],[5]],[[6],[7]]]"),
        (SQUARE, "4 5; 6 7", "[[[4,5],[6,7]]]"),
    ],
)
def test_a_form_reads_what_the_student_means(field, typed, value):
    assert read(field, typed) == value
    assert read(field, value) == value


@pytest.mark.parametrize(
    ("field", "typed", "name"),
    [
        (INTEGER, "2.5", "integer"),
        (INTEGER, "6*7", "integer"),
        (NUMBER, "1,000", "ambiguous_comma"),
        (NUMBER, "-12,345", "ambiguous_comma"),
        (NUMBER, "1,000,000", "separators"),
        (NUMBER, "1.234,5", "separators"),
        (NUMBER, "1 00", "missing_sign"),
        (NUMBER, "1, 5", "comma"),
        (NUMBER, "9.8 m/s", "number"),
        (NUMBER, "2+2", "number"),
        (NUMBER, "25%", "percent"),
        (NUMBER, "10^500", "too_many_digits"),
        (NUMBER, "3/0", "division_by_zero"),
        (FRACTION, "0.75", "fraction"),
        (LOWEST, "6/8", "lowest_terms"),
        (LOWEST, "2 2/4", "lowest_terms"),
        (CONSTANT, "2x", "no_variables"),
        (EXPRESSION, "1,000x", "ambiguous_comma"),
        (EXPRESSION, "1/2x", "ambiguous_division"),
        (EXPRESSION, "sin x/2", "ambiguous_argument"),
        (EXPRESSION, "log(8,2)", "argument_comma"),
        (EXPRESSION, "sin(x, y)", "arguments"),
        (EXPRESSION, "sin^-1(x)", "function_power"),
        (EXPRESSION, "y = 2x", "equals"),
        (EXPRESSION, "x+*2", "misplaced"),
        (EXPRESSION, "(x+1", "unclosed"),
        (EXPRESSION, "x+1)", "unopened"),
        (EXPRESSION, "sqrt", "incomplete"),
        (of("a", "t"), "acos(t)", "ambiguous_inverse"),
        (EXPRESSION, "null", "unknown_word"),
        (of("x"), "2X", "unknown_variable"),
        (of("x"), "x2", "unknown_variable"),
        (of("E", "m"), "e/m", "unknown_variable"),
        (VECTOR, "4 5 6", "vector_length"),
        (VECTOR, "[4, 5], [6, 7]", "one_vector"),
        (VECTORS, "4 5; 6 7", "not_a_vector"),
        (SQUARE, "4 5", "shape"),
        (SQUARE, "[4], [5]", "one_matrix"),
    ],
)
def test_a_slip_in_form_is_named_and_never_guessed(field, typed, name):
    assert cause(field, typed) == name


@pytest.mark.parametrize(
    "typed",
    [
        "9**9**9",
        "9^(x-x+9^9)",
        "9^sqrt(81)^9",
        "((9^999)^999)^999",
        "exp(9^9 ln 9)",
        "e^e^e^e^9",
        "(9^9)!",
        "binomial(10^9, 10^8)",
        "sin(9^9999)",
        "sqrt(9^9999+1)",
        "(9^9999+1)^(1/3)",
    ],
)
def test_what_sympy_could_not_work_out_quickly_is_refused(typed):
    assert cause(EXPRESSION, typed) == "too_large"


@pytest.mark.parametrize(
    "typed", ["(x+y)^5000", "e^(-(x-1000)^2/2)", "1000(1+0.05/12)^360", "2^(-t/5730)", "52!/47!"]
)
def test_large_but_honest_expressions_are_read(typed):
    assert read(EXPRESSION, typed)


@pytest.mark.parametrize(
    ("field", "typed", "tex"),
    [
        (NUMBER, "1,6e-19", r"1.6\times 10^{-19}"),
        (FRACTION, "-2/6", r"-\frac{1}{3}"),
        (EXPRESSION, "e^2x", r"{\mathrm{e}}^{2}\,x"),
        (EXPRESSION, "(-x)^2", r"{\left(-x\right)}^{2}"),
        (EXPRESSION, "2*3^x", r"2\cdot {3}^{x}"),
        (EXPRESSION, "a-(b-c)", r"a-\left(b-c\right)"),
        (EXPRESSION, "log λ_1", r"\operatorname{ln}\left(\lambda _{1}\right)"),
        (VECTOR, "4 5", r"\begin{bmatrix}4 \\ 5\end{bmatrix}"),
    ],
)
def test_the_preview_shows_how_the_text_was_read(field, typed, tex):
    assert preview(field, typed) == tex
