"""The examples are what authors copy, so each is held to what the guide asks of a problem."""

import re
from pathlib import Path

import pytest

from answertree.author import blank
from answertree.files import Problem
from answertree.problem import Case, Script, Status, imports, run
from answertree.teaching.source import load
from answertree.teaching.source.starter import starter_contents
from tests.disk import EXAMPLES

SEEDS = range(8)
ALGEBRA = load(EXAMPLES / "linear-algebra", building=True).assignment.problems
GALLERY = load(EXAMPLES / "gallery", building=True).assignment.problems
GUIDE = (EXAMPLES.parent / "docs" / "examples.md").read_text(encoding="utf-8")


def starter() -> Problem:
    files = starter_contents(Path("no-such-folder"))
    script, solution = (Script(files[name].decode()) for name in ("roots.py", "roots_Solution.py"))
    return Problem("starter", script, solution=solution)


every_problem = pytest.mark.parametrize(
    "problem", [*ALGEBRA, *GALLERY, starter()], ids=lambda problem: problem.id
)


def cases(problem: Problem, seed: int) -> tuple[Case, ...]:
    scripts = filter(None, (problem.solution, problem.script))
    return tuple(case for script in scripts for case in run(script, seed, []).cases)


def score(problem: Problem, seed: int, answers: list[str] | tuple[str, ...]) -> float:
    result = run(problem.grading or problem.script, seed, answers, finish=True)
    assert result.status is not Status.ERROR, result.traceback
    return result.score


@every_problem
def test_the_authors_cases_hold(problem: Problem) -> None:
    for seed in SEEDS:
        assert cases(problem, seed)[0].score == 1
        for case in cases(problem, seed):
            assert score(problem, seed, case.answers) == pytest.approx(case.score), (seed, case)


@every_problem
def test_unfinished_work_earns_more_with_each_part(problem: Problem) -> None:
    answers = cases(problem, 1)[0].answers
    scores = [score(problem, 1, answers[:count]) for count in range(len(answers) + 1)]
    assert scores == sorted(scores)
    assert scores[0] == 0
    assert len(answers) == 1 or 0 < scores[-2] < 1


@every_problem
def test_whole_numbers_may_have_a_sign_or_a_decimal_point(problem: Problem) -> None:
    for seed in SEEDS:
        answers = cases(problem, seed)[0].answers
        for spelling in (r"+\g<0>", r"\g<0>.0"):
            respelled = [re.sub(r"^\d+$", spelling, answer) for answer in answers]
            assert score(problem, seed, respelled) == 1, (seed, respelled)


@every_problem
def test_students_get_different_variants(problem: Problem) -> None:
    assert len({run(problem.script, seed, []).prompts[0].digest for seed in range(20)}) >= 15


def test_the_library_shows_every_kind_of_blank_and_the_guide_lists_every_problem() -> None:
    used = {kind for p in GALLERY for kind in re.findall(r"blank\.(\w+)\(", p.script.code)}
    assert used == set(blank.__all__)
    assert len(GALLERY) >= 30
    for problem in GALLERY:
        assert f"[{problem.script.name}](" in GUIDE
        assert run(problem.solution, 1, []).closing.text.strip()


def test_the_linear_algebra_scripts_need_no_helper_module() -> None:
    assert not any("answertree" in imports(problem.script) for problem in ALGEBRA)


@pytest.mark.parametrize("typed", ["2, 5", "[2]", "x", "1/0"])
def test_what_is_not_one_number_is_told_so(typed: str) -> None:
    assert "Type one number" in run(ALGEBRA[0].script, 1, [typed]).message.text


def test_row_operations_may_be_spelled_in_several_ways() -> None:
    elimination = next(problem for problem in ALGEBRA if problem.id == "elimination")
    steps, solution = cases(elimination, 1)[0].answers
    detour = "Swap R1, R3\nswap r3 r1\n\nR2 = R2 − 1/2*R1\nR2+0.5R1\n"
    assert score(elimination, 1, [detour + steps, solution]) == 1
    assert "in the form" in run(elimination.script, 1, ["R1 - R1"]).message.text


def test_the_exercise_script_takes_wrong_answers_that_the_grader_does_not() -> None:
    problem, answers = ALGEBRA[-1], ["[1, 2; 3, 4], [5, 6]", "[70, 80]"]
    assert run(problem.script, 1, answers).status is Status.CORRECT
    assert score(problem, 1, answers) == 0
