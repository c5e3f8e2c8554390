"""A switch to a branch already seen is shown without the worker."""

import pytest
from playwright.sync_api import expect

from e2e.page.scripts import CHAIN
from e2e.student import answers_in

# Notes which request was answered last, and can hold the next one back.
TAP = """
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message) {
  const op = JSON.parse(message.text ?? "{}").op;
  window.answered = null;
  this.addEventListener("message", () => (window.answered = op), { once: true });
  if (op === "events" && window.holding) window.letGo = () => post.call(this, message);
  else post.call(this, message);
  if (op === "events") window.foreseen = false;
  if (op === "foresee") window.foreseen = true;
};
"""


@pytest.fixture
def student(page, work_on):
    page.add_init_script(TAP)
    student = work_on(CHAIN)
    student.answer_all(1, "a", "a2", "a3")
    student.answer_all(1, "b", "b2")
    return student


def press_with_the_worker_held(field, key):
    field.page.wait_for_function("() => window.foreseen && window.answered")
    field.page.evaluate("window.holding = true")
    field.press(key)


def let_go(student):
    student.page.wait_for_function("() => Boolean(window.letGo)")
    student.page.evaluate("() => { window.holding = false; letGo(); }")
    student.wait()


def test_an_arrow_shows_the_branch_at_once_and_typing_below_goes_into_it(student):
    student.answer(1, 1, "b")
    press_with_the_worker_held(student.field(1, 1), "ArrowUp")
    student.expect_answers(1, "a", "a2", "a3")
    expect(student.page.locator("#announcer")).to_contain_text("1 of 2")
    student.field(1, 3).fill("mended")
    let_go(student)
    assert answers_in(student.download()) == [["a", "a2", "mended"]]


def test_tab_shows_a_seen_branch_at_once(student):
    student.answer(1, 2, "")
    press_with_the_worker_held(student.field(1, 2), "Tab")
    student.expect_answers(1, "b", "b2", "")
    let_go(student)
    assert answers_in(student.download()) == [["b", "b2"]]


def test_a_second_arrow_waits_for_the_worker_and_loses_nothing(student):
    student.answer(1, 1, "b")
    press_with_the_worker_held(student.field(1, 1), "ArrowUp")
    student.field(1, 1).press("ArrowUp")
    expect(student.problem(1)).to_have_attribute("aria-busy", "true")
    let_go(student)
    student.expect_answers(1, "b", "b2", "")


def test_a_branch_shown_early_is_there_after_a_reload(student):
    student.answer(1, 1, "b")
    press_with_the_worker_held(student.field(1, 1), "ArrowUp")
    student.expect_answers(1, "a", "a2", "a3")
    student.reload().expect_answers(1, "a", "a2", "a3")
