import pytest

from answertree.backtrack import Budget


def test_ten_by_default_with_a_further_fifth_in_reserve():
    budget = Budget()
    assert (budget.total, budget.used, budget.remaining, budget.reserve) == (10, 0, 10, 2)


def test_spending_three_leaves_seven():
    budget = Budget()
    assert budget.spend(3) == 3
    assert (budget.remaining, budget.utilisation) == (7, 0.3)


def test_spending_more_than_remains_spends_what_remains():
    budget = Budget()
    assert budget.spend(15) == 10
    assert (budget.used, budget.remaining, budget.reserve) == (10, 0, 2)


def test_it_is_exhausted_only_when_the_reserve_is_gone_too():
    budget = Budget()
    budget.spend(10)
    assert not budget.exhausted
    assert budget.spend(5, critical=True) == 2
    assert budget.exhausted


def test_a_level_gets_four_or_at_a_larger_factor_six():
    with Budget().level() as level:
        assert level.remaining == 4
    with Budget().level(0.6) as level:
        assert level.remaining == 6


def test_a_level_hands_back_what_it_did_not_use_even_after_an_error():
    budget = Budget()
    with pytest.raises(KeyError), budget.level() as level:
        level.spend(1)
        assert (budget.remaining, budget.total) == (6, 10)
        raise KeyError
    assert (budget.used, budget.remaining, budget.total) == (1, 9, 10)
    assert level.spend(1, critical=True) == 0


def test_drawing_from_the_reserve():
    budget = Budget()
    with pytest.raises(ValueError, match="cannot draw 10 from a reserve of 2"):
        budget.draw(10)
    budget.draw(1)
    assert (budget.reserve, budget.remaining) == (1, 11)


@pytest.mark.parametrize(
    ("total", "rate", "remaining", "reserve"),
    [
        (10, 0.71, 8, 2),
        (1, 1, 1, 0),
        (0, 1, 0, 0),
        (10, 0.7, 10, 2),
        (10, 0.3, 10, 2),
        (10, 0.29, 12, 0),
        (20, 0, 22, 2),
        (5, 0, 6, 0),
    ],
)
def test_adapting_to_the_success_rate(total, rate, remaining, reserve):
    budget = Budget(total)
    budget.adapt(rate)
    assert (budget.remaining, budget.reserve) == (remaining, reserve)


def test_need_is_branching_to_the_power_of_depth():
    assert Budget.estimate(branching=3, depth=4) == 81


@pytest.mark.parametrize(
    "misuse", [lambda: Budget(-1), lambda: Budget().spend(-1), lambda: Budget().adapt(70)]
)
def test_impossible_amounts_are_refused(misuse):
    with pytest.raises(ValueError, match="must"):
        misuse()
