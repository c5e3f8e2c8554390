import pytest

from answertree.problem import Script, run
from tests.problem.playing import play


@pytest.mark.parametrize("answer", ["0", "-7/13", "4/2", "0/5", "1/0", "007", "-0", "max(x, 1)"])
@pytest.mark.parametrize(
    "call",
    [
        *("S(a)", "sympify(a, evaluate=False)", "sympify(a, rational=True)"),
        *("parse_expr(a)", "parse_expr(a, transformations=())"),
    ],
)
def test_the_quick_parser_agrees_with_sympys_own(call: str, answer: str) -> None:
    code = f"from sympy import *\nx = Symbol('x')\na = input()\nprint(srepr({call}))"
    quick, plain = play(code, answer), play(code, answer, guard=False)
    assert (quick.status, quick.closing) == (plain.status, plain.closing)


def test_a_run_without_html_keeps_the_text_and_the_message() -> None:
    script = Script("input('<b>Q</b>')\nraise Exception('$x$')")
    quick, full = run(script, 1, ["a"], html=False), run(script, 1, ["a"])
    assert (quick.prompts[0].digest, quick.message) == (full.prompts[0].digest, full.message)
    assert quick.prompts[0].question.html == ""
