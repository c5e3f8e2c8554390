"""The Check tab, from a fault to its mending."""

import json

from click.testing import CliRunner
from playwright.sync_api import expect

from answertree.host.cli import main
from e2e.axe import audit
from e2e.desk.teacher import Teacher
from e2e.desk.writer import Writer
from tests.disk import write

FAULTY = """\
import random
from answertree.author import ask_integer, expect, require
n = random.randint(2, 99)
expect(n + 1, 2 * n)
require(ask_integer(f"What is {n} + 1?") == n + 1, "No.")
require(ask_integer(f"What is twice {n}?") == 3 * n, "Not so.")
"""
FILES = {
    "course.toml": 'pool = 6\n[[assignment]]\nfolder = "one"\n[[assignment]]\nfolder = "two"',
    "one/a.py": "input(r'$\\frob$')",
    "two/b.py": FAULTY,
}
# In one go, or the check might end first.
RUN_AND_CANCEL = """() => {
  for (const step of ["run", "cancel"])
    document.querySelector(`[data-action="check.${step}"]`).click();
}"""


def test_a_finding_is_the_commands_and_leads_to_its_line_and_answers(page, desk_url, tmp_path):
    teacher = Teacher(page, desk_url).arrive().open(FILES).go("Check")
    audit(page, "before a check")
    page.evaluate(RUN_AND_CANCEL)
    teacher.button("Run the check").press("Enter")
    said = CliRunner().invoke(main, ["check", str(write(tmp_path / "week1", FILES)), "--json"])
    reports = json.loads(said.stdout)["assignments"].values()
    found = [each for report in reports for each in report["findings"] + report["warnings"]]
    assert {"mathematics", "solution"} <= {each["kind"] for each in found}
    teacher.button("Check again").wait_for()
    shown = page.locator(".finding > p:nth-child(2)").all_text_contents()
    assert sorted(shown) == sorted(each["message"] for each in found)
    audit(page, "findings")

    finding = next(each for each in found if each["kind"] == "solution")
    page.locator(".finding", has_text="solution, on").get_by_text("Open b.py, line 6").press(
        "Enter"
    )
    writer = Writer(teacher)
    expect(writer.editing("two/b.py")).to_be_focused()
    expect(page.locator(".cm-activeLine")).to_contain_text("3 * n")
    expect(page.get_by_label("Seed", exact=True)).to_have_value(str(finding["seed"]))
    expect(writer.preview.locator(".problem")).to_contain_text("Not so.")
    boxes = writer.preview.locator(".problem").get_by_role("textbox").all()
    assert [box.input_value() for box in boxes] == finding["answers"]

    writer.rewrite(FAULTY.replace("3 * n", "2 * n"))
    expect(writer.preview.locator(".problem .status.correct")).to_be_visible()
    teacher.go("Check")
    expect(page.get_by_text("Files have changed since this check.")).to_be_visible()
    teacher.button("Check again").click()
    expect(page.locator(".checked > li").nth(1)).to_contain_text("6 solved")
    expect(page.locator(".checked > li").nth(1).locator(".finding")).to_have_count(0)

    page.get_by_label("What to check").select_option("two")
    teacher.button("Check again").click()
    teacher.button("Publish it").click()
    expect(page.get_by_text("Only two was checked.")).to_be_visible()
    release = page.get_by_role("checkbox", name="two")
    release.press("Space")
    expect(page.get_by_text("solutions and grading scripts of two")).to_be_visible()
    expect(release).to_be_focused()
    audit(page, "publishing a course")
