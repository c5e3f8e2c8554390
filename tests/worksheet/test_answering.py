import json

import pytest

from answertree.files import Problem
from answertree.problem import Script
from tests.worksheet.driver import EIGEN, THREE_PARTS, Tab, answers_in, assignment_of


def test_changing_an_answer_keeps_the_old_one_and_suggests_its_work():
    tab = Tab(EIGEN).work("2", "[1, 0]").enter(1, "5").enter(1, "3")
    assert tab.texts() == ["3", ""]
    assert tab.tried(1) == ["2", "5"]
    [suggestion] = tab.part(2)["suggestions"]
    assert (suggestion["value"], suggestion["under"]) == ("[[[1],[0]]]", "2")


@pytest.mark.parametrize(
    "back",
    [
        lambda tab: tab.do("step", 1, by=-1),
        lambda tab: tab.do("choose", 1, value="a"),
        lambda tab: tab.enter(1, " a "),
    ],
)
def test_going_back_restores_the_branch_to_its_full_depth(back):
    tab = Tab(THREE_PARTS).work("a", "b", "c").enter(1, "z").reloaded()
    assert back(tab).texts() == ["a", "b", "c"]


def test_a_branch_already_seen_needs_no_run():
    tab = Tab(EIGEN).work("2", "[1, 0]").enter(1, "3").do("step", 1, by=-1, run=False)
    assert tab.reply["run"] is None
    assert tab.problem()["status"] == "correct"


def test_until_its_run_a_new_answer_is_pending_and_nothing_stands_below_it():
    tab = Tab(THREE_PARTS).work("a", "b", "c").enter(2, "y", run=False)
    assert [part["verdict"] for part in tab.problem()["parts"]] == ["accepted", "pending"]
    assert tab.problem()["busy"]


def test_taking_a_suggestion_brings_what_was_below_it():
    tab = Tab(THREE_PARTS).work("a", "b", "c").enter(1, "z").do("choose", 2, value="b")
    assert answers_in(tab.download()[0]) == ["z", "b", "c"]


def test_another_question_at_the_same_depth_suggests_nothing():
    script = "if input() == 'a':\n    x = input('Colour?')\nelse:\n    y = input('Size?')\n"
    assert Tab(script).work("a", "red").enter(1, "b").part(2)["suggestions"] == []


def test_a_choice_that_is_no_longer_offered_is_not_suggested():
    script = (
        "from answertree.author import ask_choice\n"
        "options = input().split()\n"
        "ask_choice('Which?', options)\n"
    )
    tab = Tab(script).work("x y", "x").enter(2, "y").enter(1, "y z")
    assert [each["value"] for each in tab.part(2)["suggestions"]] == ["y"]


def test_a_wrong_answer_says_where_the_later_work_is_kept():
    tab = Tab(EIGEN).work("2", "[1, 0]").enter(1, "5")
    assert tab.part(1)["verdict"] == "wrong"
    assert "Not an eigenvalue." in tab.problem()["feedback"]
    assert tab.part(1)["kept"] == {"value": "2", "label": "2", "below": 1}


def test_a_better_branch_that_is_nearly_right_is_not_offered_as_full_marks():
    tab = Tab("if input() == 'near':\n    assert False  #score = 0.999\nassert False")
    assert tab.work("near").enter(1, "far").problem()["better"]["percent"] == 99


def test_a_branch_that_scored_better_is_offered_even_after_a_reload():
    tab = Tab(EIGEN).work("2", "[1, 0]").enter(2, "[1, 1]").reloaded()
    offer = tab.problem()["better"]
    assert (tab.problem()["score"], offer["score"]) == (0.5, 1)
    tab.do("restore", answers=offer["answers"])
    assert (tab.problem()["score"], tab.problem()["better"]) == (1, None)


def test_a_score_from_an_edited_script_is_not_offered():
    tab = Tab(EIGEN).work("2", "[1, 0]").enter(1, "5")
    assert tab.reloaded(assignment_of(EIGEN + "# edited")).problem()["better"] is None


def test_typing_makes_no_node_and_survives_a_reload():
    tab = Tab(EIGEN).do("draft", 1, text="1").do("draft", 1, text="12").reloaded()
    assert (tab.texts(), tab.part(1)["draft"], tab.part(1)["position"]) == (["12"], True, 0)


def test_unreadable_text_stays_in_its_field_with_a_message():
    tab = Tab(EIGEN).work("2").do("draft", 2, text="1 2; 3")
    assert tab.part(2)["slip"] is None
    tab = tab.enter(2, "1 2; 3").do("step", 2, by=1).reloaded()
    assert tab.part(2)["slip"]["key"].startswith("fields.")
    assert (tab.part(2)["text"], tab.part(2)["verdict"]) == ("1 2; 3", "none")
    assert answers_in(tab.download()[0]) == ["2"]


def test_download_and_the_arrows_commit_a_draft_first():
    tab = Tab(EIGEN).work("2").do("draft", 1, text="3").do("step", 1, by=-1)
    assert (tab.part(1)["text"], tab.tried(1)) == ("2", ["3"])
    assert answers_in(tab.do("draft", 2, text="1; 0").download()[0]) == ["2", "[[[1],[0]]]"]


