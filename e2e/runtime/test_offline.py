import json

import pytest
from playwright.sync_api import expect

from answertree.problem import run
from answertree.teaching.source import load
from e2e.axe import audit
from e2e.runtime.support import SUM, cached, finish_sum, starts, wait_until_offline_ready
from e2e.student import Student, answers_in
from tests.disk import EXAMPLE

COLOUR = "print('Name a colour.')\ninput()\nprint('A fine colour.')"
UPDATE_NOTE = "Your teacher has updated this assignment."


def look_for_updates(page):
    """Sooner than the half-hourly check, and again in case one was already under way."""
    page.evaluate("setInterval(() => dispatchEvent(new Event('online')), 1000)")


def give(student, problem, number, text):
    """Answer a field of any kind."""
    part = student.part(problem, number)
    if part.get_by_role("radio").count():
        part.locator(f"input[value='{text}']").check()
    elif part.get_by_role("checkbox").count():
        part.get_by_role("checkbox").set_checked(text == "true")
    else:
        student.field(problem, number).fill(text)
    part.locator("[data-field]").first.press("Control+Enter")
    student.wait()


def test_with_the_server_stopped_and_the_browser_restarted_the_example_is_finished(
    publish, start_browser
):
    site = publish(EXAMPLE)
    browser = start_browser()
    student = Student(browser.new_page(), site.url).start("130")
    student.answer(1, 1, "99")
    wait_until_offline_ready(student.page)
    session = browser.new_cdp_session(student.page)
    assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    browser.close()
    site.host.stop()

    student = Student(start_browser().new_page(), site.url).start("130")
    student.expect_answers(1, "99")
    assert starts(student.page) == ["snapshot"]
    problems = load(EXAMPLE).assignment.problems
    for position, problem in enumerate(problems, 1):
        for number, text in enumerate(run(problem.solution, 130, []).cases[0].answers, 1):
            give(student, position, number, text)
    handed_in = zip(problems, answers_in(student.download()), strict=True)
    scores = [run(p.grading or p.script, 130, answers).score for p, answers in handed_in]
    assert scores == [1] * len(problems)


def test_a_file_that_an_editor_saved_again_opens_offline(page, new_context, publish):
    site = publish({"colour.py": COLOUR})
    student = Student(page, site.url).start()
    student.answer(1, 1, "grün")
    saved = json.dumps(student.download(), ensure_ascii=False)

    elsewhere = Student(new_context().new_page(), site.url).start()
    wait_until_offline_ready(elsewhere.page)
    site.host.stop()
    elsewhere.reload().open(saved.encode("cp1252"))
    elsewhere.expect_answers(1, "grün")


@pytest.mark.cold
def test_assignments_on_one_origin_share_the_runtime_and_its_snapshot(page, publish, host):
    Student(page, publish({"sum.py": SUM}, "first").url).start()
    wait_until_offline_ready(page)
    host.requests.clear()

    Student(page, publish({"colour.py": COLOUR}, "second").url).start()
    wait_until_offline_ready(page)
    assert [path for path in host.requests if path.endswith((".bin", ".woff2"))] == []
    assert starts(page) == ["snapshot"]


