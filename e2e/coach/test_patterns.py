"""The default coach on the page."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect


@pytest.fixture
def offline(course, student):
    expect(student.page.get_by_text("offline")).to_be_visible()
    course.host.stop()
    course.context.set_offline(True)
    yield student.reload()
    course.context.set_offline(False)
    course.host.start()


def test_each_pattern_and_its_action_offline(offline):
    student = offline
    student.answer_all(5, "2", "[1, 0]")
    student.answer(5, 1, "5")
    expect(student.remark).to_contain_text("Answer 1 was accepted when it was 2.")
    student.take("Bring back 2")
    student.expect_answers(5, "2", "[1, 0]")

    student.answer(5, 1, "7")
    expect(student.remark).to_contain_text("2 is still the better start")
    student.take("Return to 2")
    student.expect_answers(5, "2", "[1, 0]")

    student.try_each(2, 1, "4", "5", "4", "5")
    expect(student.remark).to_contain_text("back and forth between 4 and 5")
    student.take("Verify 4")
    student.expect_answers(2, "4")

    student.answer_all(6, "2", "[1, 0]")
    student.answer_all(6, "3", "[1, 1]")
    student.answer(6, 2, "[1, 2]")
    expect(student.remark).to_have_count(0)
    student.answer(6, 2, "[1, 3]")
    expect(student.part(6, 2)).to_contain_text("You scored more with 2 as answer 1.")
    student.take("Go back to 2")
    student.expect_answers(6, "2", "[1, 0]")

    student.answer(7, 1, "3")
    student.try_each(7, 2, "[1, 1]", "[1, 2]", "[1, 3]")
    student.take("Go back to answer 1")
    student.expect_answers(7, "3", "")
    expect(student.field(7, 1)).to_be_focused()


def test_a_remark_is_polite_can_be_dismissed_and_is_not_stored(student, student_id):
    live = student.part(1, 1).locator("[aria-live=polite]").element_handle()
    student.try_each(1, 1, "4", "5")
    assert "was accepted when" in live.inner_text()
    expect(student.field(1, 1)).to_be_focused()
    stored = student.stored(student_id, once_it_holds="That is not the sum.")
    assert "was accepted when" not in stored
    assert "coach.was_accepted" not in stored
    student.page.keyboard.press("Escape")
    expect(student.remark).to_have_count(0)

    student.try_each(8, 1, "<b>$1$</b>", "x")
    expect(student.remark).to_contain_text("when it was <b>$1$</b>.")
    student.remark.get_by_role("button", name="Dismiss").tap()
    expect(student.remark).to_have_count(0)
    student.expect_answers(8, "x")


def test_files_and_grades_are_the_same_with_it_on_and_off(course, student_id, tmp_path):
    student, results = course.new_tab(), []
    student.page.add_init_script("Date.now = () => 1800000000000")  # a file holds times of use
    student.page.add_init_script("crypto.getRandomValues = (bytes) => bytes")  # and tabs' names
    for on in (True, False):
        student.start(student_id).button("Coach settings").click()
        student.settings.get_by_label("Let the coach speak").set_checked(on)
        student.save_settings()
        student.answer_all(5, "2", "[1, 0]")
        student.answer(5, 2, "[1, 1]")
        expect(student.remark).to_have_count(int(on))
        file = student.download_to(tmp_path / "work.json")
        command = [sys.executable, "-m", "answertree", "grade", course.source, file, "--json"]
        graded = subprocess.run(command, capture_output=True, check=True, cwd=tmp_path)
        results.append((file.read_bytes(), json.loads(graded.stdout)["students"][0]["scores"]))
        for name in ("Sign out", "Erase my work…", "Erase and sign out"):
            student.button(name).click()
    assert results[0] == results[1]
    assert results[0][1] == [0, 0, 0, 0, 0.5, 0, 0, 0]


def test_the_teachers_switch(course, student_id):
    settings = course.source / "assignment.toml"
    settings.write_text("coach = false", encoding="utf-8")
    url = course.publish("uncoached")
    settings.unlink()
    student = course.new_tab(url).start(student_id)
    student.try_each(1, 1, "4", "5")
    expect(student.part(1, 1)).to_contain_text("That is not the sum.")
    expect(student.remark).to_have_count(0)
    expect(student.button("Coach settings")).to_have_count(0)
