"""What the page keeps over many answers. bench/memory.py measures the whole."""

from playwright.sync_api import expect

from e2e.page.blank_scripts import NINE
from e2e.page.scripts import CHAIN

# The number of the last is how many the page now holds.
REMEMBER = (
    """(count) => Array.from({ length: count }, () => answertreePage.remember('""')).at(-1)"""
)


def test_remembered_drawings_are_dropped_and_drawn_again(work_on):
    student = work_on(CHAIN, NINE)
    page = student.page
    first, second = (student.problem(2).get_by_role("textbox").nth(at) for at in (0, 1))
    first.fill("10")
    second.fill("15")
    second.press("Enter")
    student.wait().answer(1, 1, "a")

    assert page.evaluate(REMEMBER, 600) > 600
    for text in "bcd":
        student.answer(1, 1, text)
    assert page.evaluate(REMEMBER, 1) < 100

    student.click(1, 1, "a")
    student.expect_answers(1, "a", "")
    second.fill("16")
    expect(first).to_have_value("10")
    expect(student.problem(2).locator(".blank [data-icon=tick]")).to_have_count(1)
