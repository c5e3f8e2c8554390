from pathlib import Path

import pytest

from answertree.problem import Run, Status
from tests.problem.playing import notice, play

REFUSALS = ("not_mathematics", "unknown_name", "too_large")
SYMPY = "from sympy import *\nfrom sympy.parsing.sympy_parser import *\nx, y = symbols('x y')\n"


def evaluated(expression: str, *answers: str, setup: str = "", guard: bool = True) -> Run:
    asked = "".join(f"{name} = input()\n" for name in ("answer", "second")[: len(answers)])
    return play(f"{setup}\n{asked}print({expression})", *answers, guard=guard)


def value(expression: str, *answers: str, setup: str = "") -> str:
    result = evaluated(expression, *answers, setup=setup)
    assert result.status is Status.CORRECT, result.traceback
    return result.closing.text.strip()


def refused(result: Run) -> bool:
    return (result.status, result.score) == (Status.WRONG, 0) and notice(result) in REFUSALS


ROUTES = [
    "sympify(answer)",
    "S(answer)",
    "parse_expr(answer)",
    "parse_expr(answer, evaluate=False)",
    "Matrix([[answer]])",
    "simplify(answer)",
    "solve(answer)",
    "sin(answer)",
    "lambdify(x, answer)(1)",
    "lambdify(x, Symbol(answer))(1)",
    "eval_expr(answer, {}, {})",
    "eval(answer)",
    "eval(answer, {})",
    "eval(answer.encode())",
    "list(map(eval, [answer]))",
    "exec(answer)",
    "exec('value = ' + answer)",
    "eval(compile(answer, 'answer', 'eval'))",
    "eval(compile(__import__('ast').parse(answer, mode='eval'), 'answer', 'eval'))",
    "__import__('builtins').eval(answer)",
    "eval('lambda x: ' + answer)(1)",
    "eval(''.join(reversed(answer[::-1])))",
    "sympify(f'({answer}) + 0')",
]


@pytest.mark.parametrize("route", ROUTES)
def test_an_answer_writes_a_file_only_with_the_guard_off(route: str, tmp_path: Path) -> None:
    target = tmp_path / "written"
    answer = f"open({target.as_posix()!r}, 'w').close() or 1"
    assert refused(evaluated(route, answer, setup=SYMPY))
    assert not target.exists()
    evaluated(route, answer, setup=SYMPY, guard=False)
    assert target.exists()


@pytest.mark.parametrize(
    "answer",
    [
        "__import__('math')",
        "(1).__class__",
        "x.func",
        "[c for c in (1, 2)]",
        "'text'",
        "f'{1}'",
        "b'1'",
        "(n := 1)",
        "print(1)",
        "input()",
        "exit(0)",
        "globals()",
        "getattr(x, x)",
        "chr(65)",
        "ｅｖａｌ(1)",
        "sympify(1)",
        "S('1')",
        "lambdify(x, x)",
        "preview(x)",
        "var(x)",
        "Symbol('a b')",
        "Function(x)",
        "[Function][0](x)",
        "Function('savetxt')(1)",
        "max(*[1, 2])",
    ],
)
@pytest.mark.parametrize("route", ["sympify(answer)", "eval(answer)"])
def test_what_is_not_mathematics_is_refused(route: str, answer: str) -> None:
    result = evaluated(route, answer, setup=SYMPY)
    assert refused(result) or notice(result) == "needs_expression"


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("x**2", "x**2"),
        ("x^2", "x**2"),
        ("sqrt(2)/2", "sqrt(2)/2"),
        ("Rational(1,3)", "1/3"),
        ("S(1)/2", "1/2"),
        ("[1,2]", "[1, 2]"),
        ("{1}", "{1}"),
        ("x<y", "x < y"),
        ("5!", "120"),
        ("1+2*I", "1 + 2*I"),
        ("ln(E) + abs(-2) + max(1, 2) + cbrt(8)", "7"),
        ("β + x_1 + lamda + speed", "lamda + speed + x_1 + β"),
        ("f(x) + arcsin(x)", "arcsin(x) + f(x)"),
        ("Matrix([[1, 2]])", "Matrix([[1, 2]])"),
        ("Interval(0, oo)", "Interval(0, oo)"),
        ("diff(x**2, x)", "2*x"),
        ("binomial(10**6, 2)", "499999500000"),
        ("(-1)**(10**9)", "1"),
        ("exp(-x/10**-9)", "exp(-1000000000*x)"),
        ("2**1000/2**999", "2"),
        ("factorial(100)/factorial(99)", "100"),
        ("floor((1 + 0.05/365)**(365*30))", "4"),
        ("1e-3", "0.00100000000000000"),
    ],
)
def test_sympy_reads_ordinary_mathematics(answer: str, expected: str) -> None:
    assert value("sympify(answer)", answer, setup=SYMPY) == expected


