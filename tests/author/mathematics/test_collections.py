import math

import pytest
from sympy import EmptySet, FiniteSet, Interval, Matrix, Reals, Union, oo, sqrt, symbols

from answertree.author import blank
from answertree.author.misuse import Misuse
from tests.author.mathematics.support import cases, outcome

x = symbols("x")
TWO_PARTS = Union(Interval(-oo, 2), Interval.open(3, 5))

test_an_interval_is_the_same_set_of_reals = cases(
    (
        lambda: blank.interval(TWO_PARTS),
        {
            "right": [
                *("(-inf, 2] U (3, 5)", "(3,5)u(-∞,2]", "]-∞; 2] ∪ ]3; 5[", "(-oo, 2], (3, 5)"),
                *(
                    "x <= 2 or 3 < x < 5",
                    "x ≤ 2 oder 5 > x > 3",
                    "x≤2或3<x<5",
                    "x ∈ (-∞, 5) \\ (2, 3]",
                ),
                *("{t | t <= 2 or (t > 3 and t < 5)}", "(-inf, 2) U {2} U (3, 4] U (4, 5)"),
            ],
            "ends": ["(-inf, 2) U (3, 5)", "(-inf, 2] U [3, 5["],
            "wrong": ["(-inf, 5)", "R", "{}", "x <= 2 and 3 < x < 5"],
            "closed_infinity": ["[-inf, 2]", "x <= inf"],
            "backwards": ["(5, 3)", "(3, 3)"],
            "and_or": ["x <= 2, x > 3"],
            "unsolved": ["2x <= 4", "x < y"],
            "one_variable": ["x < 1 or y > 2"],
            "not_real": ["(i, 2)"],
            "interval": ["3", "(1, 2", "(1, 2, 3)", "(1, 2) U"],
        },
    ),
    (
        lambda: blank.interval(Reals - FiniteSet(0)),
        {"right": ["x != 0", "x ≠ 0", "R \\ {0}", "ℝ - {0}", "y < 0 o y > 0", "(-inf,0)U(0,inf)"]},
    ),
    (lambda: blank.interval("x != 1, x != -1"), {"right": ["x ≠ ±1", "x != -1, 1", "R\\{1,-1}"]}),
    (lambda: blank.interval(Reals), {"right": ["R", "(-∞, +∞)", "all real numbers", "x<1 or x>0"]}),
    (lambda: blank.interval(Reals, words=["All reals"]), {"right": ["all reals", "R"]}),
    (lambda: blank.interval("x ≠ ±2"), {"argument_comma": ["x≠-2,2"], "wrong": ["x≠-2,3"]}),
    (lambda: blank.interval(EmptySet, words=["none"]), {"right": ["∅", "None", "x<0 and x>1"]}),
    (lambda: blank.interval("]0,5; 1,5["), {"right": ["(1/2, 1.5)", "0,5<x<1,5", "0,5 < x < 1,5"]}),
    (lambda: blank.interval(x**2 <= 2), {"right": ["[-√2, 2/√2]"], "exact": ["[-1.414, 1.414]"]}),
    (lambda: blank.interval("[1.234, 5.678]", absolute=0.01), {"right": ["[1.23, 5.68]"]}),
)

test_a_set_or_a_list_is_judged_by_member = cases(
    (
        lambda: blank.set([1, 2]),
        {
            "right": [
                "2, 1",
                "{1,2}",
                "1; 2",
                "x = 1 or x = 2",
                "1, 2, 4/2",
                "1 and 2",
                "3/2 ± 1/2",
            ],
            "missing": ["1", "1, sin²x + cos²x"],
            "some_right": ["1, 3", "1, 2, 3"],
            "wrong": ["3", "{}"],
            "not_points": ["(1, 2)"],
            "missing_value": ["1,,2"],
            "comma_in_list": ["1,5, 2,5", "1,000"],
        },
    ),
    (
        lambda: blank.set([1 - sqrt(2), 1 + sqrt(2)]),
        {
            "right": ["1 ± √2", "(2 +- sqrt(8))/2"],
            "exact": ["2.414, -0.414"],
            "one_plus_minus": ["±1±2"],
        },
    ),
    (
        lambda: blank.set([(1, 2), (3, 4.5)]),
        {
            "right": ["(3, 4.5), (1, 2)", "{(1;2); (3;4,5)}"],
            "points": ["1, 2"],
            "some_right": ["(2,1), (3,9/2)"],
        },
    ),
    (lambda: blank.set([], words=["none", "all"]), {"right": ["NONE", "∅"], "wrong": ["0", "all"]}),
    (lambda: blank.set([1, 1.1], absolute=0.06), {"right": ["1.05, 0.95"]}),
    (
        lambda: blank.set(["x = 1", "y = 2"]),
        {"right": ["y - 2 = 0, x = 1"], "wrong": ["1, 2", "x = 2, y = 1"]},
    ),
    (lambda: blank.set([{1}, {1, 2}]), {"right": ["{{2, 1}, {1}}"]}),
    (lambda: blank.set([1.5]), {"argument_comma": ["1,5"], "wrong": ["1,6", "1, 5"]}),
    (lambda: blank.set([1500]), {"ambiguous_comma": ["1,500"]}),
    (lambda: blank.set([1, 2], partial=False), {"wrong": ["1"]}),
    (
        lambda: blank.list([1, 1, 2]),
        {
            "right": ["1, 1, 2", "[1,1,2]", "(1, 1, 2)"],
            "order": ["2, 1, 1"],
            "some_right": ["1, 2"],
        },
    ),
    (lambda: blank.list([1, 2]), {"right": ["x = 1, y = 2"], "equals": ["y = 1, x = 2"]}),
    (lambda: blank.set([(math.cos(math.pi / 2), 1.0)]), {"right": ["(0, 1)"]}),
    (lambda: blank.list([1, 1, 2], ordered=False), {"right": ["2, 1, 1"], "missing": ["1, 2"]}),
)

