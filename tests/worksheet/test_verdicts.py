"""A verdict belongs to the text that it judged, and no typed text is lost around one."""

import pytest

from answertree.files import Problem
from answertree.problem import Script
from tests.worksheet.driver import EIGEN, THREE_PARTS, Tab, answers_in, assignment_of

SLIPS = """\
from answertree.author import award, deduct, require
first = input("First?")
if first != "right":
    deduct(1 if first == "hopeless" else 0.3, "That leaves out friction.")
award(0.5)
require(input("Second?") == first, "That does not follow.")
"""
CHOICES = """\
input("Which?")  #radio(one, two)
input("Sure?")  #checkbox
"""


def verdicts(tab):
    return [part["verdict"] for part in tab.problem()["parts"]]


def test_an_answer_that_lost_marks_has_its_own_verdict_and_the_reason_beside_it():
    tab = Tab(SLIPS).work("near")
    first, second = tab.problem()["parts"]
    assert (first["verdict"], first["lost"], first["passed"]) == ("partial", 30, True)
    assert "friction" in first["reasons"][0]
    assert "friction" not in second["question"]

    tab.enter(2, "near", run=False)
    assert verdicts(tab) == ["partial", "pending"]
    tab.send("events", events=[])
    assert verdicts(tab) == ["partial", "accepted"]
    assert [tab.problem()[key] for key in ("status", "percent", "done")] == ["partial", 70, False]
    assert verdicts(tab.work("hopeless")) == ["wrong", "none"]


def test_text_over_a_right_answer_takes_the_problems_status_away_until_it_is_gone():
    tab = Tab(EIGEN).work("2", "[1, 0]")
    assert (tab.problem()["status"], tab.part(2)["can_step"]) == ("correct", False)

    part = tab.enter(2, "[9, 9").part(2)
    assert (tab.problem()["status"], tab.problem()["done"]) == ("edited", True)
    assert (part["answer"]["text"], part["passed"], part["can_step"]) == ("[1, 0]", False, True)
    assert tab.do("draft", 2, text="[1, 0]").problem()["status"] == "correct"


def test_choosing_an_earlier_attempt_does_not_drop_unreadable_text():
    tab = Tab(EIGEN).work("2", "[1, 1]").enter(2, "[1, 0]").do("draft", 2, text="[77, 77")
    tab.do("choose", 2, value=tab.part(2)["attempts"][0]["value"])
    assert tab.texts() == ["2", "[77, 77"]
    assert tab.part(2)["slip"]


def test_checking_with_nothing_chosen_is_no_attempt():
    tab = Tab(CHOICES).enter(1, "")
    assert tab.part(1)["slip"]["key"] == "worksheet.choose_one"
    assert (tab.problem()["status"], answers_in(tab.download()[0])) == ("new", [])
    assert tab.enter(1, "").enter(1, "two").tried(1) == []


def test_an_offer_labels_a_checkbox_as_its_field_does():
    script = 'assert input("Sure?") == "false"  #checkbox\n'
    tab = Tab(script).work("false").work("true")
    assert tab.problem()["better"]["labels"] == tab.tried(1) == ["☐"]


@pytest.mark.parametrize(
    "endings",
    [("1", "2", "3"), ("a b", "a  b"), ("1" + "x" * 50 + "1", "1" + "x" * 50 + "2", "2", "3")],
)
def test_long_attempts_never_look_the_same(endings):
    tab = Tab(THREE_PARTS)
    for ending in endings:
        tab.enter(1, "a long answer that goes on and on and on and on " + ending)
    labels = tab.enter(1, "other").tried(1)
    assert len(set(labels)) == len(endings)
    assert max(map(len, labels)) <= 44


def test_an_edit_to_an_included_file_outdates_the_best_score_and_the_stopped_runs():
    def with_key(key):
        script = Script("from _key import KEY\nassert input() == KEY", files=(("_key.py", key),))
        return assignment_of(Problem("p", script))

    tab = Tab(with_key("KEY = 'a'")).enter(1, "a").enter(1, "b")
    assert tab.reloaded().problem()["better"]["answers"] == ["a"]
    tab.enter(1, "c", run=False).do("stopped", key=tab.reply["run"]["key"], reason="timeout")
    assert tab.reloaded().problem()["status"] == "stopped"
    edited = tab.reloaded(with_key("KEY = 'd'")).problem()
    assert (edited["status"], edited["better"]) == ("wrong", None)
