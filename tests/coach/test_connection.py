"""Addresses as people type them, and what "Test connection" says."""

import json

import pytest

from tests.coach.student import SUM, Student, completion, speaks

SITE = {"origin": "https://course.example"}
LOCAL = "http://localhost:8080"
THOUGHT_TOO_LONG = {"message": {"content": None}, "finish_reason": "length"}
ABSENT = {"failure": "unreachable"}


def probe(address):
    student = Student(SUM).enter(1, "987")
    return student.call("coach", do="probe", model={"address": address, "name": "", "seconds": 5})


def diagnose(exchange, address=LOCAL, caller=SITE):
    model = {"address": address, "name": "", "seconds": 5}
    return Student(SUM).call("coach", do="diagnose", model=model, exchange=exchange, caller=caller)


def causes(*arguments):
    messages = diagnose(*arguments)["messages"]
    return " ".join(message["key"].removeprefix("coach.test_") for message in messages)


def error(status, reason):
    return {"status": status, "body": json.dumps({"error": reason})}


@pytest.mark.parametrize(
    ("typed", "base"),
    [
        ("localhost:8080", "http://localhost:8080/v1"),
        (" HTTP://LocalHost:11434/ ", "http://localhost:11434/v1"),
        ("http://[::1]:8080/v1/", "http://[::1]:8080/v1"),
        ("models.example/api/v2", "https://models.example/api/v2"),
        ("https://models.example/v1/chat/completions", "https://models.example/v1"),
    ],
)
def test_an_address_is_completed(typed, base):
    assert probe(typed)["request"]["url"] == f"{base}/chat/completions"


@pytest.mark.parametrize(
    "typed", ["", "my computer", "ftp://models.example", "https://me:key@models.example", "a:70000"]
)
def test_anything_else_is_refused(typed):
    assert probe(typed) == {
        "request": None,
        "messages": [{"key": "coach.bad_address", "params": {}}],
    }


def test_a_test_sends_nobodys_work():
    body = probe(LOCAL)["request"]["body"]
    assert "987" not in body
    assert "model" not in json.loads(body)


@pytest.mark.parametrize(
    ("exchange", "expected"),
    [
        (speaks("Count again."), "works"),
        (speaks("Count again.") | {"milliseconds": 7200}, "works slow"),
        (completion("Sure!"), "malformed"),
        ({"failure": "timeout"}, "timeout"),
        ({"failure": "origin"}, "origin"),
        ({"failure": "key"}, "bad_key"),
        (error(401, {"message": "Invalid API Key"}), "key reason"),
        (error(404, {"message": "model 'small' not found"}), "model reason"),
        (error(400, "model is required"), "model reason"),
        (error(404, "The model `small` does not exist"), "model reason"),
        (error(400, "'response_format' is not supported with this model."), "status reason"),
        ({"status": 200, "body": json.dumps({"choices": [THOUGHT_TOO_LONG]})}, "cut_short"),
        ({"status": 404, "body": "<html>"}, "route"),
        (error(503, {"message": "Loading model"}), "busy reason"),
        (error(500, 7), "status"),
    ],
)
def test_each_outcome_is_explained(exchange, expected):
    assert causes(exchange) == expected
    assert diagnose(exchange)["works"] == expected.startswith("works")


@pytest.mark.parametrize(
    ("address", "caller", "expected"),
    [
        (LOCAL, {"origin": "http://127.0.0.1:8000"}, "absent"),
        (LOCAL, {"origin": "null"}, "absent"),
        (LOCAL, SITE, "absent permission"),
        (LOCAL, SITE | {"framed": True}, "absent framed"),
        (LOCAL, SITE | {"webkit": True}, "safari"),
        (LOCAL, {"origin": "http://course.example"}, "absent insecure"),
        ("http://models.example", SITE, "absent mixed permission"),
        ("https://models.example", SITE | {"webkit": True}, "absent"),
    ],
)
def test_no_answer_has_causes_that_depend_on_where_the_page_runs(address, caller, expected):
    assert causes(ABSENT, address, caller) == expected
