import pytest

from answertree.backtrack import (
    Alternatives,
    adjust_parameter,
    change_strategy,
    diversity,
    earlier_decision,
)


def offered(variation, state, history=(), **options):
    return list(Alternatives(variation).offer(state, history, **options))


def test_adjusting_a_parameter():
    assert offered(adjust_parameter("x"), {"x": 5, "y": 0}) == [{"x": 6, "y": 0}, {"x": 4, "y": 0}]
    assert offered(adjust_parameter("x"), {"y": 0}) == []


def test_changing_strategy_skips_the_present_one():
    assert offered(change_strategy("by", "abc"), {"by": "b"}) == [{"by": "a"}, {"by": "c"}]


def test_returning_to_an_earlier_decision_newest_first():
    history = [{"x": 20}, {"x": 10}]
    assert offered(earlier_decision(), {"x": 30}, history) == history
    varied = earlier_decision(adjust_parameter("x", [1]))
    assert offered(varied, {"x": 30}, history) == [{"x": 21}, {"x": 11}]


def test_a_callers_own_variation_is_offered_without_repeats():
    def halve(state, history):
        return [{"x": state["x"] // 2}] * 2

    assert offered(halve, {"x": 8}) == [{"x": 4}]


def test_a_failed_path_is_never_offered_again():
    alternatives = Alternatives(change_strategy("by", "abcd"))
    alternatives.mark_failed({"by": "b"})
    offers = alternatives.offer({"by": "a"})
    assert next(offers) == {"by": "c"}
    alternatives.mark_failed({"by": "d"})
    assert list(offers) == []
    assert alternatives.has_failed({"by": "b"})
    assert not alternatives.has_failed({"by": "c"})


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ({"a": 1, "b": 2}, {"a": 1, "b": 2}, 0),
        ({}, {}, 0),
        ({"a": 1}, {"b": 2, "c": 3}, 0.5),
        ({"a": 1, "b": 2}, {"a": 1, "b": 3}, 0.25),
        ({"a": 1, "b": 2}, {"a": 2}, 0.75),
    ],
)
def test_diversity(a, b, expected):
    assert diversity(a, b) == diversity(b, a) == expected


def test_the_filter_keeps_a_mean_distance_of_three_tenths_from_the_latest_five():
    far, same = {"x": 1}, {"x": 0}  # 0.5 and 0 from the candidate
    assert Alternatives().is_diverse(same, [far, far, far, same, same, same, same])
    assert not Alternatives().is_diverse(same, [far, far, same, same, same, far, far])
    assert Alternatives().is_diverse(same, [])


def test_diverse_offers_leave_out_near_neighbours():
    def near_and_far(state, history):
        return [{"a": 1, "b": 3}, {"a": 2, "b": 3}]

    assert offered(near_and_far, {"a": 1, "b": 2}, diverse=True) == [{"a": 2, "b": 3}]
