"""Keys, focus and clicks around a field."""

from playwright.sync_api import expect

from e2e.page.scripts import CHAIN, ONE_ANSWER
from e2e.student import answers_in

# Holds back the worker's replies until `window.release()`, as a slow phone would.
SLOW_WORKER = """() => {
  const held = [];
  const send = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (...message) { held.push([this, message]); };
  window.release = () => {
    Worker.prototype.postMessage = send;
    for (const [worker, message] of held) worker.postMessage(...message);
  };
}"""


def test_arrows_step_through_answers_and_otherwise_move_the_caret(work_on):
    student = work_on(CHAIN)
    for text in ("one", "two", "three"):
        student.answer(1, 1, text)
    field, announcer = student.field(1, 1), student.page.locator("#announcer[aria-live=polite]")

    field.press("ArrowUp")
    expect(field).to_have_value("two")
    expect(announcer).to_contain_text("Answer 1 is now two, attempt 2 of 3.")
    field.press("ArrowDown")
    expect(field).to_have_value("three")
    field.press("ArrowLeft")
    student.wait()
    assert field.evaluate("field => [field.value, field.selectionStart]") == ["three", 4]

    previous = student.part(1, 1).get_by_role("button", name="Previous answer")
    previous.press("ArrowLeft")
    expect(field).to_have_value("two")
    previous.press("ArrowRight")
    expect(field).to_have_value("three")
    expect(previous).to_be_focused()

    field.fill("a draft")
    field.press("ArrowUp")
    expect(student.part(1, 1)).to_contain_text("(also tried: one, two, a draft)")


def test_suggestions_by_key_and_by_touch(work_on):
    student = work_on(CHAIN)
    student.answer_all(1, "a", "older")
    student.answer_all(1, "b", "newer")
    student.answer(1, 1, "c")
    field, keyboard = student.field(1, 2), student.page.keyboard
    expect(student.page.locator("#announcer[aria-live=polite]")).to_contain_text(
        "Suggestion: newer"
    )

    field.press("ArrowRight")
    expect(field).to_have_attribute("placeholder", "older")
    field.press("ArrowLeft")
    expect(field).to_have_attribute("placeholder", "newer")

    field.press("Shift+Tab")
    expect(field).not_to_be_focused()
    field.press("Escape")
    expect(student.part(1, 2)).not_to_contain_text("Suggestion")
    keyboard.press("Tab")
    expect(field).not_to_be_focused()
    student.wait().expect_answers(1, "c", "")

    student.answer(1, 1, "d")
    student.page.evaluate(SLOW_WORKER)
    field.press("Tab")
    expect(field).to_be_focused()
    keyboard.press("Tab")
    expect(field).not_to_be_focused()
    student.page.evaluate("release()")
    student.wait().expect_answers(1, "d", "newer", "")

    student.answer(1, 1, "e")
    student.click(1, 2, "Tab: use the suggestion")
    student.expect_answers(1, "e", "newer", "")


def test_what_commits_and_what_stays_a_draft(work_on):
    student = work_on(CHAIN)
    field = student.field(1, 1)
    expect(field).to_have_attribute("autocapitalize", "off")
    expect(field).to_have_attribute("spellcheck", "false")

    field.fill("a")
    field.blur()  # as when a phone's keyboard closes
    field.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    student.wait_until_stored()
    student.expect_answers(1, "a")

    student.page.get_by_role("combobox").focus()
    student.wait().expect_answers(1, "a", "")
    student.field(1, 2).fill("a2")
    student.click(1, 2, "Check")
    student.field(1, 3).fill("a3")
    assert answers_in(student.download()) == [["a", "a2", "a3"]]

    student.field(1, 2).fill("")
    student.field(1, 1).focus()
    student.wait().expect_answers(1, "a", "")
    expect(student.part(1, 2)).to_contain_text("1 later answer kept under a2")


def test_a_late_view_spares_newer_typing_and_parts_below_wait_for_it(work_on):
    student = work_on(CHAIN)
    student.answer_all(1, "a", "a2")
    field, keyboard = student.field(1, 1), student.page.keyboard
    student.page.evaluate(SLOW_WORKER)
    field.fill(" b")
    student.button("Check").first.click()
    field.press("End")
    assert student.problem(1).get_attribute("aria-busy") == "true"
    expect(student.field(1, 2)).not_to_be_editable()

    keyboard.type("cd")
    keyboard.press("ArrowLeft")
    student.page.evaluate("release()")
    student.wait().expect_answers(1, " bcd", "")
    expect(field).to_be_focused()
    assert field.evaluate("field => field.selectionStart") == 3
    expect(student.field(1, 2)).to_be_editable()


def test_a_commit_on_leaving_does_not_swallow_the_click_that_caused_it(work_on):
    student = work_on(CHAIN, ONE_ANSWER)
    student.page.set_viewport_size({"width": 1280, "height": 1400})
    student.answer(2, 1, "3")
    student.answer(2, 1, "5")
    student.field(1, 1).fill("a")  # its next question will push problem 2 down

    student.part(2, 1).get_by_role("button", name="Previous answer").hover()
    student.page.mouse.down()
    student.page.wait_for_function(
        "() => !Object.keys(localStorage).some((key) => /log$|running$/.test(key))"
    )
    student.page.mouse.up()
    student.wait().expect_answers(1, "a", "")
    student.expect_answers(2, "3")


def test_focus_stays_in_the_problem_when_its_field_goes_away(work_on):
    student = work_on(CHAIN)
    student.answer_all(1, "a", "a2")
    student.field(1, 1).fill("b")
    student.field(1, 2).click()
    student.wait().expect_answers(1, "b", "")
    expect(student.field(1, 2)).to_be_focused()

    student.field(1, 1).fill("no")
    student.field(1, 2).click()
    student.wait().expect_answers(1, "no")
    expect(student.field(1, 1)).to_be_focused()
