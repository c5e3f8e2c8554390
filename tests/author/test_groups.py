"""Several blanks in one question: what the script gets, and what the run records."""

import builtins
import json

import pytest

from answertree.author import ask_all, blank, mark, terminal
from answertree.files import Problem
from answertree.problem import Script, Status, run

HEAD = "from answertree.author import *\n"
PAIR = """a, b = blank.text("cat"), blank.text("dog", weight=3, label="the second")
values = ask_all(f"One {a}, two {b}."%s)
print(values)
"""


def play(code, *answers, seed=1, **options):
    stored = [each if isinstance(each, str) else json.dumps(each) for each in answers]
    return run(Script(HEAD + code), seed, stored, **options)


def scores(result, part=0):
    return [each.score for each in result.marks_of(part).blanks]


def test_a_group_is_one_question_with_its_blanks_where_they_were_printed():
    [prompt] = play(PAIR % "").prompts
    assert prompt.question.text == "One [1], two [2]."
    assert prompt.question.html == (
        'One <span data-blank="0"></span>, two <span data-blank="1"></span>.'
    )
    assert [(each.right, each.label) for each in prompt.blanks] == [
        ("cat", ""),
        ("dog", "the second"),
    ]


@pytest.mark.parametrize(
    ("answer", "score", "values"),
    [
        (["cat", "dog"], 1, "['cat', 'dog']"),
        (["cow", " dog "], 0.75, "['cow', 'dog']"),
        (["cat", ""], 0.25, "['cat', None]"),
        ("", 0, "[None, None]"),
    ],
)
def test_the_weighted_share_is_the_score(answer, score, values):
    result = play(PAIR % "", answer)
    assert (result.score, result.closing.text.strip(), result.line) == (score, values, 0)
    assert (result.status is Status.CORRECT) == (score == 1)
    marks = result.marks_of(0)
    assert (marks.earned, marks.lost, marks.share) == (score, 1 - score, score)


def test_what_a_group_earns_is_kept_when_a_later_part_fails_or_is_unfinished():
    code = PAIR % ", worth=0.4" + "require(ask_integer() == 5, 'No.')"
    assert play(code, ["cat", "dog"], "4").score == 0.4
    assert play(code, ["", "dog"], finish=True).score == 0.3
    assert play(code, ["", "dog"], "5").score == 0.9


def test_an_award_after_a_group_does_not_count_it_twice():
    code = PAIR % ", worth=0.4" + "award(0.4)\nrequire(ask_integer() == 5, 'No.')"
    assert play(code, ["", "dog"], "4").score == 0.3


def test_a_script_that_fails_after_a_group_keeps_its_marks():
    result = play(PAIR % "" + "values[0].upper()", ["", "dog"])
    assert (result.status, result.score, scores(result)) == (Status.WRONG, 0.75, [0, 1])


def test_deductions_and_awards_are_put_down_to_the_answer_before_them():
    result = play("input(); award(0.5); input(); deduct(0.2, 'Sign: $-1$'); input()", "1", "2")
    assert [(each.earned, each.lost) for each in result.marks] == [(0.5, 0), (0, 0.2), (0, 0)]
    assert result.marks_of(1).messages[0].html == 'Sign: <span data-tex="-1"></span>'


@pytest.mark.parametrize("rest", ["input('Next')", "", "values[0].upper()", "exit()\npass"])
def test_a_required_group_holds_back_all_that_follows(rest):
    result = play(PAIR % ", require=True" + rest, ["", "dog"])
    assert (result.status, result.score, len(result.prompts)) == (Status.WRONG, 0.75, 1)
    assert (result.closing.text, result.notice.key, result.line) == ("", "blanks.required", 3)


@pytest.mark.parametrize("rest", ["raise Exception('No.')", "require(False, 'No.')", "misspelt"])
def test_a_required_group_holds_back_what_is_printed_before_the_script_fails(rest):
    code = PAIR % ", require=True" + rest
    held, through = play(code, ["cow", "dog"]), play(code, ["cat", "dog"])
    assert (held.closing.text, held.closing.html) == ("", "")
    assert (held.status, held.message) == (through.status, through.message)
    assert "cat" in through.closing.text


