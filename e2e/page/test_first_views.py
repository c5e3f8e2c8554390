"""With a pool, the page shows a new student's questions and takes answers before Python is up."""

import gzip
import json
import shutil
import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from answertree.files import to_manifest
from answertree.host.building import build_single_file
from answertree.teaching.source import load
from e2e.page.blank_scripts import OPTIONS
from e2e.page.test_blanks import blank, place_on_plot
from e2e.student import Student, answers_in
from e2e.test_one_python import PLAY, START_WORKER
from tests.disk import EXAMPLES, ROOT, write

SAMPLE = json.loads((ROOT / "tests/files/samples/pool-seeds.json").read_text(encoding="utf-8"))
DRAWN = """
import random
print(f"Number {random.randint(1, 10**9)}: is $x^2$ even?")
assert input() == "yes"
assert input("Sure?") == "sure"
"""
TAGGED = {
    "matrix": ("#matrix", "[[[1,2],[3,4]]]"),
    "radio": ("#radio(red, green)", "green"),
    "checkbox": ("#checkbox", "true"),
    "textarea": ("#textarea", "two\nlines"),
}
_QUESTIONS = "[...document.querySelectorAll('[data-problem]')].map((each) => each.outerHTML)"


@contextmanager
def python_held_back(host):
    arrived = threading.Event()

    def hold(path, answer):
        if "/worker." in path:
            arrived.wait(300)
        return answer

    host.meddle = hold
    try:
        yield
    finally:
        arrived.set()


@pytest.fixture
def page(new_context):
    return new_context(service_workers="block").new_page()


def sign_in(student, name):
    student.page.get_by_role("textbox", name="Student ID").fill(name)
    student.button("Start").click()
    student.button("Yes, continue").click()


def sign_out(student):
    student.button("Sign out").click()
    student.page.get_by_role("dialog").locator("[data-action=sign-out]").click()


def test_every_first_view_in_a_pool_is_the_one_that_python_then_draws(page, publish):
    site = publish({"a.py": DRAWN, "b.py": OPTIONS, "assignment.toml": SAMPLE["settings"]})
    student, first = Student(page, site.url), {}
    with python_held_back(site.host):
        page.goto(site.url, wait_until="domcontentloaded")
        for name, seed in SAMPLE["seeds"].items():
            site.host.requests.clear()
            sign_in(student, name)
            expect(student.field(1, 1)).to_be_editable()
            [fetched] = (path for path in site.host.requests if "/view-" in path)
            assert f"/view-{seed}." in fetched
            first[seed] = name, page.evaluate(_QUESTIONS)
            sign_out(student)
        expect(page.locator("html")).to_have_attribute("data-python", "loading")
    assert set(first) == set(load(site.source).assignment.seeds)
    assert len({questions[0] for _, questions in first.values()}) == 4

    for view in site.folder.glob("assets/view-*"):
        view.unlink()  # so what comes next is Python's own, and a missing file does no harm
    for name, questions in first.values():
        student.sign_in(name)
        assert page.evaluate(_QUESTIONS) == questions
        sign_out(student)


def test_the_same_holds_for_the_whole_starter_library(page, publish, tmp_path):
    settings = shutil.copytree(EXAMPLES / "gallery", tmp_path / "gallery") / "assignment.toml"
    settings.write_bytes(b"pool = 2\n" + settings.read_bytes())
    site = publish(settings.parent)
    assignment = load(site.source).assignment
    page.route("**/assets/page.*", lambda route: route.fulfill(content_type="text/javascript"))
    page.goto(site.url)
    page.evaluate(START_WORKER)
    for seed in (1, 2):
        name = next(str(n) for n in range(99) if assignment.seed_for(str(n)) == seed)
        opening = {"op": "open", "assignment": to_manifest(assignment), "student": name}
        live = json.loads(page.evaluate(PLAY, [json.dumps(opening)]))["problems"]
        [file] = site.folder.glob(f"assets/view-{seed}.*")
        first = json.loads(gzip.decompress(file.read_bytes()))["problems"]
        assert first == [each | {"revision": 0} for each in live]


