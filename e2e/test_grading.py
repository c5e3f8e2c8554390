"""The command scores a download as the real page scored it.

Set ANSWERTREE_STUDENTS=50 for the whole sample, which takes some minutes.
"""

import os
import re

from answertree.fields import Kind
from answertree.host.source import load
from answertree.problem import run
from e2e.student import Student
from tests.host.grade.course import grade
from tests.host.grade.sample import EXAMPLE, STUDENTS, typed_by

SAMPLE = STUDENTS[38:] + STUDENTS[:38]  # both kinds of ID come early
COUNT = int(os.environ.get("ANSWERTREE_STUDENTS", "3"))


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


def percent_shown(student, number):
    status = student.problem(number).locator(".status").first.inner_text()
    found = re.search(r"(\d+)%", status)
    return int(found[1]) if found else 100 if status == "Correct" else 0


def test_the_command_gives_the_scores_that_the_page_showed(new_context, publish, tmp_path):
    site, assignment = publish(EXAMPLE), load(EXAMPLE).assignment
    scored = [n for n, problem in enumerate(assignment.problems, 1) if not problem.grading]
    shown = {}
    for name in SAMPLE[:COUNT]:
        computer = new_context(service_workers="block")
        student = Student(computer.new_page(), site.url).start(name)
        for number, problem in enumerate(assignment.problems, 1):
            work(student, number, problem, assignment.seed_for(name))
        student.download_to(tmp_path / "class" / f"{name}.json")
        shown[name] = [percent_shown(student.wait(), number) for number in scored]
        computer.close()

    students = grade(EXAMPLE, tmp_path / "class")["students"]

    assert {s["id"]: [round(100 * s["scores"][n - 1]) for n in scored] for s in students} == shown
    assert [student["notes"] for student in students] == [[]] * COUNT
    assert {0, 100} < {percent for percents in shown.values() for percent in percents}
