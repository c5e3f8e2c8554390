"""A new teacher's first assignment, from the first screen to the sheet for the course system."""

import re

from playwright.sync_api import expect

from e2e.axe import audit
from e2e.desk.grading import Grading
from e2e.desk.teacher import unzipped, zip_of
from e2e.desk.writer import Writer
from e2e.student import Student
from tests.disk import write

# Line 6 is the planted fault.
SCRIPT = """\
import random

from answertree.author import ask_all, blank

a, b = random.randint(2, 9), random.randint(2, 9)
print(titel)
total, product = blank.number(a + b, label="sum"), blank.number(a * b, label="product")
ask_all(f"Take {a} and {b}. Their sum is {total}, and their product is {product}.")
"""
ROSTER = (
    "Student,ID,SIS User ID,SIS Login ID,Section,My first assignment (7)\r\n"
    "    Points Possible,,,,,30\r\n"
    "Ames,501,130,a,A,\r\nBell,502,131,b,A,\r\nCole,503,132,c,A,\r\n"
)
# By how much each one's sum and product are off, and their proof.
CLASS = {"130": (0, 0, "$2j+1+2k+1 = 2(j+k+1)$"), "131": (0, 1, "Obvious."), "132": (1, 1, "")}


def write_and_check(teacher):
    writer, page = Writer(teacher.start_from("A first assignment")), teacher.page
    teacher.button("Settings").click()
    page.get_by_label("Number of variants").fill("2")  # to keep the test short
    writer.add_problem("Two numbers")
    writer.rewrite(SCRIPT)
    writer.add_problem("Odd and odd", "New proof or essay")

    teacher.button("Check it").click()
    finding = page.get_by_role("button", name=re.compile(r"^Open .*\.py, line 6$"))
    expect(finding).to_be_visible()
    teacher.go("Publish")
    expect(page.get_by_text("Check found 1 fault.")).to_be_visible()
    teacher.button("Go to Check").click()
    finding.click()
    expect(writer.editor).to_be_focused()
    expect(writer.faults).to_contain_text("titel")
    page.keyboard.press("Shift+End")
    page.keyboard.press("Delete")
    expect(writer.preview.get_by_text("Their sum is")).to_be_visible()
    teacher.button("Check again").click()
    teacher.button("Publish it").click()


def hand_in(student, name):
    off_in_sum, off_in_product, proof = CLASS[name]
    problem = student.start(name).problem(2)
    a, b = map(int, re.search(r"Take (\d) and (\d)", problem.inner_text()).groups())
    problem.get_by_label("Answer 1, blank 1").fill(str(a + b + off_in_sum))
    problem.get_by_label("Answer 1, blank 2").fill(str(a * b + off_in_product))
    student.page.keyboard.press("Enter")
    student.wait()
    if proof:
        student.answer(3, 1, proof)
    with student.page.expect_download() as download:
        student.button("Download").click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_write_check_publish_answer_and_grade(page, desk_url, host, traffic, warmth):
    teacher = Grading(page, desk_url).arrive()
    write_and_check(teacher)

    site = write(host.root / "homework", unzipped(teacher.download("Download site")))
    traffic.allowed.append(url := f"{host.origin}/homework/")
    warmth.add_site(site, host.origin)
    with page.context.new_page() as theirs:
        files = dict(hand_in(Student(theirs, url), name) for name in CLASS)

    teacher.button("When the files are in, grade them").click()
    teacher.submit(files)
    teacher.roster(ROSTER)
    teacher.sees("Ames")
    teacher.button("Start marking").click()
    expect(teacher.points("Ames 130")).to_be_focused()
    page.keyboard.type("1\n0\n0\n")
    expect(page.locator("#where")).to_have_text("Stored here; changes and marks in no file")
    audit(page, "the longest status")
    teacher.section("Downloads").click()
    sheet = teacher.rows("Download filled sheet")
    assert [row["My first assignment (7)"] for row in sheet[1:]] == ["20", "5", "0"]

    # A mended copy of the folder opens beside this one, and the marks can go with it.
    mended = teacher.saved() | {"notes.md": b"Mended elsewhere."}
    teacher.give("mended.zip", zip_of(mended, "my-first-assignment"))
    with page.expect_event("load"):
        teacher.button("Copy the marks").click()
    teacher.sees("Your marks")
    teacher.button("My desk").click()
    expect(page.get_by_text("3 marks", exact=True)).to_have_count(2)
