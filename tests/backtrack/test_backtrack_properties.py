from hypothesis import given, settings
from hypothesis import strategies as st

from answertree.backtrack import Budget, SnapshotStack, apply, capture, diff, diversity

keys = st.sampled_from("abcde")
values = st.recursive(
    st.none() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner),
    max_leaves=4,
)
states = st.dictionaries(keys, values)
quick = settings(derandomize=True, deadline=None, max_examples=60)


@quick
@given(states, states)
def test_applying_a_diff_gives_the_other_state(a, b):
    assert apply(a, diff(a, b)) == b


@quick
@given(states, states)
def test_diversity_is_symmetric_and_zero_only_for_equal_states(a, b):
    assert 0 <= diversity(a, b) == diversity(b, a) <= 1
    assert (diversity(a, b) == 0) == (a == b)


@quick
@given(st.lists(states, max_size=3))
def test_a_stack_survives_json(history):
    stack = SnapshotStack()
    for state in history:
        stack.push(capture(state))
    assert list(SnapshotStack.from_json(stack.to_json())) == list(stack)


@quick
@given(st.integers(0, 200), st.lists(st.tuples(st.floats(0, 1), st.integers(0, 30)), max_size=6))
def test_nested_levels_create_and_lose_nothing(total, levels):
    def descend(budget, levels):
        if not levels:
            return 0
        (share, wanted), *deeper = levels
        with budget.level(share) as level:
            return level.spend(wanted) + descend(level, deeper)

    budget = Budget(total)
    spent = descend(budget, levels)
    assert (budget.used, budget.remaining, budget.total) == (spent, total - spent, total)
