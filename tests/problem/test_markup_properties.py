import html
import re

from hypothesis import given
from hypothesis import strategies as st

from answertree.problem import formulas
from tests.problem.playing import play

PARTS = [*"<>&$\\{}%\"' xb/", "<b>", "</b>", "$$", r"\(", r"\)", "&lt;", "<!--", "-->", "<pre>"]
answers = st.lists(st.sampled_from(PARTS), min_size=1, max_size=8).map("".join).map(str.strip)


@given(answers)
def test_any_answer_shows_as_typed_between_the_authors_markup(answer: str) -> None:
    shown = play("print(f'<b>[{input()}]</b> $x$')", answer).closing.html
    between = re.fullmatch(r'<b>\[([^<]*)\]</b> <span data-tex="x"></span>', shown)
    assert between
    assert html.unescape(between[1]) == answer


@given(answers)
def test_no_answer_leaves_its_formula(answer: str) -> None:
    shown = play("print(f'${input()} = 1$ <i>so</i>')", answer).closing.html
    assert re.fullmatch(r'<span data-tex="[^"<]*= 1"></span> <i>so</i>', shown)


@given(answers)
def test_each_formula_has_one_span(text: str) -> None:
    shown = play(f"print({text!r})").closing.html
    assert shown.count("<span data-tex") == len(formulas(text + "\n"))
