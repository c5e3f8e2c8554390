import base64
import json
from pathlib import Path

import pytest

from answertree.files import Problem, to_manifest
from answertree.problem import Script
from tests.worksheet.driver import EIGEN, THREE_PARTS, Tab, answers_in, assignment_of

SAMPLES = Path(__file__).parent.parent / "files" / "samples"


def test_a_download_has_the_shape_that_older_graders_read():
    [problem] = Tab(EIGEN, "s1234567").work("2").download()
    assert 0 <= int(problem["seed"]) < 2**32
    assert problem["code"] == EIGEN
    listed = [(e["id"], e["value"], e["type"], e["ready"], e["line"]) for e in problem["inputs"]]
    assert listed == [(0, "2", "", True, 3), (1, "", "matrix", False, 7)]
    assert problem["inputs"][0]["context"] == "value = int(input())"
    assert all(entry["digest"] for entry in problem["inputs"])


def test_a_file_brings_its_whole_tree_to_another_device():
    file = Tab(THREE_PARTS).work("a", "b", "c").enter(1, "z").download()
    tab = Tab(THREE_PARTS)
    assert tab.open(file)["opened"]
    assert tab.download() == file
    assert tab.do("step", 1, by=-1).texts() == ["a", "b", "c"]


def test_a_files_draft_does_not_cover_an_answer():
    file = Tab(EIGEN).work("2").enter(2, "1 2; 3").download()
    tab = Tab(EIGEN).work("2", "[1, 0]")
    tab.open(file)
    assert not tab.part(2)["draft"]


def test_a_file_without_a_tree_opens_and_its_code_never_runs():
    inputs = [{"value": "2", "ready": True, "indexCounter": 7}]
    tab = Tab(EIGEN)
    tab.open({"code": "print('theirs')", "seed": 130, "inputs": inputs, "note": "mine"})
    assert "eigenvalue" in tab.part(1)["question"]
    [saved] = tab.enter(1, "3").do("step", 1, by=-1).reloaded().download()
    assert (saved["code"], saved["note"], answers_in(saved)) == (EIGEN, "mine", ["2"])
    assert saved["inputs"][0]["indexCounter"] == 7


@pytest.mark.parametrize(
    ("theirs", "student", "reason", "switchable"),
    [
        (assignment_of(EIGEN), "131", "student", True),
        (assignment_of(EIGEN, id="other"), "130", "assignment", False),
        (assignment_of(EIGEN, salt="last term"), "130", "variant", False),
    ],
)
def test_someone_elses_work_is_named_and_never_merged(theirs, student, reason, switchable):
    tab = Tab(EIGEN)
    owner = tab.open(Tab(theirs, student).work("2").download())["foreign"]
    assert (owner["student"], owner["reason"], owner["switchable"]) == (student, reason, switchable)
    assert (tab.texts(), tab.tried(1)) == ([""], [])


def test_one_problem_of_another_variant_is_left_out_with_a_notice():
    both = assignment_of(EIGEN, EIGEN)
    file = Tab(both).work("2").work("3", problem=2).download()
    file[1]["seed"] = "131"
    tab = Tab(both)
    assert [notice["key"] for notice in tab.open(file)["notices"]] == ["worksheet.other_variant"]
    assert (tab.texts(1), tab.texts(2)) == (["2", ""], [""])


def test_a_bad_file_leaves_the_work_untouched():
    tab = Tab(EIGEN).work("2")
    before = tab.save()
    reply = tab.open(b"%PDF-1.7")
    assert (reply["opened"], reply["notices"][0]["key"]) == (False, "files.other_format")
    assert tab.save() == before


def test_events_saved_while_python_was_down_are_applied_on_open():
    offline = Tab(THREE_PARTS).work("a")
    file = json.loads(offline.save())["problems"]
    file[0]["pendingEvents"] = offline.enter(2, "b").log[1:]
    tab = Tab(THREE_PARTS)
    tab.open(file)
    assert tab.texts() == ["a", "b", ""]
    assert "pendingEvents" not in tab.download()[0]


def test_a_files_owner_is_known_before_anyone_signs_in():
    tab = Tab(EIGEN, "S77@example.edu")
    file = base64.b64encode(json.dumps(tab.download()).encode()).decode()
    owner = tab.call("owner", assignment=to_manifest(tab.assignment), file=file)["owner"]
    assert (owner["student"], owner["switchable"]) == ("S77@example.edu", True)


