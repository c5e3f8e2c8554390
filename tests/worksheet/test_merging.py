"""Which answers are active when work comes from two places, and what the page is told of it."""

import pytest

from answertree.files import Problem
from answertree.problem import Script
from tests.worksheet.driver import EIGEN, THREE_PARTS, Tab, answers_in, assignment_of

FAR_AHEAD = 10**12


def offers(tab):
    return [(rival["answers"], rival["fromFile"]) for rival in tab.problem()["rivals"]]


def stranded(tab):
    return [draft["text"] for draft in tab.problem()["stranded"]]


def filed(tab, **details):
    tab.do("settle")
    return tab.do("filed", key=tab.call("download")["content"], **details)


def standing(tab):
    return tab.reply["keeping"]["file"]


@pytest.mark.parametrize(("here", "there"), [(FAR_AHEAD, 1), (1, FAR_AHEAD)])
def test_work_carried_on_elsewhere_wins_and_an_old_file_never_does(here, there):
    home = Tab(EIGEN).enter(1, "2", at=here)
    old = home.download()
    away = Tab(EIGEN)
    away.open(old)
    away.enter(1, "3", at=there).enter(2, "0 1; 2", at=there)
    for file in (away.download(), old):
        home.open(file)
        assert (home.texts(), offers(home), stranded(home)) == (["3", "0 1; 2"], [], [])
    assert answers_in(home.reloaded().download()[0]) == ["3"]


def test_a_conflict_goes_to_the_later_and_is_offered_until_the_student_chooses():
    tab = Tab(THREE_PARTS).work("here")
    file = Tab(THREE_PARTS).work("a", "b").download()
    tab.open(file)
    once = tab.save()
    tab.open(file)
    assert tab.save() == once
    tab = tab.reloaded().enter(3, "c")
    assert (tab.texts(), offers(tab)) == (["a", "b", "c"], [(["here"], False)])

    elsewhere = Tab(THREE_PARTS)
    elsewhere.open(tab.download())
    assert offers(elsewhere) == [(["here"], True)]
    assert offers(elsewhere.do("restore", answers=["here"])) == []

    undecided = tab.save()
    tab.do("discard", key=tab.problem()["rivals"][0]["key"]).hear(undecided)
    tab.open(file)
    assert (tab.texts(), offers(tab), tab.tried(1)) == (["a", "b", "c"], [], ["here"])


def test_a_closed_tabs_last_keys_are_kept_and_never_cover_a_newer_answer():
    closed, other = Tab(THREE_PARTS), Tab(THREE_PARTS)
    left = closed.save()
    closed.do("draft", 1, text="7")
    other.enter(1, "2")
    for states in ([left], []):  # it may never have stored a state
        tab = other.reloaded()
        tab.hear(*states, events=closed.log)
        assert (answers_in(tab.download()[0]), stranded(tab)) == (["2"], ["7"])
    tab.do("recover", key=tab.problem()["stranded"][0]["key"])
    assert (tab.texts()[0], stranded(tab)) == ("7", [])


def test_a_closed_tabs_last_answer_is_kept_and_does_not_displace_a_newer_one():
    closed = Tab(THREE_PARTS).work("old")
    tab = Tab(THREE_PARTS).work("new")
    tab.hear(events=closed.log)
    assert (tab.texts(), tab.tried(1)) == (["new", ""], ["old"])


def test_a_tab_without_python_replaces_only_the_draft_that_it_could_see():
    first = Tab(THREE_PARTS).do("draft", 1, text="a")
    typed_at = first.log[0]["at"]
    for since, left_over in ((typed_at + 1, []), (typed_at - 1, ["a"])):
        log = Tab(THREE_PARTS).do("draft", 1, text="ab", since=since).log
        tab = first.reloaded()
        tab.hear(events=log)
        assert (tab.texts(), stranded(tab)) == (["ab"], left_over)


def test_text_typed_ahead_arrives_once_however_tabs_and_states_are_merged():
    tab = Tab(THREE_PARTS).do("ahead", depth=1, text="early")
    waiting = tab.save()
    arrived = tab.enter(1, "a").save()
    tab.enter(2, "early bird").hear(waiting, arrived)
    assert (tab.texts(), stranded(tab), tab.problem()["ahead"]) == (["a", "early bird", ""], [], [])


def test_a_file_is_up_to_date_exactly_while_it_holds_the_work():
    tab = Tab(THREE_PARTS)
    assert standing(tab) == "empty"
    tab = filed(tab.work("a").enter(1, "b")).reloaded()
    assert standing(tab) == "filed"
    assert standing(tab.do("step", 1, by=-1)) == "changed"
    assert standing(tab.do("step", 1, by=1)) == "filed"
    assert standing(tab.do("draft", 2, text="x").reloaded()) == "changed"
    assert standing(filed(tab, reason="frame")) == "unsure"

    filed(tab).open(Tab(THREE_PARTS).enter(1, "older", at=1).download())
    assert standing(tab) == "changed"
    tab.open(Tab(assignment_of(THREE_PARTS)).enter(1, "later", at=FAR_AHEAD).download())
    assert standing(filed(tab).do("draft", 2, text="y")) == "changed"


def test_the_total_counts_only_what_the_page_marks_and_waits_for_runs():
    later = Problem("later", Script("input()"), points=9, marked_later=True)
    tab = Tab(assignment_of(Problem("p1", Script(EIGEN), points=4), later)).work("2", "[0, 1]")
    total, shown = tab.reply["view"]["total"], {"earned": "2", "possible": "4"}
    assert total == {"earned": 2, "possible": 4, "shown": shown, "complete": False}
    assert tab.enter(2, "[1, 0]", run=False).reply["view"]["total"] is None
    total = tab.enter(1, "x", problem=2).reply["view"]["total"]
    shown = {"earned": "4", "possible": "4"}
    assert total == {"earned": 4, "possible": 4, "shown": shown, "complete": True}