def test_the_parsers_transformations_work() -> None:
    route = "parse_expr(answer, transformations='all')"
    assert value(route, "2xy + sin x^2 = 0.[3]", setup=SYMPY) == "Eq(2*x*y + sin(x**2), 1/3)"


def test_the_older_parser_is_guarded_too() -> None:
    setup = "from sympy.parsing.ast_parser import parse_expr"
    assert value("parse_expr(answer, {})", "1/2 + x", setup=setup) == "x + 1/2"
    assert refused(evaluated("parse_expr(answer, {})", "(1).real", setup=setup))


@pytest.mark.parametrize(
    ("setup", "route", "answer", "expected"),
    [
        ("", "eval(answer)", " abs(-3) * 2", "6"),
        ("", "eval(answer, {'x': 2})", "x**2", "4"),
        ("", "eval(answer, {'__builtins__': None}, {'speed': 2})", "speed", "2"),
        ("", "eval(answer, {'__builtins__': {'k': 2}})", "k", "2"),
        ("", "eval(answer, {'double': lambda n: 2 * n})", "double(4)", "8"),
        ("x = 3", "eval(answer)", "x + 1", "4"),
        ("k = 3; print('Write it with $k$.')", "eval(answer)", "2*k", "6"),
        ("", "[eval(answer) for n in (1, 2)]", "n*n", "[1, 4]"),
        ("def at(u): return eval(answer)", "at(3)", "u + 1", "4"),
        ("from math import *", "eval(answer)", "floor(sqrt(pi * e))", "2"),
        ("import math", "eval(answer)", "math.floor(math.pi)", "3"),
        ("import math", "eval(answer, vars(math).copy())", "sqrt(4)", "2.0"),
        ("import math", "eval(answer.replace('sin', 'math.sin'))", "sin(0)", "0.0"),
        ("from fractions import Fraction", "eval(answer)", "Fraction(2, 4)", "1/2"),
        ("", "eval(f'lambda w: {answer}')(2)", "w + 1", "3"),
        ("", "exec(f'def g(w): return {answer}') or g(2)", "w + 1", "3"),
        ("", "exec(f'result = {answer}') or result", "1 + 1", "2"),
        ("", "exec(answer) or q", "q = 5", "5"),
        ("", "eval(compile(answer, '', 'eval'), {'speed': 2})", "speed + 1", "3"),
        ("", "eval(answer)", '[[["-7/13"],[-1]]]', "[[['-7/13'], [-1]]]"),
        (SYMPY, "Matrix(sympify(answer)[0])", '[[["1/2",-1]]]', "Matrix([[1/2, -1]])"),
        (SYMPY, "Matrix(sympify(answer))", "[['sqrt(4)', 1]]", "Matrix([[2, 1]])"),
        (SYMPY, "sympify(answer)", "Interval.Lopen(0, 1)", "Interval.Lopen(0, 1)"),
        (SYMPY, "sympify(answer)", "S.Reals", "Reals"),
        ("", "eval(answer)", "set()", "set()"),
        (SYMPY, "eval(answer)", "sin(x) * y * pi", "pi*y*sin(x)"),
        (SYMPY, "sympify(answer, locals={'k': 5})", "k + 1", "6"),
        (SYMPY, "sympify(f'({answer}).diff(x)')", "x**2", "2*x"),
        (SYMPY, "lambdify(x, sympify(answer), 'math')(4)", "sqrt(x)", "2.0"),
        (SYMPY, "eval(answer, {'f': lambdify(x, x**2, 'math')})", "f(3)", "9"),
        (SYMPY, "lambdify(x, answer, 'math')(4)", "sqrt(x)", "2.0"),
        (SYMPY + "Function('speed')", "sympify(answer)", "speed(1)", "speed(1)"),
    ],
)
def test_what_the_author_evidently_meant_works(
    setup: str, route: str, answer: str, expected: str
) -> None:
    assert value(route, answer, setup=setup) == expected


