from collections import Counter
from random import Random

import pytest

from answertree.backtrack import Budget, Order, beam_search

SCORES = {"": 0, "a": 5, "b": 4, "aa": 1, "ab": 2, "ba": 6, "bb": 3}


def expansions(letters="ab", score=lambda word: SCORES.get(word, -1), **options):
    """Search the words over `letters`, and return the result and the words expanded, in order."""
    words = []

    def expand(state):
        words.append(state["word"])
        return [{"word": state["word"] + letter} for letter in letters]

    return beam_search({"word": ""}, expand, lambda state: score(state["word"]), **options), words


def test_the_beam_is_three_wide_and_ten_deep():
    found, words = expansions("abcde", score=len)
    assert Counter(map(len, words)) == {0: 1} | dict.fromkeys(range(1, 10), 3)
    assert len(found.state["word"]) == 10


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        (Order.BEST_FIRST, ["", "a", "b", "ba", "bb", "ab"]),
        (Order.BREADTH_FIRST, ["", "a", "b", "ba", "bb", "ab"]),
        (Order.DEPTH_FIRST, ["", "a", "ab", "aa", "b", "ba"]),
    ],
)
def test_orders(order, expected):
    assert expansions(order=order, depth=3)[1] == expected


def test_best_first_follows_a_rising_score_where_breadth_first_finishes_the_level():
    assert expansions(score=len, depth=3)[1][:3] == ["", "a", "aa"]
    assert expansions(score=len, depth=3, order=Order.BREADTH_FIRST)[1][:3] == ["", "a", "b"]


def test_random_order_depends_only_on_the_generator():
    def words(seed):
        return expansions("abc", order=Order.RANDOM, rng=Random(seed))[1]

    assert words(1) == words(1) != words(2)
    with pytest.raises(ValueError, match="needs rng"):
        expansions(order=Order.RANDOM)


def test_a_goal_ends_the_search_with_its_path():
    found, _ = expansions(goal=lambda state: state["word"] == "ab")
    assert found.reached_goal
    assert [state["word"] for state in found.path] == ["ab", "a", ""]
    assert found.tried == 4


def test_on_exhaustion_the_result_is_the_best_seen_and_not_the_last():
    budget = Budget(4)
    found, _ = expansions(budget=budget)
    assert budget.exhausted
    assert (found.state, found.score, found.tried) == ({"word": "a"}, 5, 4)
    assert not found.reached_goal


def test_a_state_is_tried_once():
    found = beam_search({"n": 0}, lambda state: [{"n": (state["n"] + 1) % 3}], lambda state: 0)
    assert found.tried == 2
