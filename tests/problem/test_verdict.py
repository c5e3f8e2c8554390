import pytest

from answertree.problem import Status
from tests.problem.playing import notice, play


@pytest.mark.parametrize(
    ("check", "message"),
    [
        ("raise ValueError('No.')", "No."),
        ("raise KeyError('No.')", "No."),
        ("raise NameError('No.')", "No."),
        ("raise BaseException('No.')", "No."),
        ("assert False, 'No.'", "No."),
        ("exit('No.')", "No."),
        ("class Miss(Exception): pass\nraise Miss('No.')", "No."),
    ],
)
def test_the_authors_own_refusal_is_shown(check: str, message: str) -> None:
    result = play(f"input()\n{check}", "a")
    assert (result.status, result.message.text, result.notice) == (Status.WRONG, message, None)


@pytest.mark.parametrize(
    ("check", "answer", "sentence"),
    [
        ("int(a)", "abc", "needs_integer"),
        ("int(a)", "", "blank"),
        ("float(a)", "abc", "needs_number"),
        ("1 / int(a)", "0", "divides_by_zero"),
        ("2.0 ** int(a)", "9999", "too_large"),
        ("eval(a)", "2 +", "needs_expression"),
        ("import sympy; sympy.sympify(a)", "2x", "needs_expression"),
        ("import sympy; sympy.eye(2) * sympy.eye(int(a))", "3", "wrong_shape"),
        ("a.split()[1]", "one", "unusable"),
        ("try: int(a)\nexcept ValueError as error: raise error", "abc", "needs_integer"),
        ("assert a == 'b'", "a", "wrong"),
    ],
)
def test_a_trip_on_an_answer_gets_a_plain_sentence(check: str, answer: str, sentence: str) -> None:
    result = play(f"a = input()\n{check}", answer)
    assert (result.status, notice(result), result.message.text) == (Status.WRONG, sentence, "")


def test_a_quoted_slip_in_form_is_said_in_words() -> None:
    code = "try:\n    input()  #matrix\nexcept Exception as e:\n    raise Exception(f'Bad: {e}')"
    result = play(code, "1 2; 3")
    assert result.notice
    assert (result.notice.key.split(".")[0], result.message.text) == ("fields", "")


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("1 / 0\ninput()", 1),
        ("raise Exception('no variant')", 1),
        ("input()\nif True print()", 2),
        ("input()\nreturn", 2),
        ("input()\nimport no_such_module", 2),
        ("input()\nprint(mispelt)", 2),
        ("import math\ninput()\nmath.squareroot(2)", 3),
        ("input()\0", 0),
    ],
)
def test_the_authors_bug_is_an_error(code: str, line: int) -> None:
    result = play(code, "a")
    assert (result.status, result.score, notice(result)) == (Status.ERROR, 0, "broken")
    assert (result.line, result.message.text) == (line, "")
    assert result.traceback


def test_an_error_still_scores_its_comment() -> None:
    result = play("input()\nraise Exceptoin('No.')  #score = 0.5", "a")
    assert (result.status, result.score) == (Status.ERROR, 0.5)


def test_a_traceback_has_only_the_scripts_lines() -> None:
    code = "import random\ndef pick():\n    return [random.choice(n) for n in [[]]]\npick()"
    assert play(code).traceback.splitlines() == [
        "Traceback (most recent call last):",
        '  File "problem.py", line 4, in <module>',
        "    pick()",
        '  File "problem.py", line 3, in pick',
        "    return [random.choice(n) for n in [[]]]",
        "IndexError: Cannot choose from an empty sequence",
    ]


def test_a_traceback_of_endless_recursion_is_short() -> None:
    assert len(play("def f(): f()\nf()").traceback.splitlines()) < 50


@pytest.mark.parametrize(
    ("ending", "status", "score"),
    [
        ("sys.exit(0)", Status.CORRECT, 1),
        ("if __name__ == '__main__':\n    sys.exit(print('Right.'))", Status.CORRECT, 1),
        ("sys.exit(1)", Status.WRONG, 0),
        ("if True:\n    print('Wrong.')\n    exit()", Status.WRONG, 0),
        ("if True:\n    sys.exit(0)  #score = 0.5", Status.WRONG, 0.5),
        ("if True:\n    quit()  #score = 1", Status.CORRECT, 1),
        ("def main():\n    if True: sys.exit()\nmain()", Status.WRONG, 0),
    ],
)
def test_only_a_final_exit_is_the_end(ending: str, status: Status, score: float) -> None:
    result = play(f"import sys\ninput()\n{ending}", "a")
    assert (result.status, result.score) == (status, score)


@pytest.mark.parametrize("guard", [True, False])
@pytest.mark.parametrize("answer", ["sys.exit(0)", "exit()"])
def test_a_student_cannot_exit_to_score(answer: str, guard: bool) -> None:
    result = play("import sys\neval(input())", answer, guard=guard)
    assert (result.status, result.score) == (Status.WRONG, 0)


def test_the_hosts_interruption_passes_through() -> None:
    with pytest.raises(KeyboardInterrupt):
        play("exec('raise KeyboardInterrupt')")
