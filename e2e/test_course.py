"""A term on one site: the front page, deadlines, practice and work without a network."""

import json
import re

import pytest
from playwright.sync_api import expect

from answertree.host.building import build_site
from answertree.teaching.source import load_course
from e2e.axe import audit
from e2e.student import Student, answers_in
from tests.disk import write
from tests.host.grade.course import grade

DOUBLE = """
import random
from answertree.author import ask_all, blank
n = random.randint(2, 9999)
print(f"Twice {n} is {blank.number(2 * n)}.")
ask_all()
"""
COURSE = """
title = "Arithmetic"
id_pattern = '[0-9]{3}'
submit_url = "https://example.org/hand-in"
practice_answers = true
[[assignment]]
folder = "week1"
due = 2020-01-15T23:30:00-05:00
release = "solutions"
[[assignment]]
folder = "week2"
due = 2099-01-22T23:30:00-05:00
weight = 2
[[assignment]]
folder = "week3"
description = "Say <why>."
"""
TERM = {
    "course.toml": COURSE,
    "week1/sum.py": "assert input('What is 1 + 1?') == '2'",
    "week1/sum_Solution.py": "print('Count.')",
    "week2/first.py": "assert input('What is 2 + 2?') == '4'",
    "week2/twice.py": DOUBLE,
    "week3/proof.py": "print('Why?')\ninput()  #textarea",
    "week3/assignment.toml": '[[problem]]\nscript = "proof.py"\nmanual = true',
}


@pytest.fixture
def term(host, traffic, publish, tmp_path):
    publish({"warm.py": DOUBLE})  # for its memory snapshot

    def publish_term(files=TERM):
        folder = host.root / "term"
        build_site(load_course(write(tmp_path / "term", files)), folder)
        traffic.allowed.append(f"{host.origin}/term/")
        return f"{host.origin}/term/"

    return publish_term


def listing(page, week):
    return page.get_by_role("listitem").filter(has=page.get_by_role("link", name=week))


def go_to(student, week):
    student.page.get_by_role("link", name=week).click()
    return student.wait()


def go_up(student):
    student.page.get_by_role("link", name="Arithmetic").click()
    expect(student.page.get_by_role("heading", level=1)).to_have_text("Arithmetic")


def number_in(problem):
    return int(re.search(r"Twice (\d+)", problem.inner_text())[1])


def test_three_weeks_from_one_id_to_three_downloads(new_context, term, host, tmp_path):
    page = new_context(timezone_id="Europe/Berlin").new_page()
    student = Student(page, term())
    page.goto(student.url)
    expect(listing(page, "week1")).to_contain_text(
        re.compile(r"Was due Thu,? 16 Jan 2020, 0?5:30 CET")
    )
    expect(listing(page, "week1")).to_contain_text("Solutions are out")
    expect(listing(page, "week3")).to_contain_text("Say <why>.")
    audit(page, "the front page, signed out")
    page.get_by_role("textbox", name="Student ID").fill("130")
    student.button("Start").click()
    audit(page, "confirming an ID")
    student.button("Yes, continue").click()
    expect(page.get_by_text("Not started")).to_have_count(3)
    page.get_by_text("The whole course is ready for offline use").wait_for()

    go_to(student, "week1").answer(1, 1, "2")  # the deadline has passed, and locks nothing
    expect(page.get_by_role("banner")).to_contain_text("Was due")
    expect(student.button("Practise another")).to_have_count(0)  # it has no other variant
    go_up(student)
    expect(listing(page, "week1")).to_contain_text("1 of 1 pointsChanges not downloaded yet")
    expect(go_to(student, "week1").page.get_by_role("link", name="Hand it in")).to_have_count(0)
    student.download_to(tmp_path / "class" / "1.json")
    hand_in = page.get_by_role("link", name="Hand it in")
    expect(hand_in).to_have_attribute("href", "https://example.org/hand-in")
    audit(page, "after a download")
    go_up(student)
    expect(listing(page, "week1")).to_contain_text("1 of 1 pointsDownloaded")

    own = number_in(go_to(student, "week2").problem(2))
    student.answer(2, 1, str(2 * own))
    before = student.download()
    practise(student, own)
    expect(page.get_by_text("Your file is up to date")).to_be_visible()
    assert json.loads(student.download_to(tmp_path / "class" / "2.json").read_text()) == before
    go_up(student)
    expect(listing(page, "week2")).to_contain_text("1 of 2 pointsDownloaded")

    host.stop()
    go_to(student, "week3").field(1, 1).fill("Since $x^2 > 0$, it costs <b>$5 or $6.")
    expect(student.problem(1).locator("annotation")).to_have_text(["x^2 > 0"])
    expect(student.problem(1).locator(".typed")).to_contain_text("it costs <b>$5 or $6.")
    saved = json.loads(student.download_to(tmp_path / "class" / "3.json").read_text())
    assert answers_in(saved) == [["Since $x^2 > 0$, it costs <b>$5 or $6."]]
    expect(student.problem(1)).to_contain_text("Recorded, marked later")
    audit(page, "a proof with its preview")
    go_up(student)
    expect(listing(page, "week3")).to_contain_text("Recorded, marked laterDownloaded")

    page.set_viewport_size({"width": 320, "height": 640})
    page.emulate_media(color_scheme="dark")
    page.get_by_label("Language").select_option("ar")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    audit(page, "the front page, in Arabic on a dark phone")
    (graded,) = grade(tmp_path / "term", tmp_path / "class", "--native")["students"]
    assert (graded["id"], graded["totals"]["week1"], graded["totals"]["week2"]) == ("130", 1, 1)


