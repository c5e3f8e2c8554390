"""Work survives hangs, reloads, other tabs and a teacher's edits."""

import json
from dataclasses import replace

import pytest

from tests.worksheet.driver import EIGEN, THREE_PARTS, Tab, answers_in, assignment_of


def stop(tab, reason="timeout"):
    return tab.do("stopped", key=tab.reply["run"]["key"], reason=reason)


def test_a_stopped_run_is_not_tried_again_unasked():
    tab = Tab(THREE_PARTS).work("a").enter(2, "hang", run=False)
    assert tab.reply["run"]["risky"]
    tab = stop(tab).reloaded()
    assert (tab.problem()["status"], tab.problem()["score"]) == ("stopped", 0)
    assert (tab.texts(), tab.part(2)["verdict"]) == (["a", "hang"], "stopped")
    assert tab.do("retry").texts() == ["a", "hang", ""]


def test_after_a_stop_the_answer_can_be_changed():
    tab = stop(Tab(EIGEN).enter(1, "9", run=False)).reloaded().enter(1, "2")
    assert (tab.problem()["status"], tab.tried(1)) == ("started", ["9"])


def test_a_reload_during_a_run_that_has_finished_before_blames_nothing():
    tab = Tab(EIGEN).work("2").reloaded(run=False)
    assert not tab.reply["run"]["risky"]
    assert stop(tab, "interrupted").problem()["status"] == "started"


@pytest.mark.parametrize("names", [("running", "ran"), ("ran", "running"), ("running",)])
def test_a_run_cut_short_in_one_tab_is_not_blamed_if_another_finished_it(names):
    tab = Tab(THREE_PARTS).enter(1, "a", run=False)
    note = {"address": "/", "text": json.dumps(tab.reply["run"]), "live": False}
    again = tab.reloaded(stored=[note | {"tab": name, "name": name} for name in names])
    assert again.texts() == (["a", ""] if "ran" in names else ["a"])
    assert not again.opening["gathered"]["damaged"]


def test_a_script_that_never_asks_says_so_and_spares_the_other_problems():
    tab = stop(Tab(assignment_of("while True: pass", EIGEN), run=False))
    assert tab.problem(1)["notice"]["key"] == "worksheet.never_starts"
    assert tab.problem(2)["status"] == "new"


def test_the_problem_last_worked_on_is_run_first():
    tab = Tab(assignment_of(EIGEN, EIGEN, EIGEN)).enter(1, "2", problem=2).reloaded(run=False)
    assert tab.reply["run"]["problem"] == "p2"
    assert tab.problem(2)["status"] == "loading"


def test_a_log_replays_once_however_much_of_it_the_state_holds():
    tab = Tab(THREE_PARTS).work("a", "b").enter(1, "z").do("step", 1, by=-1)
    for states in ([], [tab.save()]):
        assert Tab(THREE_PARTS, states=states, events=tab.log * 2).texts() == ["a", "b", ""]


def test_a_log_keeps_its_order_when_the_clock_is_set_back():
    tab = Tab(THREE_PARTS).enter(1, "a", at=9000).enter(1, "b", at=10)
    assert Tab(THREE_PARTS, events=tab.log).texts() == ["b", ""]


def test_damaged_entries_in_a_log_do_not_cost_the_others():
    log = Tab(THREE_PARTS).work("a").log
    junk = [None, 3, {"type": []}, {"type": "commit"}, {"type": "commit", "place": {"above": 1}}]
    assert Tab(THREE_PARTS, events=junk + log).texts() == ["a", ""]


def test_two_tabs_keep_both_sets_of_answers_and_then_fall_quiet():
    first, second = Tab(THREE_PARTS).work("a", "b"), Tab(THREE_PARTS).work("x", "y")
    for _ in range(2):
        first.hear(second.save())
        second.hear(first.save())
    assert first.texts() == second.texts() == ["x", "y", ""]
    assert second.do("choose", 1, value="a").texts() == ["a", "b", ""]
    first.hear(second.save())
    assert "keep" not in second.hear(first.save())


def test_a_committed_draft_does_not_return_from_another_tab():
    first = Tab(THREE_PARTS).do("draft", 1, text="a")
    older = first.save()
    first.enter(1, "ab").hear(older)
    assert first.texts() == ["ab", ""]


@pytest.mark.parametrize("damage", ["", "{", "[]", '{"format":1}', '{"format":2,"problems":[]}'])
def test_a_state_that_cannot_be_read_is_reported_and_the_rest_opens(damage):
    tab = Tab(EIGEN, states=[damage, Tab(EIGEN).work("2").save()])
    assert (0 in tab.opening["gathered"]["spent"], tab.texts()) == (False, ["2", ""])
    assert tab.opening["gathered"]["damaged"]


def test_a_state_with_a_damaged_tree_gives_its_answers_and_is_left_alone():
    state = json.loads(Tab(EIGEN).work("2").save())
    state["problems"][0]["answerTree"]["nodes"] = "lost"
    tab = Tab(EIGEN, states=[json.dumps(state)])
    assert (0 in tab.opening["gathered"]["spent"], tab.texts()) == (False, ["2", ""])
    assert tab.opening["gathered"]["damaged"]


def test_an_edited_script_hides_answers_and_keeps_them():
    tab = Tab(THREE_PARTS).work("a", "b", "c").reloaded(assignment_of("input()"))
    assert (tab.texts(), tab.problem()["hidden"]) == (["a"], 2)
    assert answers_in(tab.download()[0]) == ["a", "b", "c"]


def test_each_problem_keeps_its_tree_when_reordered_removed_and_brought_back():
    both = assignment_of(EIGEN, THREE_PARTS)
    tab = Tab(both).work("2").work("a", problem=2)
    tab = tab.reloaded(replace(both, problems=both.problems[1:]))
    assert [problem["problemId"] for problem in tab.download()] == ["p2"]
    tab = tab.reloaded(replace(both, problems=both.problems[::-1]))
    assert (tab.texts(1), tab.texts(2)) == (["a", ""], ["2", ""])


def test_work_on_another_variant_is_set_aside_and_not_merged():
    plain = assignment_of(EIGEN)
    salted = Tab(plain).work("2").reloaded(replace(plain, salt="spring"))
    assert (salted.texts(), salted.tried(1)) == ([""], [])
    assert salted.reloaded(plain).texts() == ["2", ""]


def test_a_field_cleared_just_before_a_reload_stays_cleared_beside_an_older_state():
    tab = Tab(THREE_PARTS).work("a", "b").reloaded()
    older = tab.save()
    newer = tab.do("reset", run=False).save()
    for states in ([newer, older], [older, newer]):
        again = Tab(THREE_PARTS, states=states)
        assert (again.texts(), answers_in(again.download()[0])) == ([""], [])
