"""The command scores a download as the real page scored it."""

import json
import re

from playwright.sync_api import expect

from answertree.fields import Kind
from answertree.problem import run
from answertree.teaching.source import load
from e2e.student import Student
from tests.disk import EXAMPLE
from tests.host.grade.course import grade
from tests.host.grade.sample import STUDENTS, typed_by, worked

TYPISTS = STUDENTS[38:41]  # both kinds of ID; typing everything is too slow for all fifty


def work(student, number, problem, seed):
    typed = typed_by(problem, seed)
    prompts = run(problem.script, seed, typed).prompts
    for answer, (prompt, text) in enumerate(zip(prompts, typed, strict=False), 1):
        if prompt.field.kind not in (Kind.CHECKBOX, Kind.RADIO):
            student.answer(number, answer, text)
        elif text in prompt.field.parameters:
            student.field(number, answer).get_by_role("radio", name=text).check()
            student.page.keyboard.press("Enter")
        elif prompt.field.kind is Kind.CHECKBOX and text.lower() in ("true", "false"):
            student.field(number, answer).set_checked(text.lower() == "true")
            student.field(number, answer).press("Enter")
        student.wait()


def percents_shown(student):
    statuses = student.wait().page.locator(".problem .status").all_inner_texts()
    found = [(status, re.search(r"(\d+)%", status)) for status in statuses]
    return [int(part[1]) if part else 100 * (status == "Correct") for status, part in found]


def assert_graded_as_shown(folder, shown):
    problems = load(EXAMPLE).assignment.problems
    scored = [index for index, problem in enumerate(problems) if not problem.grading]
    students = grade(EXAMPLE, folder)["students"]
    on_page = {name: [percents[index] for index in scored] for name, percents in shown.items()}
    assert {s["id"]: [round(100 * s["scores"][i]) for i in scored] for s in students} == on_page
    assert [student["notes"] for student in students] == [[]] * len(shown)
    assert {0, 100} < {percent for percents in on_page.values() for percent in percents}


def test_the_command_gives_the_scores_that_the_page_showed(new_context, publish, tmp_path):
    site, assignment = publish(EXAMPLE), load(EXAMPLE).assignment
    shown = {}
    for name in TYPISTS:
        computer = new_context(service_workers="block")
        student = Student(computer.new_page(), site.url).start(name)
        for number, problem in enumerate(assignment.problems, 1):
            work(student, number, problem, assignment.seed_for(name))
        student.download_to(tmp_path / "class" / f"{name}.json")
        shown[name] = percents_shown(student)
        computer.close()
    assert_graded_as_shown(tmp_path / "class", shown)


def test_the_page_and_the_command_score_fifty_students_files_alike(page, publish, tmp_path):
    site, assignment = publish(EXAMPLE), load(EXAMPLE).assignment
    student, shown = Student(page, site.url).start("1"), {}
    (tmp_path / "class").mkdir()
    for name in STUDENTS:
        saved = worked(assignment, name).download()
        (tmp_path / "class" / f"{name}.json").write_text(json.dumps(saved))
        student.open(saved)
        student.button(f"Switch to {name}").click()  # which spares a reload of Python
        expect(page.get_by_role("textbox", name="Student ID")).to_have_value(name)
        page.get_by_text("Your file is open").wait_for()
        shown[name] = percents_shown(student)
    assert_graded_as_shown(tmp_path / "class", shown)
