"""Words, choices, arrangements, points and the author's own reader."""

import random

import pytest

from answertree import fields
from answertree.problem import Status
from tests.author.test_groups import play

PAPER = "on=plot(x=(-5, 5), y=(-5, 5), description='Paper')"
ORDER = "order('a1 b2 c3 d4'.split(), distractors=['e5'], also=[['b2', 'a1', 'c3', 'd4']])"
MATCH = "match({'x -> 0': 'one; or so', 'two': 2, 'deux': 2}, distractors=[3])"
READ = """
def read(text):
    if "," in text:
        raise ValueError("Use a colon.")
    return [int(part) for part in text.split(":")]
"""


def marked(kind, text):
    result = play(f"{READ}print(ask_all(blank.{kind}))", [text])
    assert result.status is not Status.ERROR, result.traceback
    return result.marks_of(0).blanks[0], result.closing.text.strip()[1:-1]


CASES = [
    ("text('Côte d’Or')", "côte  d'or", 1, None),
    ("text('Côte')", "cote", 0, "check_accents"),
    ("text('Côte', accents=False)", "COTE", 1, None),
    ("text('NaCl', case=True)", "nacl", 0, "check_case"),
    ("text('a b')", "ab", 0, "check_spaces"),
    ("text(['a b', 'c'], spaces=False)", "ab", 1, None),
    ("choice(2, [1, 2])", "2", 1, None),
    ("choice('up', ['up', 'down'])", "b", 0, None),
    ("choice('B', ['B', 'A'])", "a", 0, None),
    ("choice('DNE', [1, 2], words=['DNE'])", "dne", 1, None),
    ("choice('<b>1, 2</b>', ['<b>1, 2</b>', '1'])", "1, 2", 1, None),
    ("choices([1, 2], [1, 2, 3])", "2; 1", 1, None),
    ("choices([1, 2], [1, 2, 3])", "1", 0, None),
    ("choices([1, 2], [1, 2, 3], partial=True)", "1", 0.5, None),
    ("choices([1, 2], [1, 2, 3, 4], partial=True)", "1,2,3,4", 0, None),
    (ORDER, "a1\nb2\nc3\nd4", 1, None),
    (ORDER, "b2; a1; c3; d4", 1, None),
    (ORDER, "d4; a1; b2; c3", 0.75, None),
    (ORDER, "a1; b2; c3; d4; e5", 0.8, None),
    ("order([1, 2, 3], partial=False)", "1, 3, 2", 0, None),
    ("order(lambda items: items[0] == 3, [1, 2, 3])", "3, 1", 1, None),
    (MATCH, "two -> 2\nx -> 0 → one; or so\ndeux->2", 1, None),
    (MATCH, "x -> 0 → one; or so", 1 / 3, "pairs_right"),
    (f"points([(1, 2), (0.5, -3)], {PAPER})", "(0,5; −3) (1, 2)", 1, None),
    (f"points([(1, 2), (3, 4)], {PAPER})", "(1, 2), (1, 2)", 0.5, "points_right"),
    (f"points([(1, 2), (3, 4)], {PAPER})", "(3, 4)", 0.5, "point_missing"),
    (f"points((1, 2), {PAPER}, most=4)", "(1, 2), (0, 0)", 0.5, "points_right"),
    (f"points((1, 2), {PAPER})", "1.2, 2", 0, None),
    (f"points((2 ** 0.5, 2), {PAPER})", "(1.5, 2)", 1, None),
    (f"points((2 ** 0.5, 2), {PAPER}, absolute=0.01)", "(sqrt(2), 4/2)", 1, None),
    (f"points((2 ** 0.5, 2), {PAPER}, absolute=0.01)", "(1.5, 2)", 0, None),
    (f"points([(0, 1), (1, 3)], {PAPER}, shape='line')", "(-2, -3), (2, 5)", 1, None),
    (f"points([(0, 1), (1, 3)], {PAPER}, shape='line')", "(0, 1), (1, 2)", 0, None),
    (f"points([(0, 1), (1, 3)], {PAPER}, shape='line')", "(0, 1), (0.01, 1)", 0, "further_apart"),
    (f"points([(0, 0), (1, 3)], {PAPER}, shape='vector')", "(1, 1), (2, 4)", 1, None),
    (f"points([(0, 0), (1, 3)], {PAPER}, shape='vector')", "(1, 3), (0, 0)", 0, None),
    (f"points([(0, 0), (-1, 0)], {PAPER}, shape='ray')", "(0, 0), (-4, -0.2)", 1, None),
    (f"points([(0, 0), (-1, 0)], {PAPER}, shape='ray')", "(1, 0), (-4, 0)", 0, None),
    ("custom(read, '2:3')", "02:3", 1, None),
]


