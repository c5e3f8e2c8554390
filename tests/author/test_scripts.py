"""The helpers as a script meets them, under the real runner."""

from textwrap import dedent

import pytest

from answertree.fields import Field, Form, Kind
from answertree.problem import Case, Script, Status, run


def play(code, *answers, finish=False):
    script = Script("from answertree.author import *\n" + dedent(code))
    return run(script, 7, answers, finish=finish)


@pytest.mark.parametrize(
    ("call", "typed", "shown"),
    [
        ("ask_integer()", "+2.0", "2"),
        ("ask_number()", "−0,1", "Fraction(-1, 10)"),
        ("ask_fraction()", "1 1/2", "Fraction(3, 2)"),
        ("ask_expression()", "2x^2 + 0,5", "2*x**2 + 1/2"),
        ("ask_expression(variables='')", "√8", "2*sqrt(2)"),
        ("ask_expression(variables='Q, E').subs({'Q': 2, 'E': 3})", "QE", "6"),
        ("ask_vector(length=2).tolist()", "1 √2", "[[1], [sqrt(2)]]"),
        ("[v.shape for v in ask_vectors()]", "[1 0], [0, 1]", "[(2, 1), (2, 1)]"),
        ("ask_matrix().det()", "0.5 i; i 2", "2"),
        ("ask_choice('Which?', [10, 2.5, 'a, b'])", "2.5", "2.5"),
    ],
)
def test_an_answer_arrives_as_a_value(call, typed, shown):
    result = play(f"print(repr({call}))", typed)
    assert (result.status, result.closing.text.strip()) == (Status.CORRECT, shown)


def test_a_helper_asks_with_its_form_on_the_scripts_own_line():
    [prompt] = play("v = ask_vector('Give $v$.', length=3)").prompts
    assert prompt.field == Field(Kind.MATRIX, ("3",), Form.VECTOR)
    assert (prompt.line, prompt.question.text) == (2, "Give $v$.")


def test_an_expression_uses_the_authors_own_symbols():
    code = """
        import sympy
        t = sympy.Symbol("t", positive=True)
        require(ask_expression(variables=t).diff(t) == 2 * t, "No.")
    """
    assert play(code, "t² + 5").status is Status.CORRECT


def test_a_stored_slip_in_form_never_reaches_the_script():
    result = play("award(0.25)\nask_number()\nprint('reached')", "1,000")
    assert (result.status, result.score) == (Status.WRONG, 0.25)
    assert result.notice.key == "fields.ambiguous_comma"
    assert "reached" not in result.closing.text


TWO_PARTS = """
    require(ask_integer() == 1, "Not the first.")
    award(0.4)
    second = ask_integer()
    require(abs(second) == 2, "Not the second.")
    require(second > 0, "Mind the sign.", score=0.8)
"""


@pytest.mark.parametrize(
    ("answers", "score", "message"),
    [
        (["1", "2"], 1, ""),
        (["1", "-2"], 0.8, "Mind the sign."),
        (["1", "5"], 0.4, "Not the second."),
        (["5"], 0, "Not the first."),
    ],
)
def test_partial_credit_needs_no_comment(answers, score, message):
    result = play(TWO_PARTS, *answers)
    assert (result.score, result.message.text) == (score, message)


@pytest.mark.parametrize(
    "call",
    [
        "ask_integer()",
        "ask_number()",
        "ask_fraction()",
        "ask_expression()",
        "ask_vector()",
        "ask_vectors()",
        "ask_matrix()",
        "ask_choice('', ['a', 'b'])",
    ],
)
def test_unfinished_work_keeps_the_credit_earned_so_far(call):
    result = play(f"ask_integer()\naward(0.5)\n{call}", "1", finish=True)
    assert (result.status, result.score, result.notice.key) == (Status.WRONG, 0.5, "author.blank")


FOLLOW_THROUGH = """
    side = ask_integer()
    if side != 3:
        deduct(0.3, "Not the side, but carry on with it.")
    award(0.3)
    require(ask_integer() == side**2, "Not its square.")
"""


@pytest.mark.parametrize(
    ("answers", "score"), [(["3", "9"], 1), (["4", "16"], 0.7), (["3", "8"], 0.3), (["4", "9"], 0)]
)
def test_follow_through_marks_later_work_by_the_students_own_value(answers, score):
    assert play(FOLLOW_THROUGH, *answers).score == score


def test_a_deduction_is_explained_and_does_not_outlive_its_run():
    assert "carry on" in play(FOLLOW_THROUGH, "4").prompts[1].question.text
    assert play(FOLLOW_THROUGH, "3", "8").score == 0.3


def test_giving_up_never_beats_finishing():
    code = "award(0.5)\ndeduct(0.4)\ndeduct(0.4)\nask_integer()"
    assert play(code, finish=True).score == play(code, "1").score == 0.2


@pytest.mark.parametrize(
    "call",
    [
        "award(50)",
        "require(True, '', score=-1)",
        "expect(1, score=2)",
        "expect(None)",
        "ask_choice('', ['a', 'a '])",
        "ask_choice('', 'abc')",
        "ask_vector(length=0)",
        "ask_expression(variables='sin')",
        "picture('graph.png', '')",
        "close(1, None)",
    ],
)
@pytest.mark.parametrize("before", ["", "ask_integer()\n"])
def test_a_mistake_in_a_call_is_the_authors_error(call, before):
    result = play(before + call, "1")
    assert result.status is Status.ERROR
    assert call in result.traceback


def test_expect_records_what_a_student_would_type():
    result = play("expect(2, 'yes', True)\nexpect(-0.5, score=0.5)\nask_integer()")
    assert result.cases == (Case(("2", "yes", "true")), Case(("-0.5",), 0.5))


@pytest.mark.parametrize(
    ("value", "call"),
    [
        ("Fraction(-2, 3)", "ask_fraction()"),
        ("1.6e-19", "ask_number()"),
        ("1 - 2j", "ask_expression()"),
        ("sympy.exp(-x) * abs(x) / sympy.asin(x) ** 2 + sympy.log(x, 2)", "ask_expression()"),
        ("[1, Fraction(1, 2)]", "ask_vector(length=2)"),
        ("[[1, 2], [3, sympy.sqrt(2)]]", "ask_matrix()"),
        ("sympy.Matrix([[x, sympy.I]])", "ask_matrix(shape=(1, 2))"),
        ("sympy.Matrix([[1, 2, 3]]).nullspace()", "ask_vectors()"),
    ],
)
def test_an_expected_value_is_read_back_as_itself(value, call):
    code = f"""
        from fractions import Fraction
        import sympy
        x = sympy.Symbol("x")
        expect({value})
        require(equivalent({call}, {value}), "No.")
    """
    assert play(code, *play(code).cases[0].answers).status is Status.CORRECT


def test_a_hint_is_folded_away_and_may_hold_mathematics():
    html = play("hint('Try $x=0$.', label='Stuck?')").closing.html
    assert '<details class="hint"><summary>Stuck?</summary><div>Try <span data-tex="x=0">' in html


def test_a_picture_carries_its_description_as_text():
    html = play("""picture("a b.png", 'From $1 to "$2"')""").closing.html
    assert '<img src="a b.png" alt="From &#36;1 to &quot;&#36;2&quot;">' in html
    html = play("""picture('<?xml version="1.0"?>\\n<svg><g/></svg>', "A dot")""").closing.html
    assert '<div role="img" aria-label="A dot"><svg><g/></svg></div>' in html