def practise(student, own):
    page, seen = student.page, {own}
    for _ in range(2):
        with page.expect_navigation():
            student.button("Practise another").click()
        number = number_in(student.wait().problem(2))
        assert number not in seen
        seen.add(number)
        student.expect_answers(2, "")
        student.answer(2, 1, "1")
    expect(page.get_by_role("banner")).to_contain_text("It does not count")
    for absent in (student.button("Download"), student.problem(1), page.get_by_label("Open")):
        expect(absent).to_have_count(0)
    student.reload().expect_answers(2, "1")
    student.button("Show the right answers").click()
    expect(page.get_by_role("definition").locator("annotation")).to_have_text(str(2 * number))
    audit(page, "practice")
    page.get_by_role("link", name="Back to the assignment").click()
    student.wait().expect_answers(2, str(2 * own))


def test_the_front_page_claims_no_more_than_it_knows(new_context, term):
    page = new_context(service_workers="block").new_page()
    student = Student(page, term())
    page.goto(student.url + "?id=130")
    go_to(student, "week1").answer(1, 1, "2")
    page.evaluate("Worker.prototype.postMessage = () => {}")  # left before the check ends
    student.field(1, 1).fill("3")
    student.field(1, 1).press("Enter")
    go_up(student)
    expect(listing(page, "week1")).to_contain_text("In progress")
    go_to(student, "week1").answer(1, 1, "2")
    go_up(student)
    expect(listing(page, "week1")).to_contain_text("1 of 1 points")

    go_to(student, "week1")
    term(TERM | {"week1/sum.py": "assert input('What is 1 + 1?') == 'two'"})
    go_up(student)
    expect(listing(page, "week1")).to_contain_text("In progress")  # the score was of another script

    student.button("Sign out").click()
    expect(page.get_by_text("In progress")).to_have_count(0)
    page.get_by_role("textbox", name="Student ID").fill("13")
    student.button("Start").click()
    student.button("Yes, continue").click()
    expect(page.get_by_text("Not started")).to_have_count(3)
    page.get_by_role("link", name="week1").click()
    expect(page.get_by_text("That does not look like an ID")).to_be_visible()

    student.sign_in("130")
    for name in ("Sign out", "Erase my work…", "Erase and sign out"):
        student.button(name).click()
    page.get_by_text("Your work has been erased").wait_for()
    page.goto(student.url + "?id=130")
    expect(page.get_by_text("Not started")).to_have_count(3)
