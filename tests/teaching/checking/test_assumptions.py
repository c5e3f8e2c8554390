import pytest

from answertree.problem import run
from answertree.teaching.checking.variant import Effort, examine
from tests.teaching.checking.problems import Sample

HEAD = "from sympy import *\nfrom answertree.author import *\nx, y, n = symbols('x y n')\n"
ASKED = "expect(right)\nassert equivalent(ask_expression(), right)"
BLANK = "ask_all(f'{blank.number(a)} {blank.expression(right)}')"


def advice(code):
    found = examine(Sample("", HEAD + code).problem(), 1, run, Effort()).findings
    return [each.topic for each in found if each.kind == "spelling"]


@pytest.mark.parametrize("asking", [ASKED, BLANK])
@pytest.mark.parametrize(
    ("right", "declaration"),
    [
        ("(-2*x)**n", 'symbols("n", integer=True)'),
        ("(-1)**n / n", 'symbols("n", integer=True)'),
        ("log(x*y)", 'symbols("x y", positive=True)'),
    ],
)
def test_the_missing_assumption_is_named_and_mends_the_problem(asking, right, declaration):
    body = f"right = {right}\n{asking}"
    assert advice(body) == [declaration]
    names = declaration.split('"')[1].replace(" ", ", ")
    assert advice(f"{names} = {declaration}\n{body}") == []
