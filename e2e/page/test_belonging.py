"""Whose work the page shows: namesake assignments, a teacher's changes, IDs, and signing out."""

import json
import shutil
import zipfile

from playwright.sync_api import expect

from answertree.host.building import build_scorm
from answertree.teaching.source import load
from e2e.axe import audit
from e2e.page.scripts import CHAIN, HANGS, ONE_ANSWER
from e2e.student import Student
from tests.disk import ROOT

SAMPLES = ROOT / "tests" / "files" / "samples"
STORED = "() => Object.fromEntries(Object.entries(localStorage))"

COURSE_SYSTEM = """<!doctype html>
<link rel="icon" href="data:,">
<script src="scorm12.js"></script>
<script>
  function launch(student_id) {
    document.querySelector("iframe")?.remove();
    window.API = new Scorm12API({ logLevel: 5 });
    API.loadFromJSON({ core: { student_id } }, "cmi");
    const frame = { src: "package/index.html", width: 900, height: 700 };
    document.body.append(Object.assign(document.createElement("iframe"), frame));
    return new Promise((loaded) => (document.querySelector("iframe").onload = () => loaded()));
  }
</script>
<body>
"""


def erase(student, *, with_copies=False):
    student.button("Sign out").click()
    student.button("Erase my work…").click()
    if with_copies:
        student.page.get_by_role("checkbox", name="Also erase the copy").check()
        audit(student.page, "erasing with a copy")
    student.button("Erase and sign out").click()
    expect(student.page.get_by_text("Your work has been erased")).to_be_visible()


def test_namesakes_leave_each_other_alone_and_a_moved_assignment_finds_its_own(page, publish):
    def visit(name, script):
        site = publish({"p1.py": script, "assignment.toml": "id = 'week1'"}, name)
        return Student(page, site.url).start()

    algebra = visit("algebra", CHAIN)
    algebra.answer_all(1, "a", "a2")
    physics = visit("physics", HANGS)
    physics.expect_answers(1, "")
    expect(page.get_by_role("alert")).to_contain_text("at /course/algebra/")
    audit(page, "work at another address")
    physics.button("No").click()
    expect(page.get_by_role("alert")).to_be_empty()
    physics.answer(1, 1, "p")
    erase(physics)

    moved = visit("moved", CHAIN)
    moved.expect_answers(1, "a", "a2", "")
    expect(moved.problem(1)).not_to_contain_text("previous attempt")
    algebra.start().expect_answers(1, "a", "a2", "")


def test_the_first_releases_storage_opens_whole_in_each_namesake_and_stays(page, publish):
    released = json.loads((SAMPLES / "format-1-browser.json").read_text())
    scripts = released["scripts"] | {"assignment.toml": "id = 'homework'"}
    one, other = (Student(page, publish(scripts, name).url) for name in ("one", "other"))
    page.goto(one.url)
    page.evaluate("(old) => void Object.assign(localStorage, old)", released["localStorage"])

    one.sign_in("130").expect_answers(1, "b", "b2", "last key")
    one.expect_answers(2, "7", "1 2; 3")
    one.click(1, 1, "a")
    one.expect_answers(1, "a", "a2", "a3")
    erase(one)
    expect(page.get_by_text("is still on this device")).to_be_visible()
    one.sign_in("130").expect_answers(1, "")
    assert page.evaluate(STORED).items() >= released["localStorage"].items()

    other.start("00130").expect_answers(1, "b", "b2", "last key")
    erase(other, with_copies=True)
    assert "last key" not in str(page.evaluate(STORED))
    other.sign_in("131").expect_answers(1, "pasted", "")


