import doctest

import pytest

import answertree.tree
from answertree import MAX_DEPTH, MAX_SIBLINGS, Tree


def answer(tree, *answers):
    """Commit each answer below the one before; the clock never moves, and need not."""
    for depth, value in enumerate(answers):
        tree = tree.commit(answers[:depth], value, f"question {depth}", at=0)
    return tree


def tried(tree, *above):
    return [node.value for node in tree.siblings(above)]


def crowded(count=MAX_SIBLINGS, prefix=""):
    tree = Tree()
    for number in range(count):
        tree = answer(tree, f"{prefix}{number}")
    return tree


def test_the_documented_example_holds():
    result = doctest.testmod(answertree.tree)
    assert (result.failed, result.attempted > 0) == (0, True)


def test_a_branch_comes_back_as_it_was_left():
    tree = answer(answer(Tree(), "a", "b", "c"), "a", "x", "y").step(["a"], -1, at=0)
    assert answer(answer(tree, "z"), "a").path == ("a", "b", "c")


def test_a_cleared_field_stays_cleared_when_its_branch_returns():
    tree = answer(Tree(), "a", "b").follow(["a"], at=0)
    assert answer(answer(tree, "z"), "a").path == ("a",)
    assert tried(tree, "a") == ["b"]


def test_arrows_go_round_in_the_order_first_tried():
    tree = answer(crowded(3), "1")
    assert [tree.step([], by, at=0).path for by in (-1, 1, 2)] == [("0",), ("2",), ("0",)]
    assert tree.follow([], at=0).step([], -1, at=0).path == ("2",)


def test_the_same_answer_again_changes_nothing():
    tree = answer(Tree(), "a", "b")
    assert answer(tree, "a") is tree


def test_own_answers_are_suggested_before_other_branches_latest_first_without_repeats():
    tree = Tree()
    for path in (("c", "own"), ("a", "old"), ("a", "own"), ("b", "new")):
        tree = answer(tree, *path)
    found = tree.suggestions(["c"], "question 1")
    assert [(each.node.value, each.under and each.under.value) for each in found] == [
        ("own", None),
        ("new", "b"),
        ("old", "a"),
    ]


def test_a_taken_suggestion_copies_one_path_and_leaves_the_original():
    tree = answer(answer(answer(Tree(), "a", "b", "c"), "a", "b", "d"), "z")
    taken = tree.take(["z"], "b", "question 1", at=0)
    assert (taken.path, tried(taken, "z", "b")) == (("z", "b", "d"), ["d"])
    assert taken.siblings([])[0] is tree.siblings([])[0]


def test_the_answer_unused_for_longest_is_dropped_not_the_first_tried():
    tree = answer(answer(crowded(), "0"), "new")
    assert tried(tree) == ["0", *map(str, range(2, MAX_SIBLINGS)), "new"]


def test_a_merge_never_evicts_and_each_new_answer_then_drops_one():
    merged = crowded().merge(crowded(prefix="other "))
    assert len(tried(merged)) == len(tried(answer(merged, "new"))) == 2 * MAX_SIBLINGS


def test_a_path_has_a_limit():
    deepest = Tree().follow(["x"] * MAX_DEPTH, at=0)
    with pytest.raises(ValueError, match="at most 200"):
        deepest.commit(deepest.path, "x", at=0)
