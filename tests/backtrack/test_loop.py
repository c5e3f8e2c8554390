from itertools import count

from answertree.backtrack import (
    Alternatives,
    Budget,
    Outcome,
    Reason,
    Stop,
    adjust_parameter,
    change_strategy,
    execute_with_backtracking,
)


def returning(*values):
    remaining = iter(values)
    return lambda state: next(remaining)


def never(value):
    return False


def test_an_attempt_that_succeeds_on_its_third_call():
    result = execute_with_backtracking(
        returning(1, 2, 3), validator=lambda value: value == 3, max_backtracks=5
    )
    assert (result.succeeded, result.value, result.backtracks) == (True, 3, 2)


def test_an_attempt_that_always_fails_ends_with_the_best_result_after_three_backtracks():
    result = execute_with_backtracking(returning(1, 7, 3, 2), validator=never, score=float)
    assert (result.stop, result.value, result.backtracks) == ("too many backtracks", 7, 3)
    assert [outcome.value for outcome in result.history] == [2, 3, 7, 1]


def test_without_a_score_the_most_confident_result_is_best():
    outcomes = Outcome("a", "no", 0.4), Outcome("b", "no", 0.9), Outcome("c", "no")
    assert execute_with_backtracking(returning(*outcomes), max_backtracks=2).value == "b"


def test_each_attempt_starts_from_the_restored_state():
    state = {"log": []}

    def attempt(state):
        state["log"].append("mess")
        return len(state["log"])

    result = execute_with_backtracking(attempt, validator=never, state=state)
    assert {outcome.value for outcome in result.history} == {1}
    assert state == {"log": []}


def test_the_callback_hears_the_reason_the_time_and_the_dead_end():
    steps = []
    execute_with_backtracking(
        returning(1, 2, 3, 4),
        validator=lambda value: (False, "too small"),
        on_backtrack=steps.append,
        clock=count(100).__next__,
    )
    assert [(step.number, step.snapshot.time) for step in steps] == [(1, 100), (2, 101), (3, 102)]
    assert {step.outcome.failure for step in steps} == {"too small"}
    assert [step.dead_end.reasons for step in steps] == [(), (), (Reason.REPEATED_FAILURE,)]


def test_an_exception_or_a_violated_constraint_is_a_failure():
    result = execute_with_backtracking(
        lambda state: Outcome(6 // state["x"], violates_constraint=state["x"] == 1),
        state={"x": 0},
        alternatives=Alternatives(adjust_parameter("x", [1])),
    )
    assert (result.value, result.state) == (3, {"x": 2})
    assert result.history[-1].failure.startswith("ZeroDivisionError")


def test_a_dead_end_is_left_by_a_diverse_alternative():
    def elsewhere(state, history):
        return [{"x": 100, "by": "other"}]

    tried = []
    execute_with_backtracking(
        lambda state: tried.append(state["x"]) or state["x"],
        validator=never,
        state={"x": 0, "by": "this"},
        alternatives=Alternatives(adjust_parameter("x", [1]), elsewhere),
    )
    assert tried == [0, 1, 2, 100]


def test_a_state_with_no_alternative_left_goes_back_to_an_earlier_one():
    branches = {"root": ["left", "right"]}
    result = execute_with_backtracking(
        lambda state: state["at"],
        validator=lambda at: at == "right",
        state={"at": "root"},
        alternatives=Alternatives(
            lambda state, _: [{"at": b} for b in branches.get(state["at"], [])]
        ),
    )
    assert [outcome.value for outcome in result.history] == ["right", "left", "root"]


def test_running_out_of_alternatives():
    result = execute_with_backtracking(
        lambda state: state["by"],
        validator=never,
        state={"by": "a"},
        alternatives=Alternatives(change_strategy("by", "ab")),
    )
    assert (result.stop, result.backtracks) == (Stop.NO_ALTERNATIVES, 1)


def test_running_out_of_budget_and_reserve_gives_the_best_result():
    budget = Budget(5)
    result = execute_with_backtracking(
        returning(1, 9, 2, 3, 4, 5), validator=never, score=float, budget=budget, max_backtracks=99
    )
    assert (result.stop, result.value, budget.used) == (Stop.BUDGET_EXHAUSTED, 9, 6)
