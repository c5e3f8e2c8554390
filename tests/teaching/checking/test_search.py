from textwrap import dedent

import pytest

from answertree.backtrack import Budget
from answertree.problem import Script, run
from answertree.teaching.checking.findings import Role
from answertree.teaching.checking.search import search
from answertree.teaching.checking.trials import Trials
from tests.teaching.checking.blind import blind_runs
from tests.teaching.checking.problems import EIGENVALUE, THREE_PARTS


def searched(code, seed=1, budget=200):
    trials = Trials(run, Script(dedent(code)), Role.STUDENT, seed)
    return search(trials, Budget(budget)), trials.runs


def test_the_eigenvalue_problem_is_solved_on_every_seed():
    assert all(searched(EIGENVALUE, seed)[0].solved for seed in range(1, 13))


def test_three_parts_take_fewer_runs_than_blind_enumeration():
    for seed in range(1, 4):
        best, runs = searched(THREE_PARTS, seed)
        assert best.solved
        assert runs < blind_runs(Script(THREE_PARTS), seed, most=runs + 1)


@pytest.mark.parametrize(
    ("code", "answer"),
    [
        ("a = 4711\nassert int(input()) == a * 3 + 1", "14134"),
        ("secret = 'Oslo'\nassert secret.startswith(input() + '')", "Oslo"),
        ("print('Copy 90210.')\nassert input()[::-1].startswith('01209')", "90210"),
        ("x = 2 ** 0.5\nassert abs(float(input()) - x * 7) < 1e-9", repr(2**0.5 * 7)),
        ("a, b = 211, 307\nassert not (int(input()) + -a + -b)", "518"),
        ("assert input()[1:].startswith('c')  #radio(aa, ab, ac)", "ac"),
    ],
    ids=["compared", "held", "printed", "within a tolerance", "a variation", "an option"],
)
def test_where_candidates_come_from(code, answer):
    best, _ = searched(code)
    assert (best.solved, best.answers) == (True, (answer,))


@pytest.mark.parametrize(
    "code",
    [
        """
        def main():
            a = 4711
            expected = a * a + 7
            assert int(input()) == expected
        main()
        """,
        """
        import json
        d, product = 37, 37 * 59
        assert [int(x) for x in json.loads(input())[0][0]] == [d, product // d]  #matrix
        """,
        """
        import json
        from sympy import *
        A = Matrix([[1, 3], [3, -4]])
        value = sympify(input())
        assert not expand((A - value * eye(2)).det())
        v = Matrix(json.loads(input())[0])  #matrix
        assert any(v) and not any((A * v - value * v).applyfunc(simplify))
        """,
    ],
    ids=["all in a function", "a row with no hint of its shape", "irrational eigenvalues"],
)
def test_scripts_as_people_write_them(code):
    assert searched(code, budget=60)[0].solved


def test_it_goes_back_to_an_answer_that_is_judged_only_later():
    best, runs = searched("""
        a, b = 37, 59
        x, y, z = int(input()), int(input()), int(input())
        assert x == a * b
        assert y == a + b
        assert z == a - b
    """)
    assert best.answers == ("2183", "96", "-22")
    assert runs < 200


def test_it_leaves_a_branch_that_is_a_dead_end():
    best, runs = searched("""
        way = input()  #radio(left, right)
        n = int(input())
        if way.startswith("l"):
            raise Exception("No way through.")
        assert n == 12
    """)
    assert best.answers == ("right", "12")
    assert runs < 20


def test_a_retry_loop_is_answered_once():
    best, _ = searched("print(5)\nwhile int(input()) != 6 * 7:\n    print('Again.')")
    assert best.answers == ("42",)


def test_the_budget_and_its_reserve_bound_the_runs_and_the_furthest_run_is_kept():
    best, runs = searched(
        "assert int(input()) == 3\ninput()\nassert False  #score = 0.5", budget=20
    )
    assert runs == 1 + 20 + 4
    assert (best.solved, best.answers[0], best.run.score) == (False, "3", 0.5)


def test_reading_clues_asks_and_prints_nothing(capsys):
    best, _ = searched("""
        def noisy():
            print("again")
            return 5
        def ask():
            return int(input())
        assert ask() == noisy()
    """)
    assert best.solved
    assert capsys.readouterr().out == ""
