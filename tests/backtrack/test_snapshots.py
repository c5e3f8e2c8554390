from dataclasses import dataclass

import pytest

from answertree.backtrack import (
    SnapshotStack,
    apply,
    capture,
    compare,
    diff,
    fingerprint,
    merge,
)


def stack_of(*states, limit=None):
    stack = SnapshotStack(limit)
    for time, state in enumerate(states):
        stack.push(capture(state, time=time, metadata={"step": time}))
    return stack


def test_a_snapshot_keeps_its_id_time_and_metadata():
    snapshot = capture({"a": 1}, id="first", time=12.5, metadata={"why": "start"})
    assert (snapshot.id, snapshot.time, snapshot.metadata) == ("first", 12.5, {"why": "start"})


def test_snapshots_of_different_moments_get_different_ids():
    assert capture({"a": 1}, time=1).id != capture({"a": 1}, time=2).id


def test_later_changes_do_not_reach_a_snapshot():
    state, notes = {"rows": [[1]]}, {"tags": ["x"]}
    snapshot = capture(state, metadata=notes)
    state["rows"][0].append(2)
    notes["tags"].clear()
    snapshot.restore()["rows"].clear()
    assert snapshot.restore() == {"rows": [[1]]}
    assert snapshot.metadata == {"tags": ["x"]}


def test_a_state_that_pickle_refuses_is_copied_too():
    state = {"next": lambda: 1, "log": []}
    snapshot = capture(state, id="with a function")
    state["log"].append("later")
    assert snapshot.restore() == {"next": state["next"], "log": []}


def test_push_peek_and_pop():
    stack = stack_of({"n": 1}, {"n": 2})
    assert stack.peek().state == {"n": 2}
    assert [snapshot.state["n"] for snapshot in stack] == [2, 1]
    assert [stack.pop().state["n"], stack.pop().state["n"], len(stack)] == [2, 1, 0]
    with pytest.raises(IndexError, match="no snapshot"):
        stack.pop()


def test_a_full_stack_drops_its_oldest():
    stack = stack_of({"n": 1}, {"n": 2}, {"n": 3}, limit=2)
    assert [snapshot.state["n"] for snapshot in stack] == [3, 2]


def test_a_stack_survives_json_with_its_order_and_limit():
    stack = stack_of({"n": [1, {"é": None}]}, {"n": 2.5}, limit=2)
    loaded = SnapshotStack.from_json(stack.to_json())
    assert list(loaded) == list(stack)
    loaded.push(capture({}))
    assert len(loaded) == 2


@pytest.mark.parametrize("value", [(1, 2), {1}, {1: "a"}, float("inf"), b"x"])
def test_json_refuses_what_it_would_change(value):
    with pytest.raises(ValueError, match="cannot keep 'odd'"):
        stack_of({"fine": 1, "odd": value}).to_json()


@pytest.mark.parametrize("text", ["[]", "{}", '{"limit": null, "snapshots": [{"id": 1}]}'])
def test_other_json_is_refused(text):
    with pytest.raises(ValueError, match="a saved"):
        SnapshotStack.from_json(text)


def test_compare_names_what_was_added_removed_and_changed():
    keys = compare({"a": 1, "b": 2, "c": 3}, {"b": 2, "c": 4, "d": 5})
    assert (keys.added, keys.removed, keys.changed) == ({"d"}, {"a"}, {"c"})
    assert keys
    assert not compare({"a": 1}, {"a": 1})


def test_a_diff_holds_only_the_change_and_applies():
    before, after = {"a": 1, "b": 2, "c": [3]}, {"b": 2, "c": [4], "d": None}
    change = diff(before, after)
    assert (change.updated, change.removed) == ({"c": [4], "d": None}, {"a"})
    assert apply(before, change) == after


def test_merge_unites_and_the_later_state_wins():
    first = {"a": {"x": [1]}, "b": 1}
    merged = merge(first, {"a": {"y": 2}, "b": 2}, {"c": 3})
    assert merged == {"a": {"x": [1], "y": 2}, "b": 2, "c": 3}
    merged["a"]["x"].clear()
    assert first["a"] == {"x": [1]}


def test_a_fingerprint_is_the_same_in_every_process():
    # Each test run has its own string hashes, and so its own order for this set.
    state = {"seen": {"a", "b", "c", "d"}, "n": 1}
    assert fingerprint(state) == "19d137389386210ae40243a66728c081"
    assert fingerprint({"n": 1.0, "seen": frozenset("dcba")}) == fingerprint(state)


def test_fingerprints_tell_unequal_values_apart():
    @dataclass
    class Point:
        x: int

    values = [1, "1", "0x1", [1], (1,), {1}, {1: 1}, 1.5, None, "None", Point(1), Point(2), [], {}]
    assert len({fingerprint(value) for value in values}) == len(values)


def test_an_object_known_only_by_its_address_has_no_fingerprint():
    with pytest.raises(TypeError, match="no stable hash"):
        fingerprint({"it": object()})
