from playwright.sync_api import expect

from e2e.student import Student

SCRIPT = """
from answertree.author import ask_number, close, hint, picture, require

picture('<svg viewBox="0 0 9 9" width="40"><circle cx="4" cy="4" r="3"/></svg>', "A disc")
hint("Halve it.")
require(close(ask_number("Half of 3?"), 1.5), "Not half.")
print("Well done.")
"""


def test_a_helper_question_shows_its_picture_hint_slip_and_preview(page, publish):
    student = Student(page, publish({"half.py": SCRIPT}).url).start()
    problem = student.problem(1)
    expect(problem.get_by_role("img", name="A disc")).to_be_visible()
    expect(problem.get_by_text("Halve it.")).to_be_hidden()
    problem.get_by_text("Hint", exact=True).click()
    expect(problem.get_by_text("Halve it.")).to_be_visible()

    student.answer(1, 1, "1,500")
    expect(problem).to_contain_text("could mean 1500 or 1.500")
    expect(student.field(1, 1)).to_have_value("1,500")

    student.field(1, 1).fill("1,5")
    expect(problem.locator("math mn")).to_have_text("1.5")
    student.field(1, 1).press("Enter")
    expect(problem).to_contain_text("Well done.")