def test_a_lower_draft_stays_with_the_branch_it_was_typed_in():
    tab = Tab(THREE_PARTS).work("a").do("draft", 2, text="b").do("draft", 1, text="z")
    assert answers_in(tab.download()[0]) == ["z"]
    assert tab.do("step", 1, by=-1).texts() == ["a", "b", ""]


def test_clearing_ends_the_path_and_keeps_the_branch():
    tab = Tab(THREE_PARTS).work("a", "b", "c").enter(2, "")
    assert answers_in(tab.download()[0]) == ["a"]
    assert tab.part(2)["kept"]["value"] == "b"
    assert tab.do("choose", 2, value="b").texts() == ["a", "b", "c"]


def test_only_enter_in_an_untried_field_commits_a_blank():
    tab = Tab(THREE_PARTS).enter(1, "", explicit=False)
    assert answers_in(tab.download()[0]) == []
    assert answers_in(tab.enter(1, "").enter(1, "", explicit=False).download()[0]) == [""]


def test_two_spellings_of_a_matrix_are_one_node_but_two_of_a_number_are_not():
    tab = Tab(EIGEN).work("2", "[01,0]").enter(2, "1; 0")
    assert tab.tried(2) == []
    assert tab.enter(1, "2.0").tried(1) == ["2"]


def test_transposing_leaves_a_draft():
    tab = Tab(EIGEN).work("2").do("draft", 2, text="1 0").do("transpose", 2)
    assert tab.part(2)["draft"]
    assert answers_in(tab.download()[0]) == ["2", "[[[1],[0]]]"]


def test_a_hundred_changes_leave_twenty_siblings_in_under_ten_kilobytes():
    tab = Tab("a = input()\nb = input()  #matrix\n")
    for number in range(100):
        tab.work(str(number), f"{number} -7/13 3; 4 5 6; 7 8 9")
    tree = tab.download()[0]["answerTree"]
    assert [node["value"] for node in tree["nodes"]] == [str(n) for n in range(80, 100)]
    assert len(json.dumps(tree)) < 10_000
    assert tab.part(1)["evicts"] == {"value": "80", "label": "80", "below": 1}


def test_unfinished_work_scores_as_if_the_missing_answers_were_blank():
    tab = Tab("a = input()\nb = int(input())  #score = 0.25\n").work("x")
    assert (tab.problem()["status"], tab.problem()["score"]) == ("started", 0.25)


def test_a_problem_marked_later_shows_no_tick_and_no_score_until_released():
    problem = Problem(
        "p",
        Script("int(input())"),
        marked_later=True,
        grading=Script("assert int(input()) == 4"),
        solution=Script("print('It is four.')"),
    )
    tab = Tab(assignment_of(problem)).work("5")
    view = tab.problem()
    assert (view["status"], view["score"], view["solution"]) == ("recorded", None, None)
    assert tab.part(1)["verdict"] == "recorded"
    released = tab.reloaded(solutions=True)
    assert (released.texts(), released.problem()["status"]) == (["5"], "wrong")
    assert "It is four." in released.problem()["solution"]


def test_marks_deducted_earlier_do_not_make_the_last_answer_wrong():
    script = "from answertree.author import deduct\ninput()\ndeduct(0.25)\ninput()\n"
    tab = Tab(script).work("a", "b")
    assert (tab.problem()["score"], tab.part(2)["verdict"]) == (0.75, "accepted")


def test_the_deepest_path_is_saved_and_opened():
    tab = Tab("for _ in range(200):\n    input()\n")
    answers = [str(number) for number in range(200)]
    file = tab.do("restore", answers=answers).download()
    fresh = Tab(tab.assignment)
    fresh.open(file)
    assert fresh.reloaded().texts() == answers


@pytest.mark.parametrize(
    ("tag", "typed"),
    [
        ("", "x"),
        ("#matrix", "[1]"),
        ("#textarea", " x\ny"),
        ("#checkbox", "true"),
        ("#radio(x, y)", "y"),
    ],
)
def test_every_kind_of_field_keeps_its_kind_and_is_suggested_on_another_branch(tag, typed):
    tab = Tab(f"input()\ninput()  {tag}\n").work("a").enter(2, typed, run=False)
    assert json.loads(tab.save())["problems"][0]["inputs"][1]["type"] == tab.part(2)["kind"]
    assert [each["text"] for each in tab.enter(1, "b").part(2)["suggestions"]] == [typed]


def test_picking_an_earlier_answer_commits_a_draft_first():
    tab = Tab(THREE_PARTS).work("a").enter(1, "b").do("draft", 1, text="c")
    assert (tab.do("choose", 1, value="a").texts(), tab.tried(1)) == (["a", ""], ["b", "c"])


@pytest.mark.parametrize(("action", "details"), [("step", {"by": 1}), ("choose", {"value": "0"})])
def test_a_draft_does_not_evict_the_answer_being_switched_to(action, details):
    tab = Tab(THREE_PARTS).work("0", "b", "c")
    for number in range(1, 20):
        tab.enter(1, str(number))
    assert tab.do("draft", 1, text="20").do(action, 1, **details).texts() == ["0", "b", "c"]
    assert tab.tried(1) == [str(number) for number in range(2, 21)]


def test_a_radio_without_options_is_typed_and_saved_as_a_radio():
    tab = Tab("assert input() == 'odd'  #radio").work("odd")
    assert (tab.part(1)["kind"], tab.problem()["status"]) == ("", "correct")
    assert tab.download()[0]["inputs"][0]["type"] == "radio"