test_vectors_and_matrices_are_judged_by_entry = cases(
    (
        lambda: blank.vector([2, x]),
        {
            "right": ["[2, x]", "2 x", "<2, x>", "v = (4/2, x)"],
            "wrong": ["x 2"],
            "size": ["2, x, 0"],
        },
    ),
    (lambda: blank.vector([1, 2], length=2), {"vector_length": ["1 2 3"]}),
    (
        lambda: blank.vector(Matrix([0, 1, 2]), up_to="factor"),
        {"right": ["0, -2, -4", "[0, 1/√5, 2/√5]"], "wrong": ["0 0 0", "1 1 2", "0, t, 2t"]},
    ),
    (lambda: blank.vector([1, 2], up_to="factor", relative=0.01), {"right": ["0.447, 0.894"]}),
    (lambda: blank.vector([2**0.5, 0]), {"right": ["1.414, 0", "√2, 0"], "wrong": ["1.3, 0"]}),
    (lambda: blank.vector([math.sin(math.pi), -1.0]), {"right": ["0, -1"], "wrong": ["0.1, -1"]}),
    (lambda: blank.vector([1e-20, 1]), {"wrong": ["0, 1"]}),
    (
        lambda: blank.vector([1, -2]),
        {
            "right": ["i - 2j", "i -2j", "v = -2j + i", "(2i - 4j)/2", "1/2<2, -4>", "-1[-1, 2]"],
            "not_a_vector": ["i*j", "i + 1"],
            "wrong": ["i, 2j", "i", "i + 2j", "2<1, -2>"],
            "size": ["i - 2j + k"],
        },
    ),
    (lambda: blank.vector([0, 3, 0]), {"right": ["3j"], "wrong": ["3k"], "size": ["0, 3"]}),
    (lambda: blank.vector("k, -2k"), {"right": ["k -2k", "k, -2k"]}),
    (lambda: blank.vector([sqrt(2), 0]), {"exact": ["1.414, 0"]}),
    (
        lambda: blank.matrix([[1, x + 1], [3, -4]]),
        {"right": ["1 x+1; 3 -4", "1 1+x\n3 -4"], "size": ["1 2"]},
    ),
    (
        lambda: blank.matrix([[1, 2]], shape=(1, 2), absolute=0.1),
        {"right": ["1.1 2"], "shape": ["1; 2"]},
    ),
)


@pytest.mark.parametrize(
    ("typed", "score"), [("1", 1 / 3), ("1, 2", 2 / 3), ("1, 2, 9", 2 / 3), ("1,2,3,4,5,6", 1 / 2)]
)
def test_a_wrong_member_costs_as_much_as_a_missing_one(typed, score):
    members = blank.set([1, 2, 3])
    assert members.judgement(members.entry(typed)).score == score


def test_the_script_gets_sympys_own_sets():
    assert blank.interval(None).entry("3 < x < 5 or x <= 2").value == TWO_PARTS
    assert blank.interval(None).entry("{1} U (2, 3] U {0}").value == FiniteSet(
        0, 1
    ) | Interval.Lopen(2, 3)
    assert blank.set(None).entry("±1").value == FiniteSet(-1, 1)
    assert blank.list(None).entry("(1, x), 2").value == [(1, x), 2]


@pytest.mark.parametrize(
    "make",
    [
        lambda: blank.interval((0, 1)),
        lambda: blank.interval(Interval(0, symbols("a", positive=True))),
        lambda: blank.set(3),
        lambda: blank.set(Interval(0, 1)),
        lambda: blank.vector([[1, 2], [3, 4]]),
        lambda: blank.matrix([[1, 2], [3]]),
        lambda: blank.matrix([[1]], up_to="constant"),
    ],
)
def test_an_authors_mistake_is_no_verdict(make):
    with pytest.raises(Misuse):
        make()


def test_a_comma_may_come_before_the_last_and():
    assert outcome(blank.set([4, 5, 6]), "4, 5, and 6") == "right"
