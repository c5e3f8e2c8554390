"""The examples in the manual's tables and sentences are true, and its lists of names are whole."""

import inspect
import json
import re
import tomllib

import pytest

from answertree import author, backtrack
from answertree.author import blank, distribution, equivalent, plot
from answertree.fields import Field, Form, Kind, Unreadable, read
from answertree.files import Problem
from answertree.problem import Script, Status, run
from answertree.teaching.checking.findings import Trouble
from answertree.teaching.grading.hand_marks import read_score
from answertree.teaching.source.course_settings import LISTING_KEYS
from answertree.teaching.source.settings import ASSIGNMENT_KEYS, PROBLEM_KEYS, checked_settings
from answertree.teaching.systems import find_sender
from tests.disk import ROOT
from tests.host.manual.pages import PAGES

MATRIX, EXPRESSION = Field(Kind.MATRIX), Field(form=Form.EXPRESSION)
HEADER = """\
from sympy import Eq, symbols
from answertree.author import ask_all, blank, plot
x, y = symbols("x y")
figure = plot(x=(-3, 3), y=(-3, 3), description="A grid")
"""


def asking(call):
    return Script(f"{HEADER}ask_all(str(blank.{call}))")


def test_matrices_are_read_in_the_shapes_stated():
    shapes = {
        "A 2 × 2 matrix": [(2, 2)],
        "A column": [(2, 1)],
        "A row": [(1, 2)],
        "Two columns": [(2, 1), (2, 1)],
    }
    for meaning, spellings in PAGES["fields"].table("Matrices", "For"):
        [value] = {read(MATRIX, typed) for typed in spellings.code}
        assert [(len(rows), len(rows[0])) for rows in json.loads(value)] == shapes[meaning.text]
    for typed, returned in PAGES["scripts"].table("Asking", "Typed"):
        assert read(MATRIX, *typed.code) == returned.code[0]


def test_expressions_are_read_or_refused_as_stated():
    for _, spellings in PAGES["fields"].table("Numbers and expressions", "For"):
        assert all(read(EXPRESSION, typed) for typed in spellings.code)
    for refused, instead in PAGES["fields"].table("Numbers and expressions", "Refused"):
        with pytest.raises(Unreadable):
            read(EXPRESSION, *refused.code)
        assert not equivalent(*instead.code)


def test_each_blank_reads_its_examples():
    for kind, spellings in PAGES["fields"].table("Blanks", "Blank"):
        script = asking(f"{kind.text.lower()}(lambda value: True)")
        for typed in spellings.code:
            assert run(script, 1, [json.dumps([typed])]).score == 1, typed


def test_every_kind_of_blank_is_shown_and_takes_its_own_answer():
    rows = [
        row
        for section in ("Words and choices", "Mathematics")
        for row in PAGES["blanks"].table(section, "Blank")
    ]
    calls = [call for row in rows for call in row[0].code]
    assert {call.partition("(")[0] for call in calls} == set(blank.__all__)
    for call in calls:
        [asked] = run(asking(call), 1, []).prompts[0].blanks
        assert run(asking(call), 1, [json.dumps([asked.right])]).score == 1, call


def test_expressions_are_equivalent_as_stated():
    for answer, expected, verdict in PAGES["helpers"].table("Comparing", "Answer"):
        assert equivalent(*answer.code, *expected.code) == verdict.text.startswith("Yes")


def test_equations_are_the_same_as_stated():
    for answer, expected, verdict in PAGES["blanks"].table("Equations and steps", "Answer"):
        result = run(asking(f"equation({expected.code[0]!r})"), 1, [json.dumps(answer.code)])
        assert result.status is (Status.CORRECT if verdict.text == "Yes" else Status.WRONG)


