"""What the page says about an answer, and where."""

from playwright.sync_api import expect

from e2e.axe import audit
from e2e.page.scripts import EVERY_KIND, MATRIX, ONE_ANSWER
from e2e.student import Student, answers_in
from tests.coach.student import RAMP

IS_UNCOVERED = """() => {
  const { left, bottom } = document.activeElement.getBoundingClientRect();
  return document.elementFromPoint(left + 9, bottom - 2) === document.activeElement;
}"""
VECTOR = """
print("Which vector?")
if input() != "[[[1],[0]]]":  #matrix(2,1)
    raise Exception("Not that one.")
print("Well done!")
"""


def test_part_marks_are_a_verdict_with_the_reason_beside_the_answer(work_on):
    student = work_on(RAMP)
    student.answer(1, 1, "7")
    expect(student.part(1, 1)).to_contain_text("Part marks: 60% off")
    expect(student.part(1, 1)).to_contain_text("Mend it, or carry on")
    expect(student.part(1, 1)).not_to_contain_text("Accepted")
    expect(student.part(1, 2)).not_to_contain_text("Mend it")
    audit(student.page, "part marks")

    student.answer(1, 1, "70")
    expect(student.page.get_by_role("region", name="Coach")).to_have_count(0)


def test_a_verdict_goes_with_its_text_and_unreadable_text_is_never_dropped(work_on):
    student = work_on(VECTOR)
    field, problem = student.field(1, 1), student.problem(1)
    student.answer(1, 1, "[5, 5]")
    expect(student.button("Add another")).to_have_count(0)
    field.fill("[5, ")
    expect(problem).to_contain_text("About your earlier answer, [5, 5]:Not that one.")
    audit(student.page, "a message about the earlier answer")

    student.answer(1, 1, "[1, 0]")
    field.fill("[77, 77")
    student.click(1, 1, "[5, 5]")
    student.expect_answers(1, "[77, 77")
    expect(problem).to_contain_text("Your answer is still [1, 0].")
    expect(problem).not_to_contain_text("Well done")
    expect(student.page.get_by_text("Correct", exact=True)).to_have_count(0)
    audit(student.page, "a slip over a right answer")

    assert answers_in(student.download()) == [["[[[1],[0]]]"]]
    expect(student.page.locator("#bar")).to_contain_text("your earlier answer, [1, 0], is what")
    student.click(1, 1, "Discard this text")
    student.expect_answers(1, "[1, 0]")
    expect(problem).to_contain_text("Correct")


def test_choices_are_spoken_of_as_choices(work_on):
    student = work_on(EVERY_KIND)
    student.click(1, 1, "Check")
    student.click(1, 2, "Check")
    expect(student.part(1, 2)).to_contain_text("Choose one of the options first.")
    audit(student.page, "nothing chosen")
    assert answers_in(student.download()) == [["false"]]

    for option in (0, 2):
        student.part(1, 2).get_by_role("radio").nth(option).check()
        student.click(1, 2, "Check")
    student.field(1, 1).check()
    student.click(1, 1, "Check")
    expect(student.part(1, 1)).to_contain_text("(also tried: not ticked)")
    expect(student.part(1, 2)).to_contain_text("Suggestion: neither")
    expect(student.part(1, 2)).not_to_contain_text("←")


def test_on_a_phone_a_matrix_keeps_its_verdict_near_and_its_arrow_keys_for_the_caret(work_on):
    student = work_on(MATRIX)
    student.page.set_viewport_size({"width": 360, "height": 740})
    wrapped = "[111 222 333 444; 555 666 777 888; 1 2 3 4]"
    student.answer_all(1, "1", "[1, 0]")
    student.answer(1, 2, wrapped)
    field = student.field(1, 2)
    field.press("ArrowUp")
    student.wait().expect_answers(1, "1", wrapped)
    box, verdict = field.bounding_box(), student.part(1, 2).get_by_text("Accepted").bounding_box()
    assert 0 < verdict["y"] - box["y"] - box["height"] < 80


def test_a_solution_stays_open_through_a_check(publish, page):
    settings = '[[problem]]\nscript = "p1.py"\nsolution = "worked.py"\n'
    files = {"p1.py": ONE_ANSWER, "worked.py": "print('It is four.')", "assignment.toml": settings}
    student = Student(page, publish(files, solutions=True).url).start()
    page.get_by_text("Solution", exact=True).click()
    student.answer(1, 1, "5")
    assert page.get_by_text("It is four.").is_visible()


def test_a_laptop_shows_how_each_of_seven_problems_stands(work_on):
    student = work_on(*[ONE_ANSWER] * 7)
    student.page.set_viewport_size({"width": 1366, "height": 650})
    expect(student.page.get_by_role("link", name="Problem 7")).to_be_in_viewport(ratio=1)
    expect(student.button("Download")).to_be_in_viewport(ratio=1)


def test_the_bar_never_covers_the_field_in_use(new_context, publish):
    context = new_context(locale="de", viewport={"width": 320, "height": 568})
    student = Student(context.new_page(), publish({"p1.py": MATRIX, "p2.py": MATRIX}).url).start()
    page = student.page
    page.locator("[data-field]").first.press_sequentially("1\n")  # the bar now has more to say
    student.wait()
    page.locator("[data-field]").last.focus()
    # A field that is wholly inside the window, so that the browser sees no reason to scroll.
    page.evaluate(
        "scrollBy(0, document.activeElement.getBoundingClientRect().bottom - innerHeight)"
    )
    for keys, text in (("1", "1"), ("\n2", "2")):
        page.keyboard.type(keys)
        expect(page.locator("[data-field]").last).to_have_value(text)
        page.wait_for_function(IS_UNCOVERED)


def test_the_total_hides_no_loss_and_goes_when_python_cannot_renew_it(new_context, publish):
    script = "from answertree.author import deduct\nassert input() == '4'\ndeduct(0.001, 'Late.')"
    context = new_context(service_workers="block")
    student = Student(context.new_page(), publish({"p1.py": script}).url).start()
    student.answer(1, 1, "4")
    student.wait_until_stored()
    context.route("**/worker*.js", lambda route: route.abort())
    student.page.reload()
    student.page.wait_for_selector("html[data-python=failed]")
    summary = student.page.get_by_role("region", name="Your work")
    expect(summary).to_contain_text("0.99 of 1 points")
    student.field(1, 1).fill("5")
    student.field(1, 1).press("Enter")
    expect(summary).not_to_contain_text("points")
