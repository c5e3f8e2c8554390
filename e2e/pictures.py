"""Takes the manual's pictures of the real page and desk: `python -m e2e.pictures`.

The desk's follow docs/teachers.md, with the script that it gives.
"""

import json
import re
import tempfile
from base64 import b64decode
from pathlib import Path

from playwright.sync_api import Locator, Page, expect, sync_playwright

from answertree.files import Assignment, Problem, write_saved
from answertree.host.building import build_site
from answertree.host.kit import kit_for_building_the_desk
from answertree.problem import run
from answertree.teaching.desk.site import desk_files
from answertree.teaching.site.output import write_folder
from answertree.teaching.source import load
from answertree.teaching.source.starter import starter_contents
from bench.make_class import saved_problem
from e2e.browsers import PATIENCE_MS, launch_options
from e2e.desk.grading import Grading
from e2e.desk.writer import Writer
from e2e.hosting import Host
from e2e.student import Student
from tests.disk import EXAMPLE, ROOT, write
from tests.host.manual.pages import PAGES

FOLDER = ROOT / "docs" / "pictures"
WIDTH, SHARPNESS = 1280, 1.25
PROOF = "Write them as $2j + 1$ and $2k + 1$.\nTheir sum is $2(j + k + 1)$, which is even."


def take(page: Page, name: str, around: Locator | None = None, height: int = 640) -> None:
    """Save the top of the page, or one part of it. Playwright itself cannot write WebP."""
    page.set_viewport_size({"width": WIDTH, "height": height})
    page.mouse.move(0, 0)
    page.evaluate("scrollTo(0, 0), document.fonts.ready")
    page.screenshot(animations="disabled")  # ends any transition
    clip = around.bounding_box() if around else {"x": 0, "y": 0, "width": WIDTH, "height": height}
    options = {"format": "webp", "quality": 75, "clip": {**clip, "scale": SHARPNESS}}
    picture = page.context.new_cdp_session(page).send("Page.captureScreenshot", options)
    write(FOLDER, {f"{name}.webp": b64decode(picture["data"])})


def as_a_student(page: Page, host: Host, scratch: Path) -> None:
    build_site(load(EXAMPLE, building=True), host.root / "algebra")
    student = Student(page, f"{host.origin}/algebra/").start("130")
    student.answer_all(1, "5", "[1, 2]")
    student.answer(1, 1, "3")
    student.wait_until_stored()
    take(page, "going-back", height=720)

    source = load(write(scratch / "roots", starter_contents(scratch / "roots")), building=True)
    build_site(source, host.root / "roots")
    problem = Student(page, f"{host.origin}/roots/").start("130").problem(1)
    script, seed = source.assignment.problems[0].script, source.assignment.seed_for("130")
    factors, roots, _ = (blank.right for blank in run(script, seed, []).prompts[0].blanks)
    for number, text in enumerate((factors, roots.strip("{}").split(",")[0], "x < 0"), 1):
        problem.get_by_label(f"Answer 1, blank {number}").fill(text)
    page.keyboard.press("Enter")
    student.wait()
    take(page, "blanks", problem, height=900)


def as_a_teacher(page: Page, host: Host, scratch: Path) -> None:
    write_folder(host.root / "desk", desk_files(kit_for_building_the_desk()))
    [script] = (each.text for each in PAGES["teachers"].examples if each.language == "python")
    teacher = Grading(page, f"{host.origin}/desk/").arrive().start_from("A first assignment")
    writer = Writer(teacher)
    writer.add_problem("A garden")
    writer.rewrite(script)
    expect(writer.preview.get_by_text("A rectangular garden")).to_be_visible()
    writer.settled()
    teacher.wait_until_stored()
    take(page, "write", height=480)

    writer.rewrite(script.replace("(3,", "(0,"))
    teacher.go("Check").button("Run the check").click()
    finding = page.get_by_role("button", name=re.compile(r"^Open .*\.py, line"))
    finding.wait_for()
    take(page, "check")

    finding.click()
    writer.rewrite(script)
    writer.add_problem("Two odd numbers", "New proof or essay")
    teacher.go("Check").button("Check again").click()
    teacher.button("Publish it").click()
    teacher.button("Download site").wait_for()
    take(page, "publish", height=672)

    assignment = load(write(scratch / "saved", teacher.saved())).assignment
    students = [str(number) for number in range(130, 136)]
    files = {f"{student}.json": work_of(assignment, student) for student in students[:4]}
    teacher.go("Grade").roster("id\n" + "\n".join(students))
    teacher.submit(files | {"134.json": files["130.json"]})
    teacher.button("Start marking").wait_for()
    teacher.settled()
    take(page, "grade", height=792)

    teacher.button("Start marking").click()
    teacher.points("130").fill("1")
    teacher.comment("130").fill("Clear and complete.")
    teacher.settled()
    teacher.wait_until_stored()
    take(page, "mark", height=611)


def work_of(assignment: Assignment, student: str) -> str:
    """Each student leaves out a different blank, or none."""

    def answer(problem: Problem) -> str:
        blanks = run(problem.script, assignment.seed_for(student), []).prompts[0].blanks
        texts = ["" if n == int(student) % 4 else blank.right for n, blank in enumerate(blanks)]
        return json.dumps(texts) if texts else PROOF

    return write_saved(
        [saved_problem(assignment, each, student, (answer(each),)) for each in assignment.problems]
    )


def main() -> None:
    expect.set_options(timeout=PATIENCE_MS)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        host = Host(Path(scratch) / "www")
        browser = playwright.chromium.launch(**launch_options(bare=True))
        for part in (as_a_student, as_a_teacher):
            with browser.new_page(locale="en-GB") as page:
                page.set_default_timeout(PATIENCE_MS)
                part(page, host, Path(scratch))
        host.stop()


if __name__ == "__main__":
    main()
