from dataclasses import replace

import pytest

from answertree.files import Assignment, Problem, to_manifest
from answertree.problem import Script
from answertree.worksheet.practice import next_variant, right_answers
from answertree.worksheet.sheet import Worksheet

START = "import random\nfrom answertree.author import ask_all, blank\n"
COIN = START + "n = random.randint(1, 2)\nprint(n, blank.number(n))\nask_all()"
SHUFFLED = START + "print(blank.choice('a', list('abcdef'), shuffle=True))\nask_all()"
BOTH = (
    START
    + "n = random.randint(1, 10**6)\n"
    + "print(n, 'Twice it:', blank.number(2 * n), 'and', blank.choice('a', list('abc')))\nask_all()"
)


def sheet_for(code, **settings):
    sheet = Worksheet(Assignment("hw", (Problem("p", Script(code)),), **settings), "130")
    while job := sheet.next_run():
        sheet.run(job["key"])
    return sheet


def question(sheet):
    return sheet.view()["problems"][0]["parts"][0]["question"]


@pytest.mark.parametrize("start", range(1, 60, 10))
def test_a_practice_variant_is_never_the_students_own(start):
    own = sheet_for(COIN)
    variant = next_variant(own, "p", start)
    assert variant and question(sheet_for(COIN, practising=variant)) != question(own)
    assert next_variant(sheet_for(COIN, practising=variant), "p", variant + 1) is None


def test_another_order_of_the_options_is_no_other_variant():
    assert next_variant(sheet_for(SHUFFLED), "p", 1) is None


def test_variants_that_may_differ_only_after_a_plain_answer_are_offered():
    assert next_variant(sheet_for("input('Ready?')\nimport random"), "p", 5) == 5


def test_right_answers_are_told_only_in_practice_and_only_if_the_teacher_allows():
    assert right_answers(sheet_for(BOTH, practice_answers=True), "p") == []
    assert right_answers(sheet_for(BOTH, practising=1), "p") == []
    sheet = sheet_for(BOTH, practising=1, practice_answers=True)
    number, choice = right_answers(sheet, "p")
    assert str(2 * int(question(sheet).split()[0])) in number["html"]
    assert choice == {"answer": 1, "blank": 2, "html": ""}, "it is the same in every variant"


def test_an_answer_that_varies_is_told_even_where_the_graded_one_happens_to_agree():
    code = START + "n = random.randint(1, 10**6)\nask_all(f'{n} mod 2: {blank.number(n % 2)}')"
    sheets = [sheet_for(code, practising=each, practice_answers=True) for each in range(1, 9)]
    told = {right_answers(sheet, "p")[0]["html"] for sheet in sheets}
    assert len(told) == 2 and "" not in told


def test_a_question_that_the_graded_variant_asks_too_keeps_its_answer():
    sheet = sheet_for(SHUFFLED, practising=1, practice_answers=True)
    assert right_answers(sheet, "p") == [{"answer": 1, "blank": 1, "html": ""}]


def test_only_a_problem_with_verdicts_and_variants_offers_practice():
    varied = Problem("a", Script(COIN))
    problems = (varied, replace(varied, marked_later=True), Problem("c", Script("input()")))

    def offered(**settings):
        manifest = to_manifest(Assignment("hw", problems, **settings))
        return [problem["practice"] for problem in manifest["problems"]]

    assert (offered(), offered(practice=False)) == ([True, False, False], [False] * 3)
