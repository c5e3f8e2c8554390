"""The page's own core makes the files, and the command must give the scores that it showed."""

import json

from answertree.teaching.source import load
from tests.disk import EXAMPLE
from tests.host.grade.course import grade
from tests.host.grade.sample import STUDENTS, worked


def test_the_command_and_the_page_agree_on_fifty_students(tmp_path):
    assignment = load(EXAMPLE).assignment
    shown = {}
    for student in STUDENTS:
        tab = worked(assignment, student)
        (tmp_path / f"{student}.json").write_text(json.dumps(tab.download()))
        shown[student] = tab.reply["view"]["problems"]

    students = grade(EXAMPLE, tmp_path)["students"]

    assert sorted(student["id"] for student in students) == sorted(STUDENTS)
    kinds = set()
    for student in students:
        assert student["notes"] == []
        both = zip(assignment.problems, shown[student["id"]], student["scores"], strict=True)
        for problem, view, score in both:
            assert view["score"] == (None if problem.grading else score), (student, problem.id)
            kinds.add((view["status"], score > 0))
    assert kinds >= {("correct", True), ("partial", True), ("started", True), ("new", False)}
