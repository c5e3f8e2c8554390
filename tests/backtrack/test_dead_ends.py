import pytest

from answertree.backtrack import DeadEnd, Outcome, Reason, Thresholds, detect_dead_end


def values(*newest_first):
    return [Outcome(value) for value in newest_first]


def reasons(result, history=(), **settings):
    return set(detect_dead_end(result, history, thresholds=Thresholds(**settings)).reasons)


def test_a_fresh_result_is_no_dead_end():
    verdict = detect_dead_end(Outcome(9), values(1, 2, 3, 4, 5))
    assert not verdict
    assert verdict.confidence == 0


def test_the_same_failure_three_times():
    now, same, other = Outcome(0, "too big"), Outcome(1, "too big"), Outcome(2, "odd")
    assert reasons(now, [same, other]) == set()
    assert reasons(now, [same, other, same]) == {Reason.REPEATED_FAILURE}
    assert reasons(now, [same, same], repeats=4) == set()


def test_a_circle_needs_three_entries():
    assert reasons(Outcome(1), values(1, 2)) == set()
    assert reasons(Outcome(1), values(1, 2, 3)) == {Reason.CIRCULAR}
    assert reasons(Outcome(1), values(1, 2), circular_history=2) == {Reason.CIRCULAR}


def test_a_circle_looks_at_the_latest_five():
    history = values([1], [2], [3], [4], [5], [6])
    assert reasons(Outcome([5]), history) == {Reason.CIRCULAR}
    assert reasons(Outcome([6]), history) == set()
    assert reasons(Outcome([6]), history, window=6) == {Reason.CIRCULAR}


def test_low_confidence_is_below_three_tenths():
    assert reasons(Outcome(confidence=0.29)) == {Reason.LOW_CONFIDENCE}
    assert reasons(Outcome(confidence=0)) == {Reason.LOW_CONFIDENCE}
    assert reasons(Outcome(confidence=0.3)) == set()


def test_confidence_is_seven_tenths_when_not_given():
    assert reasons(Outcome(), min_confidence=0.7) == set()
    assert reasons(Outcome(), min_confidence=0.71) == {Reason.LOW_CONFIDENCE}


def test_stalled_is_five_entries_with_at_most_two_values():
    assert reasons(Outcome(9), values(1, 2, 1, 2, 1, 7)) == {Reason.STALLED}
    assert reasons(Outcome(9), values(1, 2, 1, 2)) == set()
    assert reasons(Outcome(9), values(1, 2, 1, 2, 3)) == set()
    assert reasons(Outcome(9), values(1, 2, 1, 2, 3), stalled_values=3) == {Reason.STALLED}


def test_a_result_can_say_that_it_violates_a_constraint():
    assert reasons(Outcome(violates_constraint=True)) == {Reason.CONSTRAINT_VIOLATED}


def test_a_custom_predicate_sees_the_history_and_is_certain():
    def falling(result, history):
        return result.value < history[0].value

    verdict = detect_dead_end(Outcome(1), values(2, 0), custom=falling)
    assert (verdict.reasons, verdict.confidence) == ((Reason.CUSTOM,), 1)
    assert not detect_dead_end(Outcome(3), values(2, 9), custom=falling)


@pytest.mark.parametrize(
    ("found", "confidence"),
    [
        ([Reason.STALLED], 0.25),
        ([Reason.STALLED, Reason.LOW_CONFIDENCE], 0.5),
        ([Reason.CIRCULAR], 0.45),
        ([Reason.CONSTRAINT_VIOLATED], 0.45),
        ([Reason.CIRCULAR, Reason.CONSTRAINT_VIOLATED], 0.7),
        ([Reason.CIRCULAR, Reason.STALLED, Reason.REPEATED_FAILURE], 0.95),
        ([Reason.CIRCULAR, Reason.STALLED, Reason.REPEATED_FAILURE, Reason.LOW_CONFIDENCE], 1),
    ],
)
def test_confidence_grows_with_the_reasons(found, confidence):
    assert DeadEnd(tuple(found)).confidence == confidence


def test_an_empty_window_is_refused():
    with pytest.raises(ValueError, match="at least 1"):
        Thresholds(window=0)
