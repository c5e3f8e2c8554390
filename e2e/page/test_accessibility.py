"""WCAG 2.2 AA in each state of the page, small screens, paper and languages."""

import re

import pytest
from playwright.sync_api import expect

from answertree.messages.catalogue import LANGUAGES, catalogue
from e2e.axe import audit
from e2e.page.scripts import CHAIN, EVERY_KIND, HANGS, MATRIX
from e2e.page.test_files import saved_by
from e2e.student import Student, answers_in

WIDE = r"""
from answertree.author import hint
print("$$" + " + ".join(f"x_{{{n}}}" for n in range(60)) + "$$")
hint("Add them up.")
input()
"""
SCRIPTS = {"p1.py": CHAIN, "p2.py": MATRIX, "p3.py": EVERY_KIND, "p4.py": HANGS, "p5.py": WIDE}


# 320 by 256 is also what a laptop shows at 400% zoom, and so covers 200%.
@pytest.mark.parametrize(
    ("scheme", "width", "height"), [("light", 1280, 900), ("dark", 320, 256)], ids=str
)
def test_axe_finds_nothing_in_any_state(new_context, publish, scheme, width, height):
    site = publish(SCRIPTS | {"assignment.toml": "time_limit = 4"})
    page = new_context(color_scheme=scheme, viewport={"width": width, "height": height}).new_page()
    student = Student(page, site.url)
    page.goto(site.url)
    student.button("Start").click()
    audit(page, "an ID refused")
    page.get_by_role("textbox", name="Student ID").fill("a.rather.long.address@school.example")
    student.button("Start").click()
    audit(page, "an ID to confirm")
    student.button("Yes, continue").click()
    audit(page, "problems loading")

    student.wait().answer_all(1, "a", "a2", "a3")
    student.answer(1, 1, "b")
    student.answer_all(2, "1", "1 2; 3 4")
    student.field(3, 1).check()
    student.click(3, 1, "Check")
    student.field(3, 2).get_by_role("radio").first.check()
    student.click(3, 2, "Check")
    audit(page, "a suggestion, a better branch, a preview and every kind of field")

    student.answer(1, 1, "no")
    student.answer(2, 2, "1 2; 3")
    student.answer(4, 1, "hang")
    student.open(b"%PDF-1.7")
    expect(page.get_by_text("PDF")).to_be_visible()
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error(); }; }")
    student.field(3, 3).fill("x" * 200)
    audit(page, "a wrong answer, kept work, a slip, a hang, a refused file and failed storage")

    student.open(saved_by(18, "theirs"))
    expect(page.get_by_role("dialog")).to_be_visible()
    audit(page, "another's file")
    page.keyboard.press("Escape")
    for clicks in (
        ["Copy as text"],
        ["Paste copied work"],
        ["Close", "Sign out"],
        ["Erase my work…"],
    ):
        for name in clicks:
            student.button(name).click()
        expect(page.get_by_role("dialog")).to_be_visible()
        audit(page, clicks[-1])


def test_the_whole_job_can_be_done_by_keyboard_with_no_trap(page, publish):
    student, keyboard = Student(page, publish({"p1.py": CHAIN, "p2.py": MATRIX}).url), page.keyboard

    def tab_to(target):
        for _ in range(30):
            if target.evaluate("element => element === document.activeElement"):
                return
            keyboard.press("Tab")
            student.wait()
        raise AssertionError(f"Tab never reached {target}")

    page.goto(student.url)
    expect(page.get_by_role("textbox", name="Student ID")).to_be_focused()
    keyboard.type("130\n\n")
    for problem, answer, text in ((1, 1, "a"), (1, 2, "a2"), (2, 1, "1"), (2, 2, "1 2")):
        tab_to(student.wait().field(problem, answer))
        keyboard.type(text + "\n")
    tab_to(page.get_by_label("Open"))
    tab_to(student.button("Download"))
    with page.expect_download():
        keyboard.press("Enter")
    assert answers_in(student.download()) == [["a", "a2"], ["1", "[[[1,2]]]"]]

    student.button("Sign out").press("Enter")
    keyboard.press("Escape")
    expect(student.button("Sign out")).to_be_focused()


def test_paper_shows_the_answers_and_no_controls_or_suggestions(work_on):
    student = work_on(CHAIN)
    student.answer_all(1, "a", "a2")
    student.answer(1, 1, "b")
    student.page.emulate_media(media="print", color_scheme="dark")
    expect(student.page.get_by_role("button")).to_have_count(0)
    student.expect_answers(1, "b", "")
    expect(student.problem(1)).to_have_css("background-color", "rgb(255, 255, 255)")
    grey = "field => getComputedStyle(field, '::placeholder').color"
    assert student.field(1, 2).evaluate(grey) == "rgba(0, 0, 0, 0)"


def test_the_page_speaks_six_languages(new_context, publish):
    site = publish({"p1.py": CHAIN})
    page = new_context(locale="ar-EG").new_page()
    student = Student(page, site.url).start()
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    field = page.get_by_role("textbox", name="الإجابة 1")
    for text in ("-3", "b", "c"):
        field.fill(text)
        field.press("Enter")
        student.wait()
    expect(page.get_by_role("main")).to_contain_text("محاولتان سابقتان")  # the dual
    audit(page, "Arabic")

    for language in LANGUAGES:
        words = catalogue(language)
        page.get_by_role("combobox").select_option(language)
        expect(page.locator("html")).to_have_attribute("lang", language)
        expect(student.button(words["page.download"])).to_be_visible()
        expect(page.get_by_text(words["page.translated"])).to_have_count(int(language != "en"))
        expect(page.locator("body")).not_to_contain_text(re.compile(r"page\.\w|[{}]"))


def test_the_teachers_language_comes_before_the_browsers(new_context, publish):
    site = publish({"p1.py": CHAIN, "assignment.toml": "language = 'de'"})
    page = new_context(locale="fr-FR").new_page()
    page.goto(site.url)
    expect(page.get_by_role("button", name="Beginnen")).to_be_visible()