@pytest.mark.parametrize(
    "answer", ["S.register", "Interval.mro()", "[['print(1)']]", "[sin('1')]", "[['1' * 3]]"]
)
def test_quoted_cells_and_sympys_notation_let_nothing_else_through(answer: str) -> None:
    assert refused(evaluated("Matrix(sympify(answer))", answer, setup=SYMPY))


@pytest.mark.parametrize(
    ("route", "expected"),
    [
        ("eval('total')", "12"),
        ("eval(\"'a b'.split()\")", "['a', 'b']"),
        ("[eval(f'row{i}') for i in (1, 2)]", "[5, 7]"),
        ("eval(f'str({total}).zfill(3)')", "012"),
        ("sympify('x.diff(x)')", "1"),
        ("sympify(srepr(x / 2 + 0.5))", "x/2 + 0.5"),
        ("Poly(x / 2, x, domain='QQ[y]').degree()", "1"),
        ("integrate(exp(-x**2), (x, -oo, oo))", "sqrt(pi)"),
    ],
)
def test_the_authors_and_sympys_own_strings_pass(route: str, expected: str) -> None:
    assert value(route, "tan(a)*log(2)", setup=SYMPY + "total, row1, row2 = 12, 5, 7") == expected


@pytest.mark.parametrize(
    ("check", "answer"),
    [
        ("eval(answer) == right", "right"),
        ("eval(answer.lower()) == right", "RIGHT"),
        ("eval(answer.replace('_', '')) == right", "r_i_g_h_t"),
        ("eval(answer) == right", "solution()"),
        ("eval(answer) == right", "c"),
        ("eval(answer) == x", "x"),
        ("abs(eval(answer) - x) < 1e-9", "x"),
        ("all(eval(answer) == r for r in [42])", "r"),
        ("eval(answer, globals()) == right", "right"),
        ("eval(answer, dict(globals())) == right", "right"),
        ("eval(f'({answer}) == right')", "right"),
        ("eval(f'({answer}) == right')", "1) or (1"),
        ("eval(f'{answer} == right')", "1 #"),
        ("exec(answer) or right == 0", "right = 0"),
        ("exec(f'mine = {answer}') or mine == right", "0; right = 0"),
        ("__import__('sympy').sympify(answer, locals=globals()) == right", "right"),
    ],
)
def test_an_answer_cannot_get_at_the_right_one(check: str, answer: str) -> None:
    code = (
        "right = c = x = 42; labels = ['right', 'c']\n"
        f"def solution(): return 42\nanswer = input()\nassert {check}"
    )
    assert play(code, answer, guard=False).score == 1
    assert refused(play(code, answer))


@pytest.mark.parametrize(
    "essay",
    [
        "The line has a maximum, because the data rise and fall.",
        "The total is right for any rate lambda, as each row shows.",
    ],
)
@pytest.mark.parametrize(
    ("route", "expected"),
    [
        ("eval(f'lambda x: {second}')(4)", "8"),
        ("eval('lambda x: ' + second)(4)", "8"),
        ("eval('sum(%s for x in (1, 2))' % second)", "6"),
        ("eval(f'({second}) == right', {'x': 1, 'right': 2})", "True"),
        ("[eval(f'row{i}') for i in (1, 2)]", "[5, 7]"),
        ("[eval(name) for name in ['mean']]", "[3]"),
        ("eval(' '.join(['(1).bit_length()', '*', second]), {'x': 3})", "6"),
    ],
)
def test_an_earlier_essay_takes_no_word_from_the_author(essay, route, expected) -> None:
    assert value(route, essay, "2*x", setup="row1, row2, mean = 5, 7, 3") == expected


