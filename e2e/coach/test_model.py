"""The optional language model, against a mock, and against a real server if one is named."""

import json
import os

import pytest
from playwright.sync_api import expect

from e2e.axe import audit
from e2e.coach.mock_model import completion, speaking

KEY = "synthetic-key-017"
BY_MODEL = "From a language model"
REAL_ENDPOINT = os.environ.get("ANSWERTREE_TEST_ENDPOINT", "")


def test_its_words_are_text_and_the_key_goes_only_to_it(student, student_id, model):
    page = student.page
    student.name_model(model.address, key=KEY)
    expect(student.settings).to_contain_text(f"Nothing goes anywhere but {model.address}.")
    student.save_settings()
    student.reload()

    model.body = speaking("<img src=x> Count $again$.")
    student.try_each(1, 1, "4", "5")
    expect(student.remark).to_contain_text("<img src=x> Count $again$.")
    expect(student.remark).to_contain_text(BY_MODEL)
    [(authorization, body)] = model.requests
    assert authorization == f"Bearer {KEY}"
    assert "1. Answer 1: 4" in body
    assert student_id not in body
    audit(page, "a remark with a model's words")
    student.take("Bring back 4")

    model.body = speaking("Use your fingers.")
    student.ask_for_hint(2)
    expect(student.part(2, 1)).to_contain_text("Use your fingers.")
    stored = student.stored(student_id, once_it_holds=model.address)
    assert KEY not in stored + json.dumps(student.download()) + page.content()

    student.button("Coach settings").click()
    expect(student.settings.get_by_label("API key")).to_have_value(KEY)
    student.settings.get_by_label("Server address").fill(f"{model.address}/another")
    expect(student.settings.get_by_label("API key")).to_have_value("")
    student.button("Cancel").click()

    student.button("Sign out").click()
    student.button("Keep my work here").click()
    assert KEY not in page.evaluate("JSON.stringify(sessionStorage)")
    student.sign_in(f"{student_id}-next").try_each(1, 1, "4", "5")
    expect(student.remark).to_contain_text("was accepted")
    assert len(model.requests) == 2


def test_a_malformed_refused_slow_or_absent_reply_gives_the_default_remark(student, model):

    def falls_back(problem):
        student.try_each(problem, 1, "4", "5")
        expect(student.part(problem, 1)).to_contain_text("was accepted when it was 4")
        expect(student.remark).not_to_contain_text(BY_MODEL)

    student.use_model(model.address)
    model.body = completion("Sure! The answer is four.")
    falls_back(1)
    model.status, model.body = 401, speaking("Count again.")
    falls_back(2)
    assert len(model.requests) == 2
    student.use_model(model.address, seconds=1)
    model.status = 200
    model.may_answer.clear()
    falls_back(3)
    model.stop()
    falls_back(4)


def test_with_it_off_no_request_is_made_from_any_tab(course, student_id, model, traffic):
    first, second = (course.new_tab().start(student_id) for _ in range(2))
    first.use_model(model.address)
    expect(second.button("Ask for a hint").first).to_be_visible()
    first.button("Coach settings").click()
    first.settings.get_by_label("Use a language model").uncheck()
    first.save_settings()
    expect(second.button("Ask for a hint")).to_have_count(0)
    second.try_each(1, 1, "4", "5")
    expect(second.remark).to_contain_text("was accepted")
    assert [url for url in traffic.seen if url.startswith(f"{model.address}/")] == []


def test_test_connection_explains(student, model):
    student.name_model("my computer")
    student.button("Save").click()
    expect(student.settings).to_contain_text("Type the server’s address")
    address, key = (student.settings.get_by_label(name) for name in ("Server address", "API key"))
    address.fill(f"{model.address}/api")
    expect(student.test_connection()).to_contain_text("has no chat API")
    address.fill(model.address)
    expect(student.test_connection()).to_contain_text("Connected")
    key.fill("ключ")
    expect(student.test_connection()).to_contain_text("cannot be sent")
    key.fill(KEY)
    model.status, model.body = 401, json.dumps({"error": {"message": f"{KEY} is <b>wrong"}})
    expect(student.test_connection()).to_contain_text("Check the API key.It said: … is <b>wrong")
    model.status, model.body = 200, completion("Sure!")
    expect(student.test_connection()).to_contain_text("structured output")
    model.allows_origin = False
    expect(student.test_connection()).to_contain_text("OLLAMA_ORIGINS")
    audit(student.page, "the coach's settings")
    model.stop()
    expect(student.test_connection()).to_contain_text("Nothing answered")


@pytest.mark.skipif(not REAL_ENDPOINT, reason="set ANSWERTREE_TEST_ENDPOINT to a model's address")
def test_a_real_model(student, traffic):
    """Run with `-s` to read what it says. Its choices are its own; their form is checked."""
    traffic.allowed.append(REAL_ENDPOINT)
    page = student.page
    student.name_model(REAL_ENDPOINT)
    expect(student.test_connection()).to_contain_text("Connected")
    student.save_settings()

    def consult(occasion, cause):
        with page.expect_response(lambda response: response.request.method == "POST") as caught:
            cause()
        reply = json.loads(caught.value.json()["choices"][0]["message"]["content"])
        assert reply.keys() == {"decision", "hint"}
        if reply["decision"] == "speak" or occasion == "asked":
            expect(student.remark).to_be_visible()
        seconds = caught.value.request.timing["responseStart"] / 1000
        print(f"\n{occasion}, {seconds:.1f} s: {reply}\n  page: {student.remark.all_inner_texts()}")
        page.keyboard.press("Escape")
        expect(student.remark).to_have_count(0)

    student.answer_all(5, "2", "[1, 0]")
    consult("right work erased", lambda: student.answer(5, 1, "5"))
    student.answer(5, 1, "2")
    consult("second-guessing", lambda: student.answer(5, 1, "5"))
    student.answer(2, 1, "5")
    consult("asked", lambda: student.ask_for_hint(2))
    student.answer(6, 1, "3")
    consult("dead end", lambda: student.try_each(6, 2, "[1, 1]", "[1, 2]", "[1, 3]"))