def test_a_required_group_that_is_right_goes_on():
    assert len(play(PAIR % ", require=True" + "input()", ["cat", "dog"]).prompts) == 2


DEPENDENT = """a, b = blank.custom(int), blank.custom(int)
x, y = ask_all(f"{a} + {b} = 5")
mark(a, True)
"""


def test_the_script_marks_blanks_that_depend_on_each_other():
    code = DEPENDENT + "mark(b, (x or 0) + (y or 0) == 5, f'Sum: {x} + {y}')"
    assert play(code, [2, 3]).score == 1
    wrong = play(code, [2, 4]).marks_of(0).blanks[1]
    assert (wrong.score, wrong.message.text, wrong.by_script) == (0, "Sum: 2 + 4", True)
    assert scores(play(code, ["two", "5"])) == [0, 1], "a slip earns nothing, whatever `mark` says"


def test_a_blank_may_follow_through_from_a_mistake_in_another():
    code = """a, b = blank.number(2), blank.number(4)
x, _ = ask_all([a, b])
mark(b, right=2 * x, message="Right, from your first answer.")"""
    answers = ([2, 4], [3, 6], [3, 4], [3, 5])
    assert [scores(play(code, each)) for each in answers] == [[1, 1], [0, 1], [0, 1], [0, 0]]
    said = [bool(play(code, each).marks_of(0).blanks[1].message.text) for each in answers]
    assert said == [False, True, False, False]


def test_nothing_follows_through_from_an_empty_blank():
    code = "a, b = blank.number(2), blank.number(2)\nx, _ = ask_all([a, b])\nmark(b, right=x)"
    found = play(code, ["", "3"])
    assert (found.status, scores(found)) == (Status.WRONG, [0, 0])


@pytest.mark.parametrize(
    ("ending", "wanted"),
    [
        ("raise Exception('No.')  #score = 0.5", [0.5, 0.25, 0]),
        ("exit()  #score = 1", [1, 0.75, 0.5]),
    ],
)
def test_a_score_comment_does_not_give_back_what_blanks_lost(ending, wanted):
    code = f"ask_all([blank.number(1), blank.number(2)], worth=0.5)\nif True:\n    {ending}\npass"
    assert [play(code, each).score for each in ([1, 2], [1, 0], [0, 0])] == wanted


def test_a_case_names_a_groups_answers_by_blank_or_by_any_name():
    code = "expect({blank.order([1, 2]): [2, 1], 'v': [1, 2], 'm': [[1], [2]], 'p': [(1, 2)]})"
    assert play(code).cases[0].answers == ('["2\\n1","1, 2","1; 2","(1, 2)"]',)


def test_a_blank_that_nothing_judges_is_the_authors_fault_unless_marked_later():
    result = play(DEPENDENT, [2, 3])
    assert result.status is Status.ERROR
    assert "Nothing judges blank 2" in result.traceback
    later = Problem("p", Script(HEAD + DEPENDENT), marked_later=True)
    result = run(later.script, 1, ["[2, 3]"])
    assert (result.status, scores(result), result.marks_of(0).share) == ("correct", [1, None], None)


@pytest.mark.parametrize(
    ("function", "score", "said"),
    [
        ("lambda n: n < 1", 1, ""),
        ("lambda n: 0.5", 0.5, ""),
        ("lambda n: (0.25, 'Nearly')", 0.25, "Nearly"),
        ("lambda n: require(n, 'Not zero')", 0, "Not zero"),
        ("lambda n: 1 / n > 1", 0, ""),
    ],
)
def test_a_function_judges_its_own_blank_and_spoils_no_other(function, score, said):
    result = play(f"ask_all([blank.custom(int, {function}), blank.text(1)])", [0, 1])
    assert scores(result) == [score, 1]
    assert result.marks_of(0).blanks[0].message.text == said


def test_words_and_known_slips():
    code = "b = blank.custom(int, %r, words=['DNE'], slips={3: 'Off by one.'})\nprint(ask_all(b))"
    assert play(code % "dne", "Dne").closing.text == "['DNE']\n"
    assert [play(code % "dne", text).score for text in ("dNe", "2")] == [1, 0]
    assert [play(code % 2, text).score for text in ("dne", "2")] == [0, 1]
    assert play(code % 2, "3").marks_of(0).blanks[0].message.text == "Off by one."