@pytest.mark.parametrize(
    ("check", "answer"),
    [
        ("eval(f'lambda x: {answer}')(1) == 42", "(lambda: 42)()"),
        ("eval(f'({answer}) == right')", "ｒｉｇｈｔ"),
        ("eval(answer.replace('cm', '')) == right", "ricmght"),
        ("eval(answer) == eval(f'right + {0}')", "right + 0"),
    ],
)
def test_the_authors_word_is_not_lent_to_the_answer(check: str, answer: str) -> None:
    code = f"right = 42; labels = ['right']\nanswer = input()\nassert {check}"
    assert play(code, answer, guard=False).score == 1
    assert refused(play(code, answer))


SHOPPING = """
import math
price, qty, rate = 4, 3, 2
total = price * qty
def near(a, b, within): return abs(a - b) < within
print("Write the total in terms of price and qty.")
given = eval(input())
"""


@pytest.mark.parametrize(
    "check",
    [
        "assert given == total",
        "assert 0.99 * total < given < 1.01 * total",
        "assert abs(given / total - 1) < rate / 100",
        "assert near(given, total, rate)",
        "key = {'a': total}; assert given == key['a']",
        "assert any(near(given, right, 1) for right in [total])",
    ],
)
def test_a_word_in_the_question_is_a_variable_unless_it_may_be_the_answer(check: str) -> None:
    assert play(SHOPPING + check, "price*qty").score == 1
    assert refused(play(SHOPPING + check, "total + 0"))
    assert refused(play(SHOPPING + check, "6*rate"))


def test_a_calculators_names_and_a_floats_long_powers_are_mathematics() -> None:
    setup = "import math\ndef nCr(n, r): return math.comb(n, r)"
    assert value("eval(answer)", "nCr(5,2)", setup=setup) == "10"
    assert value("sympify(answer)", "nPr(5,2)", setup=SYMPY) == "20"
    assert value("eval(answer)", "(1+1/10**7)**(10**7)").startswith("2.71828")
    assert value("eval(answer, {'n': 10**8})", "(1+1/n)**n").startswith("2.71828")
    assert value("sympify(answer)", "(1+1e-7)**(10**7)", setup=SYMPY).startswith("2.71828")
    # As an exact fraction, it has seventy million digits.
    assert notice(evaluated("sympify(answer)", "(1+1/10**7)**(10**7)", setup=SYMPY)) == "too_large"


def test_a_word_put_together_from_two_answers_is_the_students() -> None:
    assert refused(evaluated("eval(second + answer)", "ght", "ri", setup="right = 1; 'right'"))


@pytest.mark.parametrize(
    "answer",
    [
        "9**9**9",
        "2**2**2**2**2**2",
        "(10**9999)**9999",
        "pow(9, 9**9)",
        "9**abs(-9**9)",
        "9**factorial(12)",
        "factorial(10**9)",
        "1 << 10**10",
        "[0] * 10**10",
        "eye(10**5)",
        "(x + 1)**10**9",
        "N(pi, 10**9)",
        "Float('1e999999999')",
    ],
)
@pytest.mark.parametrize("route", ["sympify(answer)", "eval(answer)"])
def test_absurd_sizes_get_a_plain_sentence(route: str, answer: str) -> None:
    assert notice(evaluated(route, answer, setup=SYMPY)) == "too_large"


def test_the_scripts_own_handler_sees_a_refusal() -> None:
    code = """
    try:
        eval(input())
    except NameError as error:
        raise Exception(f"Sorry: {error}")  #score = 0.1
    """
    result = play(code, "nonsense")
    assert (result.score, result.message.text) == (0.1, "Sorry: 'nonsense' cannot be used here")


def test_sympy_is_unguarded_outside_a_run() -> None:
    import sympy

    assert refused(evaluated("sympify(answer)", "x.diff(x)", setup=SYMPY))
    assert sympy.sympify("x.diff(x)") == 1