@pytest.mark.parametrize(("kind", "text", "score", "notice"), CASES)
def test_judging(kind, text, score, notice):
    mark, _ = marked(kind, text)
    assert (mark.slip, mark.score) == (None, pytest.approx(score))
    assert (mark.notice and mark.notice.key) == (notice and f"blanks.{notice}")


@pytest.mark.parametrize("kind", dict.fromkeys(k for k, *_ in CASES if "lambda" not in k))
def test_a_blank_takes_the_answer_that_it_shows_and_any_text_gives_a_mark_or_a_slip(kind):
    [asked] = play(f"{READ}ask_all(blank.{kind})").prompts[0].blanks
    assert marked(kind, asked.right)[0].score == 1
    assert fields.candidates(asked.field)
    source = random.Random(kind)
    pieces = [*asked.field.parameters, *"(),;\n→-1./a ", "->", "9e99", "\ud800"]
    for _ in range(10):
        mark, _ = marked(kind, "".join(source.choices(pieces, k=source.randint(1, 8))))
        assert 0 <= mark.score <= 1


@pytest.mark.parametrize(
    ("kind", "text", "slip"),
    [
        ("choice(1, [1, 2])", "3", "fields.choice"),
        ("order([1, 2])", "1; 1", "blanks.twice"),
        (MATCH, "two", "blanks.not_a_pair"),
        (MATCH, "two -> 2; two -> 3", "blanks.twice"),
        (f"points((1, 2), {PAPER})", "(1, 2, 3)", "blanks.not_a_point"),
        (f"points((1, 2), {PAPER})", "(1, 2) (3, 4)", "blanks.too_many_points"),
        (f"points([(0, 0), (1, 1)], {PAPER}, shape='line')", "(1, 1)", "blanks.two_points"),
        ("custom(read, '1:2')", "1,2", "blanks.own_slip"),
        ("custom(read, '1:2')", "a:b", "problem.unusable"),
    ],
)
def test_a_slip_scores_as_empty(kind, text, slip):
    mark, value = marked(kind, text)
    assert (mark.slip.key, mark.score, value) == (slip, 0, "None")


def test_the_script_gets_its_own_options():
    assert marked("choices([1], [1, 2.5, 'x'])", "x; 2.5")[1] == "[2.5, 'x']"
    assert marked(MATCH, "deux -> 3")[1] == "[('deux', 3)]"


def test_a_shuffle_follows_the_seed_and_never_shows_a_right_order():
    code = "import random\nb = blank.order([1, 2, 3])\nprint(random.random())\nask_all(b)"
    prompts = [play(code, seed=seed).prompts[0] for seed in range(30)]
    orders = {prompt.blanks[0].field.parameters for prompt in prompts}
    assert len(orders) == 5
    assert ("1", "2", "3") not in orders
    assert prompts[7] == play(code, seed=7).prompts[0]
    assert prompts[7].question.text.startswith(str(random.Random(7).random()))


def test_pictures_with_one_description_are_still_told_apart():
    code = """
figures = [plot(lambda x: n * x, x=(0, 1), y=(0, 3), description="A line") for n in (1, 2)]
ask_all(blank.choice(figures[1], figures))"""
    [asked] = play(code).prompts[0].blanks
    assert sorted(asked.field.parameters) == ["A line #1", "A line #2"]
    assert [play(code, name).score for name in asked.field.parameters] == [0, 1]
