import pytest

from answertree.files import Problem
from answertree.problem import Script, run
from answertree.teaching.checking.scores import unused_scores


def warnings_for(code):
    return [found.message for found in unused_scores(Problem("p", Script(code)), 1)]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def f():\n    assert input() == 'a'  #score = 0.5\nf()", "inside a function"),
        ("a = input()\n#score = 0.5\nassert a == 'a'", "a line to itself"),
        ("n = 1\nassert input() == 'a'  #score = n / 2", "must be a number"),
        ("n = 1\nassert input() == 'a'  #score: half", "must be a number"),
        ("a = input()\nif a != 'a':  #score = 0.5\n    raise Exception('No.')", "on the `if`"),
    ],
)
def test_a_score_that_earns_nothing_is_named(code, words):
    assert run(Script(code), 1, ["b"]).score == 0
    (message,) = warnings_for(code)
    assert "line 2" in message
    assert words in message


@pytest.mark.parametrize(
    "code",
    [
        "def f():\n    assert input() == 'a'\nf()  #score = 0.5",
        "if input():\n    raise Exception(\n        #score = 0.5\n        'No.'\n    )",
        "# score = the share of right answers\nprint('#score = 0.5')",
        "# assert input() == 'a'  #score = 0.5\ninput()",
        "int(\n    input(),\n    #score = 0.5\n)",
        "# score = 0\n\nassert input()  # score(x) must be positive",
        "if int(input()):  #score = 0.5\n    raise Exception('No.')  #score = 0.5",
        "if input():\n    y = 1\n  \\\n\n    assert y",
        "def f(:  #score = 0.5",
    ],
)
def test_other_comments_pass(code):
    assert warnings_for(code) == []