def test_an_update_waits_for_the_student_and_each_problem_keeps_its_answers(page, publish):
    site = publish({"b_sum.py": SUM, "c_colour.py": COLOUR, "d_gone.py": COLOUR})
    student = Student(page, site.url).start()
    student.answer(1, 1, "3")
    student.answer(1, 1, "2")
    student.answer(2, 1, "green")
    wait_until_offline_ready(page)

    order = "".join(f"[[problem]]\nscript='{n}.py'\n" for n in ("c_colour", "a_new", "b_sum"))
    edited = SUM.replace("twice that", "double that")
    publish(
        {"a_new.py": COLOUR, "b_sum.py": edited, "c_colour.py": COLOUR, "assignment.toml": order}
    )
    student.field(1, 2).press_sequentially("4")
    look_for_updates(page)
    expect(page.get_by_text(UPDATE_NOTE)).to_be_visible()
    page.keyboard.type("0")
    student.expect_answers(1, "2", "40")
    expect(student.problem(1)).to_contain_text("twice that")

    audit(page, "ready for offline use, with an update waiting")

    site.host.stop()  # the update is announced only once all of it is here
    with page.expect_navigation():
        student.button("Load the update").click()
    student.wait()
    expect(student.problem(3)).to_contain_text("double that")
    student.expect_answers(1, "green")
    student.expect_answers(2, "")
    student.expect_answers(3, "2", "40")
    student.click(3, 1, "Previous answer")
    student.expect_answers(3, "3")
    expect(page.get_by_text(UPDATE_NOTE)).to_have_count(0)


def with_picture(number):
    picture = f'<svg xmlns="http://www.w3.org/2000/svg" width="{number}" height="9"/>'
    return {"sum.py": f'print(\'<img src="a.svg" alt="Edition {number}">\'){SUM}', "a.svg": picture}


def test_a_returning_student_sees_a_picture_that_was_replaced(new_context, publish):
    scripts = with_picture(1)
    page = new_context(service_workers="block").new_page()
    student = Student(page, publish(scripts).url).start()
    student.answer(1, 1, "2")
    student.wait_until_stored()

    publish(scripts | {"a.svg": with_picture(2)["a.svg"]})
    student.reload()
    expect(page.get_by_alt_text("Edition 1")).to_have_js_property("naturalWidth", 2)


def test_a_half_uploaded_update_is_not_taken_and_old_files_are_cleared_away(page, publish):
    site = publish(with_picture(1))
    student = Student(page, site.url).start()
    wait_until_offline_ready(page)
    files_of_one_edition = len(cached(page, "file"))

    publish(with_picture(2))
    next(site.folder.glob("assets/picture.*")).unlink()
    outcome = page.evaluate(
        """async () => {
          const registration = await navigator.serviceWorker.ready;
          while (!registration.installing) await registration.update();
          const worker = registration.installing;
          await new Promise((resolve) => worker.addEventListener("statechange", resolve));
          return worker.state;
        }"""
    )
    assert outcome == "redundant"
    student.reload()
    expect(page.get_by_alt_text("Edition 1")).to_have_js_property("naturalWidth", 1)

    for edition in (3, 4):
        wait_until_offline_ready(page)
        publish(with_picture(edition))
        look_for_updates(page)
        student.button("Load the update").click()
        picture = page.get_by_alt_text(f"Edition {edition}")
        expect(picture).to_have_js_property("naturalWidth", edition)
    # The edition before this one stays, for other tabs: its page and its picture.
    assert len(cached(page, "file")) == files_of_one_edition + 2


def test_released_solutions_appear_beside_the_answers_already_given(page, publish):
    scripts = {
        "sum_Exercise.py": "print('What is 1 + 1?')\nint(input())",
        "sum_Grading.py": "print('What is 1 + 1?')\nassert int(input()) == 2, 'It is not.'",
        "sum_Solution.py": "print('Count on your fingers.')",
    }
    student = Student(page, publish(scripts).url).start()
    student.answer(1, 1, "3")
    expect(student.problem(1)).to_contain_text("Recorded, marked later")
    wait_until_offline_ready(page)

    publish(scripts, solutions=True)
    student.reload().button("Load the update").click()
    expect(student.problem(1)).to_contain_text("Count on your fingers.")
    expect(student.problem(1)).to_contain_text("It is not.")
    student.expect_answers(1, "3")


def test_a_preview_has_no_service_worker(page, publish):
    site = publish({"sum.py": SUM}, preview=True)
    finish_sum(Student(page, site.url).start())
    assert not (site.folder / "service-worker.js").exists()
    assert "/course/homework/service-worker.js" not in site.host.requests
