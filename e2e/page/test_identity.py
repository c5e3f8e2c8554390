"""Signing in, sharing a computer, and signing out."""

from playwright.sync_api import expect

from e2e.page.scripts import CHAIN
from e2e.student import Student

SETTINGS = "id_pattern = 's[0-9]{3}'\nid_example = 's017'"


def test_a_typed_id_is_held_to_the_pattern_and_confirmed_once(page, publish):
    site = publish({"p1.py": CHAIN, "assignment.toml": SETTINGS})
    student, box = Student(page, site.url), page.get_by_role("textbox", name="Student ID")
    page.goto(site.url + "?id=130")
    expect(box).to_have_value("130")
    expect(box).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_text("For example: s017")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("data-python", "ready")  # before any ID

    box.fill("s071")
    box.press("Enter")
    student.button("No, change it").click()
    expect(box).to_be_focused()
    box.fill(" S017 ")
    box.press("Enter")
    expect(student.button("Yes, continue")).to_be_focused()
    page.keyboard.press("Enter")
    student.wait().answer(1, 1, "a")
    student.reload().expect_answers(1, "a", "")
    expect(box).to_have_value("S017")

    student.button("Sign out").click()
    student.button("Keep my work here").click()
    box.fill("s017")
    box.press("Enter")
    student.expect_answers(1, "a", "")


def test_two_students_share_a_computer_and_one_erases_their_work(context, publish):
    site = publish({"p1.py": CHAIN})
    first = Student(context.new_page(), site.url)
    first.page.goto(site.url)
    first.sign_in("17").answer_all(1, "first's", "secret")
    first.wait_until_stored()

    second = Student(context.new_page(), site.url)
    second.page.goto(site.url)
    expect(second.page.get_by_role("textbox", name="Student ID")).to_have_value("")
    second.sign_in("18").expect_answers(1, "")
    second.answer(1, 1, "second's")
    assert "secret" not in second.page.content()

    twin = Student(context.new_page(), site.url).start("17")
    twin.button("Sign out").click()
    expect(twin.page.get_by_role("dialog")).to_contain_text("not in any downloaded file")
    twin.button("Erase my work…").click()
    twin.button("Erase and sign out").click()
    for page in (twin.page, first.page):
        expect(page.get_by_text("Your work has been erased")).to_be_visible()
        assert "secret" not in page.content()
        assert "id=" not in page.url
    assert "secret" not in twin.page.evaluate("JSON.stringify(localStorage)")
    assert "secret" not in str(context.storage_state(indexed_db=True))

    twin.sign_in("17").expect_answers(1, "")
    second.reload().expect_answers(1, "second's", "")


def test_a_device_remembers_a_student_only_when_asked(context, publish):
    site = publish({"p1.py": CHAIN})
    student = Student(context.new_page(), site.url)
    student.page.goto(site.url)
    student.page.get_by_role("checkbox", name="Remember me").check()
    student.sign_in("17").answer(1, 1, "a")
    student.page.close()

    later = Student(context.new_page(), site.url)
    later.page.goto(site.url)
    later.wait().expect_answers(1, "a", "")
    later.button("Sign out").click()
    later.button("Keep my work here").click()
    later.page.reload()
    expect(later.button("Start")).to_be_visible()
