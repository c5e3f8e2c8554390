import pytest

from tests.worksheet.driver import EIGEN, THREE_PARTS, Tab


def foresee(tab, answer, action, **details):
    event = {"type": action, "problem": "p1", "place": tab.part(answer)["place"], **details}
    (view,) = tab.call("foresee", events=[event])["views"]
    return view


@pytest.mark.parametrize("by", [1, -1])
def test_a_foreseen_step_is_what_the_step_then_shows(by):
    tab = Tab(EIGEN).work("2", "[1, 0]").work("3", "[1, 1]").work("5")
    state = tab.save()
    view = foresee(tab, 1, "step", by=by)
    assert tab.save() == state
    assert view == tab.do("step", 1, by=by, run=False).problem()


def test_a_suggestion_is_foreseen_only_once_its_branch_has_been_run():
    tab = Tab(THREE_PARTS).work("a", "a2", "a3").work("b")
    assert foresee(tab, 2, "choose", value="a2") is None
    tab.do("choose", 2, value="a2").enter(2, "")
    view = foresee(tab, 2, "choose", value="a2")
    assert [part["text"] for part in view["parts"]] == ["b", "a2", "a3"]
    assert view == tab.do("choose", 2, value="a2", run=False).problem()


def test_only_a_switch_is_foreseen():
    assert foresee(Tab(EIGEN).work("2"), 1, "retry") is None