@pytest.mark.parametrize("sample", ["format-1.json", "format-1-state.json"])
def test_every_released_format_opens_whole(sample):
    text = (SAMPLES / sample).read_text()
    tab = Tab(EIGEN, states=[text] if "state" in sample else [])
    if "state" not in sample:
        tab.open(text.encode())
    assert (tab.texts(), tab.tried(1)) == (["3", "1 2; 3"], ["2", "5"])
    assert tab.problem()["better"]["answers"] == ["2", "[[[1],[0]]]"]
    assert len(tab.do("choose", 1, value="2").tried(2)) == 1
    assert tab.problem()["status"] == "correct"


def test_the_released_event_log_replays():
    tab = Tab(EIGEN, events=json.loads((SAMPLES / "format-1-events.json").read_text()))
    assert (tab.texts(), tab.tried(1)) == (["3", "1 2; 3"], ["2", "5"])


def test_a_file_made_without_python_or_a_stored_state_gives_its_answers():
    both = assignment_of(THREE_PARTS, THREE_PARTS)
    log = Tab(both, "s77").work("a").work("b", problem=2).log
    ids = {"assignmentId": "homework", "problemId": "p1", "studentId": "s77"}
    file = [{**ids, "inputs": [], "pendingEvents": log}]
    tab = Tab(both, "s77")
    assert tab.open(file)["opened"]
    assert (tab.texts(1), tab.texts(2)) == (["a", ""], ["b", ""])
    assert Tab(both, "s78").open(file)["foreign"]["student"] == "s77"


def test_a_problem_set_is_not_taken_for_the_work_of_student_zero():
    reply = Tab(EIGEN).open([{"code": EIGEN, "seed": "0", "inputs": []}])
    assert [notice["key"] for notice in reply["notices"]] == ["worksheet.no_owner"]


def test_a_files_draft_fills_a_field_that_was_emptied_before_it_was_typed():
    tab = Tab(EIGEN).work("2").do("draft", 2, text="1").do("draft", 2, text="")
    file = Tab(EIGEN).work("2").enter(2, "1 2; 3").download()
    tab.open(file)
    assert tab.texts() == ["2", "1 2; 3"]
    tab.do("draft", 2, text="").open(file)
    assert tab.texts() == ["2", ""]


@pytest.mark.parametrize("known", [{}, {"context": "…"}])
def test_answers_from_a_file_that_does_not_name_their_lines_are_suggested(known):
    inputs = [{"value": value, **known} for value in "abc"]
    tab = Tab(THREE_PARTS)
    tab.open({"seed": 130, "inputs": inputs})
    assert [each["value"] for each in tab.enter(1, "z").part(2)["suggestions"]] == ["b"]
    assert tab.do("choose", 2, value="b").texts() == ["z", "b", "c"]


def test_an_older_trees_answers_below_its_inputs_are_suggested_in_their_kind_of_field():
    def branch(value, below):
        return {"value": value, "children": {"1": {"value": below}}}

    tree = {"0": {"value": "3", "siblings": [branch("2", "[[[1],[0]]]"), branch("5", "7")]}}
    tab = Tab(EIGEN)
    tab.open({"seed": 130, "inputs": [{"value": "3"}], "answerTree": tree})
    assert [each["value"] for each in tab.part(2)["suggestions"]] == ["[[[1],[0]]]"]


def test_an_older_answer_of_several_lines_keeps_them_in_a_field_without_a_tag():
    tab = Tab("assert input().splitlines() == ['1 2', '3 4']")
    tab.open({"seed": 130, "inputs": [{"value": "1 2\n3 4", "type": "", "ready": True}]})
    assert tab.problem()["status"] == "correct"
    assert answers_in(tab.reloaded().download()[0]) == ["1 2\n3 4"]


def test_a_file_records_the_score_shown_for_its_own_answers_and_no_other():
    later = Problem("later", Script(EIGEN), marked_later=True)
    tab = Tab(assignment_of(EIGEN, later)).work("2", "[0, 1]").work("2", problem=2)
    file = tab.download()
    assert [problem.get("shownScore") for problem in file] == [0.5, None]

    tab = Tab(tab.assignment)
    tab.open(file)
    tab.enter(2, "[1, 0]", run=False)
    assert "shownScore" not in tab.save() + tab.call("download")["file"]
    tab.do("stopped", key=tab.reply["run"]["key"], reason="timeout")
    assert "shownScore" not in tab.download()[0]
    assert tab.do("retry").download()[0]["shownScore"] == 1
