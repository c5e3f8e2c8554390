"""`check` on questions with several blanks."""

import pytest

from tests.teaching.checking.problems import Sample
from tests.teaching.checking.test_variant import judged

HEAD = "from answertree.author import *\n"
ASK = 'ask_all(f"Given {a} and {b}: {first}, {second}"%s)\n'


def group(first, second="blank.number(a * b)", options="", then=""):
    return f"{HEAD}first, second = {first}, {second}\nx, y = {ASK % options}{then}"


def findings(code):
    found = judged(Sample("", code), seeds=range(1, 6))
    return [(each.example.kind, each.is_fault, each.example.message) for each in found]


SOUND = {
    "right answers": group("blank.number(a + b)", "blank.choice('up', ['up', 'down'])"),
    "a function, found by search": group("blank.number(lambda n: n == a)"),
    "a function that many answers pass": group("blank.number(lambda n: n > a, example=a + 1)"),
    "a blank that follows another": group(
        "blank.number(a)", "blank.number(None, example=a)", then="mark(second, x == y)"
    ),
    "a follow-through mark": group(
        "blank.number(a)", "blank.number(2 * a)", then="mark(second, right=x and 2 * x)"
    ),
    "a plain question next": group(
        "blank.number(a)", options=", worth=0.6", then="require(ask_integer() == a - b, 'No.')"
    ),
    "a required group": group("blank.number(a)", options=", require=True", then="print(x + y)"),
    "a stated case": HEAD
    + "first, second = blank.number(a), blank.number(b)\n"
    + "expect({first: a, second: 'none'}, score=0.5)\n"
    + ASK % "",
    "a question that varies only in its plot": HEAD
    + "figure = plot(plot.point((a, b)), x=(0, 99), y=(0, 99), description='A point')\n"
    + "ask_all(blank.points([(a, b)], on=figure, absolute=0.1))",
}


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_group_has_no_finding(name):
    assert findings(SOUND[name]) == []


def test_shuffled_options_do_not_pass_for_other_questions():
    code = HEAD + "ask_all(blank.order(['one', 'two', 'three', 'four']))"
    assert "fixed-answer" not in [kind for kind, _, _ in findings(code)]


@pytest.mark.parametrize(
    ("code", "kind", "is_fault", "words"),
    [
        (group("blank.number(lambda n: True)"), "unread-answer", True, "blank 1 of part 1"),
        (group("blank.number(None, example=1)"), "crash", True, "Nothing judges blank 1"),
        (
            group("blank.number(lambda n: n > a, example=a)"),
            "solution",
            True,
            "its own right answer",
        ),
        (
            group("blank.vector(lambda v: v[0] * b == v[1] * a, example=[a, b])"),
            "nonsense",
            True,
            "in blank 1 of part 1",
        ),
        (group("blank.number(a)", options=", worth=0.6"), "nonsense", True, "add up to 1"),
        (group("blank.number(a)", then="print(x + y)"), "crash", False, "value is None"),
        (
            group("blank.number(a)", then="require(ask_integer() == a, 'No.')"),
            "nonsense",
            True,
            "Give each `ask_all` its `worth`",
        ),
    ],
)
def test_a_fault_in_a_group_is_named(code, kind, is_fault, words):
    found = findings(code)
    assert [each[:2] for each in found if words in each[2]] == [(kind, is_fault)], found
