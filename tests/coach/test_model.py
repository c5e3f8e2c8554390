"""What a model is asked, and what becomes of its reply."""

import json

import pytest

from answertree.files import Problem
from answertree.problem import Script
from tests.coach.student import SUM, WITH_MODEL, Student, completion, speaks
from tests.worksheet.driver import assignment_of

SILENT = completion({"decision": "silent", "hint": ""})


def after_an_erasure():
    return Student(SUM, settings=WITH_MODEL).enter(1, "4").enter(1, "5")


def test_without_a_model_nothing_is_ever_asked():
    student = Student(SUM).enter(1, "4").enter(1, "5").coach("hint", problem="p1")
    assert (student.waiting, student.reply["coach"]["hints"]) == (None, [])


def test_a_model_is_not_asked_without_cause():
    student = Student(SUM, settings=WITH_MODEL)
    assert [student.enter(1, text).waiting for text in "564"] == [None] * 3


def test_the_request():
    student = after_an_erasure()
    request = student.model_request("fr")
    body = json.loads(request["body"])
    system, user = body["messages"]
    assert student.remark is None
    assert (request["url"], request["seconds"]) == ("http://localhost:8080/v1/chat/completions", 5)
    assert body["model"] == "small"
    assert not {"max_tokens", "temperature"} & set(body)  # models that reason refuse them
    assert body["response_format"]["json_schema"]["schema"]["required"] == ["decision", "hint"]
    for rule in ("erased for wrong", "Second-guessing", "correction erased", "dead end", "silent"):
        assert rule in system["content"]
    assert system["content"].endswith("in French.")
    assert user["content"].startswith("## Student's Current Work\nAnswer 1: 5 (refused)")
    assert student.student not in request["body"]


def test_its_hint_joins_the_default_remark_and_its_action():
    student = after_an_erasure().model_replies(speaks("Count on\nfrom 2. <b>Slowly</b>"))
    assert student.remark["hint"] == "Count on from 2. <b>Slowly</b>"
    assert student.take_offer().texts() == ["4"]


@pytest.mark.parametrize("wrapping", ["```json\n{}\n```", "<think>Hm, {{x}}.</think>\n{}"])
def test_json_may_come_wrapped(wrapping):
    content = wrapping.format(json.dumps({"decision": "speak", "hint": "Count again."}))
    assert after_an_erasure().model_replies(completion(content)).remark["hint"] == "Count again."


def test_it_may_choose_silence_and_is_not_asked_the_same_again():
    student = after_an_erasure().model_replies(SILENT)
    assert (student.remark, student.waiting) == (None, None)
    assert student.enter(1, "4").enter(1, "6").waiting is None


UNUSABLE = {
    "slow": {"failure": "timeout"},
    "absent": {"failure": "unreachable"},
    "refused": speaks("Count again.") | {"status": 401},
    "a web page": {"status": 200, "body": "<html>"},
    "no choices": {"status": 200, "body": '{"choices": []}'},
    "no content": {"status": 200, "body": '{"choices": [{"message": {"content": null}}]}'},
    "prose": completion("Sure! Try counting."),
    "cut short": completion('{"decision": "speak", "hint": "Try'),
    "a list": completion(["speak"]),
    "nested without end": completion("[" * 5000),
    "another decision": completion({"decision": "maybe", "hint": "Count again."}),
    "a hint that is no text": speaks(4),
    "an empty hint": speaks(" "),
    "a lecture": speaks("Count again. " * 40),
    "a number that the student has not seen": speaks("Try 17."),
}


@pytest.mark.parametrize("name", UNUSABLE)
def test_an_unusable_reply_gives_the_default_remark(name):
    default = Student(SUM).enter(1, "4").enter(1, "5").remark
    assert default is not None
    assert after_an_erasure().model_replies(UNUSABLE[name]).remark == default


def test_a_reply_that_comes_after_the_student_has_moved_on_is_dropped():
    student = after_an_erasure()
    stale = student.waiting["id"]
    student.enter(1, "4").enter(1, "6").coach("reply", id=stale, exchange=speaks("Count again."))
    assert student.remark is None
    assert student.call("coach", do="request", id=stale) == {"request": None}
    assert student.waiting["id"] != stale


def test_turning_the_model_off_gives_the_remark_that_was_waiting():
    student = after_an_erasure().coach("settings", settings={"on": True, "model": None})
    assert student.remark["pattern"] == "right-work-erased"


def test_a_student_can_ask_but_never_gets_the_same_hint_twice():
    student = Student(SUM, settings=WITH_MODEL).coach("hint", problem="p1")
    assert student.waiting["asked"]
    remark = student.model_replies(speaks("Count on from 2.")).remark
    assert (remark["hint"], remark["message"], remark["action"]) == ("Count on from 2.", None, None)
    remark = student.coach("hint", problem="p1").model_replies(speaks("count on from 2.")).remark
    assert (remark["hint"], remark["message"]["key"]) == ("", "coach.withheld")


def test_a_hint_that_gives_the_answer_away_is_withheld():
    student = Student(SUM, settings=WITH_MODEL).enter(1, "5").coach("hint", problem="p1")
    remark = student.model_replies(speaks("The sum is 4.")).remark
    assert (remark["hint"], remark["message"]["key"]) == ("", "coach.withheld")


def test_a_student_who_asks_is_told_of_silence():
    student = Student(SUM, settings=WITH_MODEL).coach("hint", problem="p1").model_replies(SILENT)
    assert student.remark["message"]["key"] == "coach.no_hint"


def test_a_hint_waits_for_the_verdict():
    student = Student(SUM, settings=WITH_MODEL).enter(1, "5", run=False)
    assert student.coach("hint", problem="p1", run=False).waiting is None
    assert "5 (refused)" in student.await_verdict().model_request()["body"]


def test_no_hint_for_a_problem_that_is_solved_or_marked_later():
    later = Problem("later", Script(SUM), marked_later=True)
    student = Student(assignment_of(SUM, SUM, later), settings=WITH_MODEL).enter(1, "4")
    assert student.reply["coach"]["hints"] == ["p2"]
    assert student.coach("hint", problem="p1").coach("hint", problem="later").waiting is None


def test_no_hint_while_a_run_is_stopped_and_none_later_unasked():
    student = Student(SUM, settings=WITH_MODEL).enter(1, "5", run=False)
    student.coach("hint", problem="p1", run=False)
    student.do("stopped", key=student.reply["run"]["key"], reason="timeout")
    assert student.reply["coach"]["hints"] == []
    assert student.enter(1, "6").waiting is None


def test_the_teachers_switch_covers_the_model():
    student = Student(assignment_of(SUM, coach=False), settings=WITH_MODEL)
    student.enter(1, "4").enter(1, "5").coach("hint", problem="p1")
    assert student.reply["coach"] == {"remark": None, "waiting": None, "hints": []}