def test_each_form_and_option_of_a_blank_exists():
    for form, _ in PAGES["blanks"].table("Expressions", "Form"):
        assert run(asking(f"expression(x, form={form.code[0]})"), 1, []).status is Status.WAITING
    kinds = {
        "Numbers and quantities": [blank.number, blank.quantity],
        "Expressions": [blank.expression],
        "Intervals, sets, lists, vectors and matrices": [blank.list, blank.vector, blank.matrix],
    }
    for section, functions in kinds.items():
        known = {name for each in functions for name in inspect.signature(each).parameters}
        for options, _ in PAGES["blanks"].table(section, "Option"):
            assert {code.partition("=")[0] for code in options.code} <= {*known, "words"}


def test_each_way_to_write_a_score_or_a_mark_is_read():
    scores = [code for code in PAGES["scripts"].code if re.match(r"#score\W", code)]
    assert {run(Script(f"int(input())  {tag}"), 1, ["x"]).score for tag in scores} == {0.5}
    columns = {
        name.code[0]: row for name, row in PAGES["grading"].table("Marking by hand", "Column")
    }
    proof = Problem("proof", Script(""), points=6)
    assert {read_score(mark, "", proof) for mark in columns["points"].code} == {0.75}


def test_the_values_shown_for_settings_are_taken():
    rows = PAGES["assignments"].table("`assignment.toml`", "Key")
    lines = [f"{key.code[0]} = {value}" for key, default, _ in rows for value in default.code]
    samples = {key.code[0]: meaning.code for key, _, meaning in rows}
    lines += [f"{key} = {samples[key][0]}" for key in ("due", "replace_seeds")]
    lines += [f'language = "{language}"' for language in samples["language"]]
    for line in lines:
        assert checked_settings(tomllib.loads(line))


def test_each_course_systems_path_names_a_sender():
    for system, path, *_ in PAGES["course-systems"].table("Senders", "System"):
        [shown] = path.code
        assert find_sender(f"Submitted files/{shown}130.json").system == system.text


def test_the_students_page_quotes_what_the_page_says():
    files = ROOT.glob("pycore/answertree/messages/en/*.json")
    wording = "".join(path.read_text(encoding="utf-8") for path in files)
    for said, _ in PAGES["students"].table("Keeping your work", "If the page says"):
        assert [text for text in said.text.split("; ") if text not in wording] == []


def test_the_guard_allows_and_refuses_as_stated():
    script = Script("from sympy import sympify\nsympify(input())")
    for verdict, examples in PAGES["isolation"].table("The guard", "Verdict"):
        wanted = Status.CORRECT if verdict.text.startswith("Allowed") else Status.WRONG
        assert {run(script, 1, [typed]).status for typed in examples.code} == {wanted}


def test_each_tag_gives_a_field():
    tags = [tag for row in PAGES["scripts"].table("Asking", "Comment") for tag in row[0].code]
    kinds = {run(Script(f"input()  {tag}"), 1, []).prompts[0].field.kind for tag in tags}
    assert kinds == set(Kind) - {Kind.TEXT, Kind.BLANKS}


@pytest.mark.parametrize(
    ("pages", "names"),
    [
        (["helpers", "blanks"], [*author.__all__, *distribution.__all__]),
        (["backtrack"], backtrack.__all__),
        (["checking"], list(Trouble)),
        (["assignments"], [*LISTING_KEYS, *ASSIGNMENT_KEYS, *PROBLEM_KEYS]),
    ],
)
def test_every_public_name_is_in_the_manual(pages, names):
    code = [text for name in pages for text in PAGES[name].code]
    code += [example.text for name in pages for example in PAGES[name].examples]
    assert set(names) <= set(re.findall(r"[\w-]+", " ".join(code)))


def test_the_keywords_shown_in_calls_exist():
    shapes = PAGES["helpers"].table("Plots", "Shapes, each after `plot.`")
    calls = [(plot, call) for row in shapes for call in row[0].code]
    for home, page in ((author, "helpers"), (author, "blanks"), (backtrack, "backtrack")):
        calls += [(home, code) for code in PAGES[page].code if code.split("(")[0] in home.__all__]
    for home, call in calls:
        function = getattr(home, call.partition("(")[0])
        for keyword in re.findall(r"(\w+)=", call):
            assert keyword in inspect.signature(function).parameters, call
