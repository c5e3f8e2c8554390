"""Each kind of field, and what the script receives from it."""

from playwright.sync_api import expect

from e2e.page.scripts import EVERY_KIND, MATRIX
from e2e.student import Student, answers_in


def test_matrices_are_read_as_people_type_them(work_on):
    student = work_on(MATRIX)
    student.answer(1, 1, "1")
    field, received = student.field(1, 2), student.problem(1).locator("code")
    for typed, stored in {
        "1 2; 3 4": "[[[1,2],[3,4]]]",
        "(1, 0)": "[[[1],[0]]]",
        "1\t2\n3\t5\n": "[[[1,2],[3,5]]]",
        "[1,0], [0,1]": "[[[1],[0]],[[0],[1]]]",
        "−7/13 0.5 √2": '[[["-7/13","1/2","sqrt(2)"]]]',
    }.items():
        field.fill(typed)
        field.press("Enter")
        expect(received).to_have_text(stored)
    expect(student.part(1, 2).get_by_role("button", name="[1, 0]", exact=True)).to_be_visible()

    field.fill("1 2; 3")
    field.press("Enter")
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(field).to_have_value("1 2; 3")
    expect(student.part(1, 2).get_by_role("status")).to_contain_text("ow 2")
    expect(student.part(1, 2)).to_contain_text("4 previous attempts")


def test_rows_preview_transpose_and_add_another(work_on):
    student = work_on(MATRIX)
    student.answer(1, 1, "1")
    part, field, keyboard = student.part(1, 2), student.field(1, 2), student.page.keyboard
    field.press_sequentially("1 2 3")
    keyboard.press("Shift+Enter")
    keyboard.type("4 5 6")
    expect(part.locator("math mtr")).to_have_count(2)
    student.click(1, 2, "Transpose")
    expect(part.locator("math mtr")).to_have_count(3)
    student.click(1, 2, "Add another")
    keyboard.type("7; 8")
    keyboard.press("Enter")
    expect(student.problem(1).locator("code")).to_have_text("[[[1,4],[2,5],[3,6]],[[7],[8]]]")
    expect(part).not_to_contain_text("previous attempt")


def test_a_phone_has_keys_for_minus_slash_and_semicolon(new_context, publish):
    phone = new_context(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    student = Student(phone.new_page(), publish({"p1.py": MATRIX}).url).start()
    student.answer(1, 1, "1")
    student.field(1, 2).tap()
    for key, digit in (("Minus", "1"), ("Slash", "2"), ("Semicolon, for a new row", "3")):
        student.button(key).tap()
        student.page.keyboard.type(digit)
    student.part(1, 2).get_by_role("button", name="Check").tap()
    expect(student.problem(1).locator("code")).to_have_text('[[["-1/2"],[3]]]')
    expect(student.part(1, 2)).not_to_contain_text("previous attempt")


def test_checkbox_radio_and_textarea(work_on):
    student = work_on(EVERY_KIND)
    student.click(1, 1, "Check")
    student.field(1, 1).check()
    student.field(1, 1).press("Enter")
    student.wait()

    radios = student.field(1, 2).get_by_role("radio")
    expect(student.field(1, 2).locator("math")).to_have_count(2)
    radios.first.check()
    radios.first.press("ArrowDown")
    student.page.keyboard.press("Enter")
    student.wait()
    expect(student.part(1, 2)).not_to_contain_text("previous attempt")

    student.field(1, 3).press_sequentially("9 > 8\nso there")
    student.field(1, 3).press("Control+Enter")
    expect(student.problem(1)).to_contain_text("and 2 lines.")
    assert answers_in(student.download()) == [["true", "$3^2$", "9 > 8\nso there"]]

    student.click(1, 1, "Previous answer")
    expect(student.field(1, 1)).not_to_be_checked()
    expect(radios.nth(1)).not_to_be_checked()
    student.click(1, 2, "Use the suggestion")
    expect(radios.nth(1)).to_be_checked()
    expect(student.field(1, 3)).to_have_value("9 > 8\nso there")
