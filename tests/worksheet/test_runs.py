import pytest

from answertree.problem import Script
from answertree.worksheet.runs import RunOrder, Runs


@pytest.mark.parametrize(
    ("printed", "fewest", "most"), [(10, 120, 120), (20_000, 60, 80), (40_000, 50, 50)]
)
def test_the_larger_the_runs_the_fewer_are_kept_and_those_the_latest(printed, fewest, most):
    runs, script = Runs(), Script(f"print('a' * {printed})\ninput()")
    orders = [RunOrder(script, seed, ()) for seed in range(120)]
    for order in orders:
        runs.execute(order)
    kept = [order for order in orders if runs.result(order)]
    assert fewest <= len(kept) <= most
    assert kept == orders[-len(kept) :]
