import pytest

from answertree.fields import Field, Kind
from tests.problem.playing import play


def kinds(code: str) -> list[Kind]:
    return [prompt.field.kind for prompt in play(code, finish=True).prompts]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("input()#matrixlist", [Kind.MATRIX]),
        ("input('#matrix')", [Kind.TEXT]),
        ("input('# one')  #textarea", [Kind.TEXTAREA]),
        ("input()  # the matrix of the map", [Kind.TEXT]),
        ("#matrix\ninput()\n#matrix", [Kind.TEXT]),
        ("input(\n    'Which?'\n)  #checkbox", [Kind.CHECKBOX]),
        ("input('''a\n#textarea\n''')  #matrix", [Kind.MATRIX]),
        ("a = [\n    input(),\n    input(),  #matrix\n]", [Kind.TEXT, Kind.MATRIX]),
        ("if not input():\n    input()  #matrix", [Kind.TEXT, Kind.MATRIX]),
        ("def ask():\n    input()  #matrix\nask()  #textarea", [Kind.MATRIX]),
        ("def ask():\n    input()\nask()  #matrix\nask()", [Kind.MATRIX, Kind.TEXT]),
        ("\ufeffinput()\r\ninput()  #matrix\r\n", [Kind.TEXT, Kind.MATRIX]),
        ("input()\rinput()  #matrix", [Kind.TEXT, Kind.MATRIX]),
        ("'\u2028\x0c'\ninput()  #matrix", [Kind.MATRIX]),
    ],
)
def test_the_tag_of_a_call(code: str, expected: list[Kind]) -> None:
    assert kinds(code) == expected


def test_a_tag_carries_its_parameters() -> None:
    assert play("input()  #matrix(3,1)").prompts[0].field == Field(Kind.MATRIX, ("3", "1"))


@pytest.mark.parametrize(
    ("comment", "score"),
    [
        ("#score = 0.5", 0.5),
        ("#  score=.5", 0.5),
        ("#score(0.5)", 0.5),
        ("#score = 1/4", 0.25),
        ("#score = 25%", 0.25),
        ("# nearly #score = 0.5", 0.5),
        ("#score = 0.5 for the method", 0.5),
        ("#score = 7", 1),
        ("#score = 1e999", 1),
        ("#score = -1", 0),
        ("#score = 1/0", 0),
        ("#score = 0.5 * 0.5", 0),
        ("#score = 0,5", 0),
        ("#score = print(1) or 1", 0),
        ("# no score = 0.5", 0),
        ("", 0),
    ],
)
def test_a_score_comment_is_read_and_never_run(comment: str, score: float) -> None:
    result = play(f"input()\nraise Exception('#score = 0.9')  {comment}", "a")
    assert (result.score, result.closing.text) == (score, "")


@pytest.mark.parametrize(
    ("code", "score"),
    [
        ("raise Exception(\n    'no'\n)  #score = 0.3", 0.3),
        ("if True:  #score = 0.3\n    raise Exception", 0),
        ("def f():\n    raise Exception  #score = 0.3\nf()  #score = 0.6", 0.6),
        ("def f():\n    raise Exception  #score = 0.3\nf()  #score = 0", 0),
        ("def f():\n    raise Exception  #score = 0.3\nf()", 0),
        ("try:\n    1 / 0  #score = 0.3\nfinally:\n    pass  #score = 0.6", 0.3),
        ("try:\n    1 / 0  #score = 0.3\nexcept:\n    raise Exception  #score = 0.6", 0.6),
    ],
)
def test_which_line_gives_the_score(code: str, score: float) -> None:
    assert play(f"input()\n{code}", "a").score == score
