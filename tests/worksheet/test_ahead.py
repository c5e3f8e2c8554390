"""Text typed with no sight of its field lands where it was meant to, and covers nothing."""

import pytest

from tests.worksheet.driver import EIGEN, THREE_PARTS, Tab, answers_in

GROUP = """\
from answertree.author import ask_all, blank
input()
ask_all(f"{blank.text('b')} {blank.text('c')} {blank.choice('up', ['up', 'down'])}")
"""
PAIR = GROUP.replace(" {blank.choice('up', ['up', 'down'])}", "")


def waiting(tab):
    return [(each["depth"], each["text"]) for each in tab.problem()["ahead"]]


def stranded(tab):
    return [(each["number"], each["text"]) for each in tab.problem()["stranded"]]


def test_text_typed_ahead_waits_for_its_field_on_whichever_branch_asks():
    tab = Tab(EIGEN).work("5").do("ahead", depth=1, text="[1, 0]")
    assert answers_in(tab.download()[0]) == ["5"]
    tab = tab.reloaded()
    assert tab.problem()["ahead"] == [{"depth": 1, "text": "[1, 0]"}]

    tab.work("2")
    assert (tab.texts(), tab.problem()["ahead"]) == (["2", "[1, 0]"], [])
    assert answers_in(tab.download()[0]) == ["2", "[[[1],[0]]]"]


def test_each_line_typed_ahead_goes_to_a_field_of_its_own():
    tab = Tab(THREE_PARTS).do("ahead", depth=1, text="↵b↵c").work("a")
    assert tab.texts() == ["a", "b"]
    assert tab.enter(2, "b").texts() == ["a", "b", "c"]


def test_text_typed_ahead_covers_no_work_and_can_be_discarded():
    tab = Tab(EIGEN).work("2", "[1, 0]").work("5").do("ahead", depth=1, text="[7, 7]").work("2")
    assert (tab.texts(), tab.problem()["status"]) == (["2", "[1, 0]"], "correct")
    assert tab.problem()["ahead"]
    assert not tab.do("ahead", depth=1, text="").problem()["ahead"]


@pytest.mark.parametrize(
    ("script", "typed", "lands", "left"),
    [
        (GROUP, "↵b⇥c↵d", '["b","c",""]', [(2, "d")]),
        (GROUP, "↵⇥c", '["","c",""]', []),
        (GROUP, "↵b↵c", '["b","",""]', [(2, "c")]),
        (PAIR, "⇥⇥b⇥c", '["b","c"]', []),
        (PAIR, "⇥⇥c", "", [(1, "c")]),  # either blank
        (PAIR, "↵b⇤c", "", [(1, "b ⇤ c")]),
        (PAIR, "↵b⇥c⇥d", "", [(1, "b ⇥ c ⇥ d")]),
        (GROUP, "↵b⇥c⇥u", "", [(1, "b ⇥ c ⇥ u")]),
        (THREE_PARTS, "⇥⇥b\nc⇥⇥d", "b c", [(2, "d")]),
        ("input()\ninput()  #matrix", "↵1 2\n3 4↵d", "1 2\n3 4", [(2, "d")]),
        ("input()\ninput()  #textarea", "↵So↵there⇥⇥d", "So\nthere", [(2, "d")]),
    ],
)
def test_text_is_shared_out_as_the_keys_would_have_done(script, typed, lands, left):
    tab = Tab(script).do("ahead", depth=1, text=typed).work("a")
    assert (tab.texts(), waiting(tab)) == (["a", lands], left)


def test_newer_text_typed_ahead_leaves_the_older_within_reach():
    tab = Tab(THREE_PARTS).do("ahead", depth=2, text="↵third")
    for text in ("↵old", "↵old", "↵new↵last"):
        tab.do("ahead", depth=1, text=text)
    tab = tab.work("a").reloaded()
    assert (tab.texts(), waiting(tab)) == (["a", "new"], [(2, "last")])
    assert sorted(stranded(tab)) == [(2, "old"), (3, "third")]

    key = next(each["key"] for each in tab.problem()["stranded"] if each["text"] == "third")
    assert tab.do("recover", key=key).enter(2, "new").texts() == ["a", "new", "third"]
    assert sorted(stranded(tab)) == [(2, "old"), (3, "last")]


@pytest.mark.parametrize("action", ["draft", "commit"])
def test_typing_into_an_outdated_view_keeps_the_draft_that_it_did_not_show(action):
    earlier = Tab(THREE_PARTS).do("draft", 1, text="an essay")
    seeing, blind = earlier.reloaded(), earlier.reloaded()
    assert stranded(seeing.do(action, 1, text="x", over="an essay")) == []
    blind.do(action, 1, text="x", over="").do(action, 1, text="xy", over="").hear(earlier.save())
    assert (blind.texts()[0], stranded(blind)) == ("xy", [(1, "an essay")])


def test_a_groups_stranded_text_is_shown_blank_by_blank():
    tab = Tab(PAIR).work("a").do("draft", 2, text='["b","c"]').reloaded()
    assert stranded(tab.do("draft", 2, text='["x",""]', over="")) == [(2, "b · c")]


def test_a_tab_that_has_not_seen_two_texts_change_places_does_not_change_them_back():
    earlier = Tab(THREE_PARTS).do("draft", 1, text="older")
    blind = earlier.reloaded().do("draft", 1, text="newer", over="")
    earlier.hear(blind.save())
    assert (earlier.texts(), stranded(earlier)) == (["newer"], [(1, "older")])

    blind.do("recover", key=blind.problem()["stranded"][0]["key"])
    earlier.hear(blind.save())
    assert (earlier.texts(), stranded(earlier)) == (["older"], [(1, "newer")])