@pytest.mark.parametrize("typed", ["[3]", '["[3]"]', "[]", "a, b", '"a"', "[" * 5000])
def test_a_lone_blank_takes_plain_text(typed):
    text = play("ask_all(blank.text('x'))", typed).marks_of(0).blanks[0].text
    assert text == ("[3]" if typed == '["[3]"]' else typed)


@pytest.mark.parametrize("typed", ["cat", '["cat"]', '["a", "b", "c"]', '[["a"], "b"]'])
def test_an_answer_for_another_number_of_blanks_is_refused(typed):
    result = play(PAIR % "", typed)
    assert (result.status, result.score, result.notice.key) == ("wrong", 0, "blanks.count")


def test_look_alikes_become_plain_without_breaking_the_array():
    result = play(PAIR % "", '["“−２.50”", "dog"]')
    assert result.marks_of(0).blanks[0].text == '"-2.50"'


def test_a_students_text_stays_text_and_cannot_make_a_blank():
    code = PAIR % "" + "ask_all(f'{values[0]} {blank.text(1)}')"
    result = play(code, ["<b>$x$\u2060[1]\u2060", "dog"])
    assert len(result.prompts[1].blanks) == 1
    assert "<b>" not in result.prompts[1].question.html
    assert result.marks_of(0).blanks[0].shown.html == "&lt;b&gt;$x$[1]"


def test_blanks_printed_earlier_belong_to_the_question():
    code = "for n in (1, 2): print(f'<p>{n}: {blank.text(n)}</p>')\nask_all()"
    assert play(code, [1, 2]).score == 1


def test_a_formula_opens_to_let_a_blank_in():
    [prompt] = play("ask_all(f'$x = {blank.text(1)} + 2$')").prompts
    assert prompt.question.html == (
        '<span dir="ltr"><span data-tex="{}x = {}"></span><span data-blank="0"></span>'
        '<span data-tex="{} + 2{}"></span></span>'
    )


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("ask_all('None here')", "found no blank"),
        ("b = blank.text(1); ask_all(f'{b} {b}')", "stands twice"),
        (r"ask_all('$\\frac{%s}{2}$' % blank.text(1))", "formula's braces"),
        ("ask_all('<img alt=\"%s\">' % blank.text(1))", "inside a tag"),
        ("blank.text(1, weight=-1)", "not negative"),
        ("blank.text(1, wieght=1)", "no option 'wieght'"),
        ("ask_all(blank.text(1), worth=2)", "from 0 to 1"),
        ("ask_all(blank.text(lambda text: None))", "not None"),
        ("ask_all(blank.text(lambda text: missing))", "NameError"),
        ("ask_all(blank.text(1)); mark(blank.text(2), 1)", "last `ask_all`"),
        ("blank.custom(int, 'two')", "cannot answer this blank"),
    ],
)
def test_misuse_is_the_authors_fault(code, cause):
    result = play(code, "1")
    assert result.status is Status.ERROR
    assert cause in result.traceback


def test_without_a_runner_each_blank_is_asked_and_marked_in_turn(monkeypatch, capsys):
    typed = iter(["Cat", "b", "7"])
    monkeypatch.setattr(builtins, "input", lambda prompt: next(typed))
    last = blank.custom(int)
    values = ask_all(f"{blank.text('cat')} {blank.choice('up', ['up', 'down'])} {last}")
    mark(last, 0.5, "Half.")
    terminal.close_part()
    assert values == ["Cat", "down", 7]
    assert capsys.readouterr().out.splitlines() == [
        "[1] [2] [3]",
        "[2] one of: (A) up (B) down",
        "[1] Right.",
        "[2] Wrong.",
        "[3] Partly right (50%). Half.",
    ]


def test_without_a_runner_one_line_may_hold_the_whole_group(monkeypatch, capsys):
    monkeypatch.setattr(builtins, "input", lambda prompt: '["cat", ""]')
    assert ask_all([blank.text(None), blank.text("dog")]) == ["cat", None]
    terminal.close_part()
    assert "Nothing judges blank 1" in capsys.readouterr().err
    with pytest.raises(Exception, match="Every blank must be right"):
        ask_all([blank.text("cat"), blank.text("dog")], require=True)
