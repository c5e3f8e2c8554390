"""Faults that need no other process. tests/host/check finds the planted ones by the command."""

from textwrap import dedent

import pytest

from answertree.files import Problem
from answertree.problem import Script, run
from answertree.teaching.checking.trials import Stopped
from answertree.teaching.checking.variant import Effort, examine
from answertree.teaching.checking.verdicts import (
    few_variants,
    fixed_answer,
    fixed_answer_suspects,
    unsolved,
    verdicts,
)
from tests.teaching.checking.problems import SOUND, Sample

SUM = 'print(f"Add {a} and {b}.")\nassert float(input()) == a + b\n'


def judged(sample, seeds=range(1, 9), run=run):
    problem = sample.problem()
    examined = [examine(problem, seed, run, Effort(budget=100)) for seed in seeds]
    fixed = fixed_answer(problem, fixed_answer_suspects(examined), range(1, 31), run)
    more = [*few_variants(problem, examined), *unsolved(problem, examined), *filter(None, [fixed])]
    return verdicts(examined, more)


def labels(sample, **options):
    return [
        (v.example.kind, "fault" if v.is_fault else "warning") for v in judged(sample, **options)
    ]


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_problem_earns_a_warning_at_most(name):
    sample = SOUND[name]
    assert labels(sample) == ([(sample.kind, "warning")] if sample.kind else [])


def test_one_finding_on_many_seeds_is_one_verdict():
    (verdict,) = judged(Sample("", "assert a % 2\n" + SUM))
    assert 1 < len(verdict.seeds) < 8
    assert verdict.example.seed == verdict.seeds[0]


def test_a_zero_vector_on_too_few_seeds_to_tell_is_only_a_warning():
    sample = Sample(
        "",
        """
        print(a, b)
        (x,), (y,) = json.loads(input())[0]  #matrix(2,1)
        assert a * x + b * y == 0
        """,
    )
    assert ("nonsense", "warning") in labels(sample, seeds=[1, 2])
    assert labels(sample) == [("nonsense", "fault")]


@pytest.mark.parametrize(("said", "weight"), [("<b>Correct!</b>", "fault"), ("Tamam", "warning")])
def test_an_exit_that_seems_to_mean_success_is_named_by_its_line(said, weight):
    code = f"if float(input(f'{{a}} + {{b}}?')) == a + b:\n    print({said!r})\n    exit()\nexit(1)"
    [verdict] = [v for v in judged(Sample("", code)) if v.example.kind == "early-exit"]
    assert verdict.is_fault == (weight == "fault")
    assert verdict.example.message.startswith("The exit on line 5 counts as a wrong answer")


def test_an_answer_that_a_module_reads_is_blamed_for_the_error_that_it_causes():
    code = "import _ask\nprint('Halve 8.')\nassert 8 / _ask.number() == 2"
    script = Script(code, files=(("_ask.py", "def number(): return float(input())"),))
    assert examine(Problem("p", script), 1, run, Effort()).findings == ()


def test_the_solution_is_judged_by_the_grading_script():
    solution = "from answertree.author import expect\nexpect(a + b + 1)"
    (verdict,) = judged(Sample("", "print(a, b)\ninput()", grading=SUM, solution=solution))
    assert (verdict.example.kind, verdict.example.role) == ("solution", "grading")


def test_a_students_script_that_refuses_the_right_answer():
    sample = Sample("", "print(a, b)\nassert len(input()) == 9", grading=SUM)
    assert labels(sample) == [("different-inputs", "fault")]


def test_a_solution_that_stops_short_is_completed_with_blanks():
    sample = Sample("", "from answertree.author import expect\nexpect(a + b)\n" + SUM + SUM)
    (verdict,) = judged(sample)
    assert "no answer for part 2" in verdict.example.message
    assert verdict.example.answers[1:] == ("",)


def test_a_solution_in_prose_guides_the_search():
    student = SOUND["too_hard_to_search"].student
    assert (
        labels(Sample("", student, solution='print(f"It is {a * b * 7919}.")'))[0][0] == "spelling"
    )


def test_a_solution_script_that_crashes():
    (verdict,) = judged(Sample("", SUM, solution="print(1 / 0)"))
    assert (verdict.example.kind, verdict.example.role) == ("crash", "solution")


def test_a_crash_in_a_branch_that_the_solution_does_not_take():
    code = dedent("""
        from answertree.author import expect
        expect("add", a + b)
        way = input(f"How will you go about {a} and {b}?")  #radio(add, count)
        if way == "count":
            print(fingers)
    """)
    (verdict,) = judged(Sample("", code + SUM))
    assert (verdict.example.kind, verdict.example.answers) == ("crash", ("count",))


def test_tripping_on_an_answer_is_no_crash():
    code = "print(a, b)\nitems = []\nitems.append(float(input()))\nassert a * b / items[0] == 1"
    assert labels(Sample("", code)) == []


def test_an_answer_that_hangs_the_script_is_a_warning():
    def hanging(script, seed, answers, **options):
        if any(answer.startswith("-") for answer in answers):
            raise Stopped("runs for ever")
        return run(script, seed, answers, **options)

    assert labels(Sample("", SUM), run=hanging) == [("hang", "warning")]


def test_a_choice_that_nothing_judges():
    sample = Sample("", SUM + 'input("Is the sum even?")  #radio(yes, no)')
    assert labels(sample) == [("unread-answer", "fault")]


def test_a_part_whose_form_alone_is_checked():
    assert labels(Sample("", "print(a, b)\nfloat(input())")) == [("unread-answer", "fault")]


def test_an_essay_alone_is_no_fault():
    sample = Sample("", 'input(f"Compare {a} with {b}.")  #textarea')
    assert labels(sample) == [("unread-answer", "warning")]


def test_few_variants_are_no_fault_while_a_part_is_out_of_reach():
    sample = Sample("", 'print("Say the word.")\ninput()\nassert False\n' + SUM)
    assert labels(sample) == [("few-variants", "warning"), ("unsolved", "warning")]