def test_every_kind_of_answer_is_stored_at_once_and_checked_when_python_arrives(page, publish):
    scripts = {"p1.py": OPTIONS, "p2.py": DRAWN, "assignment.toml": "pool = 2"}
    for number, (tag, right) in enumerate(TAGGED.values(), 3):
        scripts[f"p{number}.py"] = f"got = input('Well?')  {tag}\nassert got == {right!r}, got"
    site = publish(scripts)
    student = Student(page, site.url)
    with python_held_back(site.host):
        page.goto(f"{site.url}?id=130", wait_until="domcontentloaded")
        blank(student, 1).fill("Parabola")
        blank(student, 2).select_option("upwards")
        blank(student, 3).get_by_role("radio", name="2x", exact=True).check()
        for name in ("convex", "even"):
            blank(student, 4).get_by_role("checkbox", name=name).check()
        for name in ("Differentiate", "Solve f'(x) = 0", "Test the sign of f''"):
            student.button(f"Add {name}").click()
        for row, label in (("f(2)", "four"), ("f(3)", "nine")):
            blank(student, 6).get_by_label(row, exact=True).select_option(label=label)
        for x, y in ((0, 0), (2, 4)):
            page.locator("[data-plot]").click(position=place_on_plot(student, x, y))
        for number, text in ((2, "yes"), (3, "1 2; 3 4"), (6, "two\nlines")):
            student.field(number, 1).click()
            page.keyboard.type(text)
            page.keyboard.press("Control+Enter")
        student.problem(4).get_by_role("radio", name="green").check()
        student.problem(5).get_by_role("checkbox").check()
        student.part(5, 1).get_by_role("button", name="Check").click()
        expect(student.problem(2)).to_have_attribute("aria-busy", "true")

        page.reload(wait_until="domcontentloaded")
        expect(student.field(2, 1)).to_have_value("yes")
        expect(blank(student, 7)).to_have_value("(0, 0), (2, 4)")
        expect(page.locator("html")).to_have_attribute("data-python", "loading")
    student.wait()
    expect(student.part(1, 1).locator(".blank [data-icon=tick]")).to_have_count(7)
    student.answer(2, 2, "sure")
    expected = [["yes", "sure"], *([right] for _, right in TAGGED.values())]
    assert answers_in(student.download())[1:] == expected


def test_an_impatient_student_is_told_the_truth_and_keeps_sight_of_their_answer(page, publish):
    site = publish({"a.py": DRAWN, "assignment.toml": "pool = 1"})
    student, summary = Student(page, site.url), page.get_by_role("region", name="Your work")
    with python_held_back(site.host):
        page.goto(f"{site.url}?id=130", wait_until="domcontentloaded")
        expect(summary).to_contain_text("0 of 1 points")
        student.button("Download").click()
        student.field(1, 1).fill("yes")
        expect(summary).to_contain_text("In progress")
        page.keyboard.press("Enter")
        expect(student.part(1, 1)).to_contain_text("Not checked yet: waiting for Python")
        expect(summary).not_to_contain_text("points")
        page.keyboard.type("sure")
        page.wait_for_function("Object.values(localStorage).some((text) => /sure/.test(text))")

        page.reload(wait_until="domcontentloaded")
        expect(student.field(1, 1)).to_have_value("yes")
        expect(student.part(1, 1)).to_contain_text("Not checked yet")
    student.wait().expect_answers(1, "yes", "sure")
    expect(student.problem(1)).not_to_contain_text("waiting for Python")


def test_a_first_view_never_stands_in_for_work_or_under_a_refused_id(page, publish):
    site = publish({"a.py": DRAWN, "assignment.toml": "pool = 2\nid_pattern = '[0-9]+'"})
    student = Student(page, site.url).start("130")
    student.answer_all(1, "yes", "no")
    student.wait_until_stored()
    # Now the work is on the disk alone, with no last view.
    page.goto(f"{site.url}licences.txt")
    page.evaluate("localStorage.clear()")
    page.add_init_script(
        """new MutationObserver(() => {
          if (document.querySelector("[data-field]")?.value === "") sessionStorage.blank = "seen";
        }).observe(document, { childList: true, subtree: true })"""
    )
    student.start("130").expect_answers(1, "yes", "no")
    assert page.evaluate("sessionStorage.blank") is None

    site.host.requests.clear()
    page.goto(f"{site.url}?id=13o")
    expect(page.get_by_role("textbox", name="Student ID")).to_have_attribute("aria-invalid", "true")
    assert not any("/view-" in path for path in site.host.requests)


def test_a_single_file_carries_its_first_views(page, traffic, tmp_path):
    source = write(tmp_path / "hw", {"a.py": DRAWN, "assignment.toml": "pool = 2"})
    build_single_file(load(source), file := tmp_path / "hw.html")
    traffic.allowed.append(file.as_uri())
    page.add_init_script("Worker = class extends EventTarget { postMessage() {} terminate() {} }")
    page.goto(f"{file.as_uri()}?id=130")
    expect(Student(page, "").problem(1)).to_contain_text("Number")
    expect(page.locator("html")).to_have_attribute("data-python", "loading")
