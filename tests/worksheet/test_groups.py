"""A group of blanks on the worksheet: one answer to the tree, and a mark for each blank."""

import json

from answertree.files import Problem
from answertree.problem import Script
from tests.coach.student import Student
from tests.worksheet.driver import Tab, answers_in, assignment_of

HEAD = "from answertree.author import *\n"
FOUR = (
    HEAD
    + """\
blanks = [blank.custom(int, n, slips={0: "Not zero."}) for n in (1, 2, 3)]
last = blank.choice("up", ["up", "down"])
ask_all(f"Count {blanks} {last}", worth=0.8)
assert input("Next?") == "5"
"""
)


def group(*texts):
    return json.dumps(texts)


def each(tab, key, answer=1):
    return [blank[key] for blank in tab.part(answer)["group"]["blanks"]]


def test_a_slip_holds_up_no_other_blank():
    tab = Tab(FOUR).enter(1, group("0", "two", "3", ""))
    assert each(tab, "outcome") == ["wrong", "slip", "right", "none"]
    assert each(tab, "message")[0] == "Not zero."
    assert (tab.part(1)["verdict"], tab.problem()["score"]) == ("partial", 0.2)
    assert len(tab.problem()["parts"]) == 2


def test_a_blank_keeps_its_mark_while_another_is_typed_in_or_awaits_its_run():
    tab = Tab(FOUR).enter(1, group("7", "2", "3", "up"))
    tab.do("draft", 1, text=group("1 ", "2", "3", "up"))
    assert each(tab, "outcome") == ["none", "right", "right", "right"]
    assert (each(tab, "text")[0], tab.part(1)["group"]["right"]) == ("1 ", None)
    tab.enter(1, group("1 ", "2", "3", "up"), run=False)
    assert each(tab, "outcome") == ["none", "right", "right", "right"]


def test_a_mark_that_may_depend_on_other_blanks_goes_when_one_of_them_changes():
    code = "a, b = blank.text(1), blank.text(None)\nx, y = ask_all([a, b])\nmark(b, x == y)"
    tab = Tab(HEAD + code).enter(1, group("1", "1"))
    assert each(tab, "outcome") == ["right", "right"]
    assert each(tab.do("draft", 1, text=group("2", "1")), "outcome") == ["none", "none"]


def test_sets_are_siblings_and_each_blank_has_its_own_earlier_values():
    tab = Tab(FOUR).work(group("7", "2", "3", "up"), "5").enter(1, group("８", "2", "3", "B"))
    assert tab.tried(1) == ["[1] 7 · [4] up"]
    assert [[old["text"] for old in own] for own in each(tab, "earlier")] == [["7"], [], [], ["up"]]
    assert each(tab, "text") == ["8", "2", "3", "down"]
    tab = tab.reloaded().do("step", 1, by=-1)
    assert answers_in(tab.download()[0]) == ['["7","2","3","up"]', "5"]


def test_an_empty_group_is_not_committed_and_emptying_one_keeps_its_branch():
    tab = Tab(FOUR).enter(1, "")
    assert (tab.part(1)["answered"], tab.part(1)["slip"]["key"]) == (False, "blanks.all_empty")
    tab.work(group("1", "", "", ""), "5").enter(1, group("", " ", "", ""))
    assert (tab.part(1)["answered"], tab.part(1)["suggestions"][0]["below"]) == (False, 1)


def test_an_answer_outlives_a_blank_that_the_teacher_adds():
    tab = Tab(FOUR).enter(1, group("1", "2", "3", "up"))
    tab = tab.reloaded(assignment_of(FOUR.replace("{last}", "{last} {blank.text(9)}")))
    assert each(tab, "text") == ["1", "2", "3", "up", ""]
    assert set(each(tab, "outcome")) == {"none"}


def test_marked_later_shows_slips_and_nothing_else():
    problem = Problem("p", Script(FOUR), marked_later=True)
    tab = Tab(assignment_of(problem)).work(group("0", "two", "3", "up"), "5")
    assert each(tab, "outcome") == ["none", "slip", "none", "none"]
    assert (each(tab, "message")[0], tab.part(1)["group"]["right"]) == ("", None)
    assert (tab.part(1)["verdict"], tab.problem()["status"]) == ("recorded", "recorded")


def test_right_answers_reach_the_view_only_once_released():
    code = HEAD + "name = blank.text('zebra')\nask_all(f'Name it: {name}')"
    assert "zebra" not in json.dumps(Tab(code).enter(1, group("horse")).reply)
    tab = Tab(code, solutions=True).enter(1, group("horse"))
    assert each(tab, "solution") == ["zebra"]
    assert tab.problem()["solution"] == "<div>Name it: <u>zebra</u></div>"


def test_a_group_that_is_worth_nothing_is_not_called_right_when_wrong():
    tab = Tab(HEAD + "ask_all(blank.text('a'), worth=0)").enter(1, group("b"))
    assert tab.part(1)["verdict"] == "wrong"


def test_points_are_drawn_where_the_plot_has_them():
    paper = "plot(x=(0, 4), y=(0, 4), description='Paper')"
    tab = Tab(HEAD + f"ask_all(blank.points([(0, 0), (1, 1)], on={paper}, shape='line'))")
    [corners] = each(tab.do("draft", 1, text=group("(0, 0), (4, 4)")), "plot")
    [inside] = each(tab.do("draft", 1, text=group("(1, 1), (2, 2)")), "plot")
    assert inside["stroke"] == corners["stroke"] != ""
    assert all(end in corners["dots"] for end in corners["stroke"][1:].split("L"))
    [far] = each(tab.do("draft", 1, text=group("(1e300, 1), (1e300, 2)")), "plot")
    assert far["stroke"] == ""
    solution = Tab(tab.assignment, solutions=True).problem()["solution"]
    assert "<svg data-plot" in solution
    assert f'<path d="{corners["stroke"]}"' in solution


def test_a_problem_with_blanks_filled_in_is_not_called_unstarted():
    tab = Tab(FOUR)
    assert tab.do("draft", 1, text=group("1", "2", "", "")).problem()["status"] == "started"
    assert tab.do("draft", 1, text="").problem()["status"] == "new"


def test_a_suggestion_names_the_blanks_that_differed_when_it_was_given():
    tab = Tab(FOUR).work(group("1", "2", "7", "up"), "5").enter(1, group("1", "2", "3", "up"))
    assert tab.part(2)["suggestions"][0]["under"] == "[3] 7"


def test_the_coach_names_the_blank_whose_right_answer_was_erased():
    student = (
        Student(FOUR).enter(1, group("1", "2", "3", "up")).enter(1, group("1", "9", "3", "up"))
    )
    assert "[2] 2" in json.dumps(student.reply["coach"])
