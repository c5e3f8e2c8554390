"""The class with every kind of trouble, held to what tests/host/grade asks of the command."""

import socket

import pytest

from e2e.desk.grading import Grading
from e2e.desk.teacher import PATIENCE_MS
from tests.host.grade.course import SCRIPTS, SETTINGS
from tests.host.grade.test_class import BROKEN, Class
from tests.teaching.grading.zips import zip_of


def test_the_hostile_class_gets_the_commands_grades(page, desk_url, tmp_path):
    desk = Grading(page, desk_url).arrive().open({**SCRIPTS, "assignment.toml": SETTINGS}, "hw")
    with socket.create_server(("127.0.0.1", 0)) as server:
        made = Class(tmp_path, server.getsockname(), size=5)
        paths = [path for path in made.folder.rglob("*") if path.is_file()]
        files = {path.relative_to(made.folder).as_posix(): path.read_bytes() for path in paths}
        desk.go("Grade").submit({"class.zip": zip_of(files)})
        desk.button("Cancel").click()
        desk.sees("Not graded yet.")
        assert desk.button("Download grades").count() == 0
        desk.roster("id\n" + "\n".join(made.honest))
        desk.button("Grade now").press("Enter")
        desk.sees(f"A class list of {len(made.honest)} students")
        page.wait_for_selector('[aria-label="Grades"]', timeout=4 * PATIENCE_MS)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()

    worth = {problem.id: problem.points for problem in made.assignment.problems}
    rows = {row["file"].removeprefix("class.zip/"): row for row in desk.rows()}
    scores = {file: [float(row[n]) / worth[n] for n in worth] for file, row in rows.items()}
    assert {rows[f]["id"]: scores[f] for f in rows if f not in made.scores} == made.honest
    assert {file: scores[file] for file in made.scores} == made.scores
    assert [
        file for file, note in made.notes.items() if (note or "") not in rows[file]["notes"]
    ] == []

    page.get_by_role("button", name="Files not graded").click()
    for name, (_, reason) in BROKEN.items():
        desk.sees("system file" if "/" in name else f"class.zip/{name}")
        desk.sees(reason)
    assert page.get_by_role("row").count() == 1 + len(paths) - len(rows)