def test_a_teachers_changes_are_named_and_the_work_stays_within_reach(new_context, publish):
    page = new_context(service_workers="block").new_page()
    student = Student(page, publish({"p1.py": CHAIN, "p2.py": ONE_ANSWER}).url).start()
    student.answer_all(1, "a", "a2")
    student.answer(2, 1, "4")

    publish({"renamed.py": CHAIN, "assignment.toml": "id_pattern = 's[0-9]+'"})
    student.reload().expect_answers(1, "a", "a2", "")
    expect(page.get_by_role("alert")).to_contain_text("not of the form that your teacher now asks")
    expect(page.get_by_role("alert")).to_contain_text("has been removed or replaced")

    publish({"renamed.py": CHAIN, "assignment.toml": "salt = 'spring'"})
    student.reload().expect_answers(1, "")
    expect(page.get_by_role("alert")).to_contain_text("Your version of the problems has changed")
    page.get_by_text("Answers set aside", exact=True).click()
    expect(page.get_by_text("Problem 1, another version: a → a2")).to_be_visible()
    expect(page.get_by_text("The problem p2: 4")).to_be_visible()
    audit(page, "answers set aside")


def test_the_page_and_the_core_have_one_rule_for_an_id(page, publish):
    site = publish({"p1.py": CHAIN, "assignment.toml": r"id_pattern = '\d{,8}|[^\W\d]+'"})
    student = Student(page, site.url).start("001001")
    student.answer(1, 1, "a")
    for spelling in ("1001", "\ufeff1001\u200e"):
        student.start(spelling).expect_answers(1, "a", "")
    student.start("josé").expect_answers(1, "")

    cases = json.loads((SAMPLES / "ids.json").read_text())
    keys = page.evaluate("(typed) => typed.map(answertreePage.idKey)", list(cases))
    assert keys == list(cases.values())

    student.button("Sign out").click()
    student.button("Keep my work here").click()
    page.get_by_role("textbox", name="Student ID").fill("no 1")
    student.button("Start").click()
    expect(page.get_by_text("does not look like an ID")).to_be_visible()


def test_signing_out_reaches_every_tab_and_going_back_does_not_undo_it(context, publish):
    site = publish({"p1.py": CHAIN})
    one, other, away = (Student(context.new_page(), site.url).start() for _ in range(3))
    away.page.goto("about:blank")
    asleep = Student(context.new_page(), site.url)
    asleep.page.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    asleep.start()
    one.page.get_by_role("link", name="Problem 1").click()
    one.button("Sign out").click()
    one.button("Keep my work here").click()
    expect(other.button("Start")).to_be_visible()
    asleep.page.reload()
    expect(asleep.button("Start")).to_be_visible()

    for student in (one, away):
        student.page.go_back()
        for _ in range(2):
            expect(student.button("Start")).to_be_visible()
            expect(student.page.get_by_role("textbox", name="Student ID")).to_have_value("")
            student.page.reload()
    away.start().expect_answers(1, "")


def test_a_course_systems_second_student_starts_afresh_in_its_own_frame(page, publish, traffic):
    site = publish({"p1.py": ONE_ANSWER})
    root = site.host.root
    build_scorm(load(site.source, building=True), root / "package.zip")
    with zipfile.ZipFile(root / "package.zip") as package:
        package.extractall(root / "package")
    shutil.copy(ROOT / "node_modules" / "scorm-again" / "dist" / "scorm12.js", root)
    (root / "index.html").write_text(COURSE_SYSTEM)
    traffic.allowed.append(f"{site.host.origin}/")
    page.goto(site.host.origin)

    def launch(student_id):
        page.evaluate("(id) => launch(id)", student_id)
        student = Student(page.frames[-1], "")
        expect(student.page.get_by_role("textbox", name="Student ID")).to_have_value(student_id)
        return student

    first = launch("s1")
    first.page.get_by_role("checkbox", name="Remember me").check()
    first.sign_in("s1").answer(1, 1, "4")
    page.wait_for_function("API.cmi.core.score.raw === '100'")
    assert first.page.get_by_role("link", name="Work in a new tab").count() == 0

    launch("s2").sign_in("s2").expect_answers(1, "")
    assert page.evaluate("API.cmi.core.score.raw") == "0"
