"""The page and `grade` set, and mark, the same problems, whichever Python has the command.

ANSWERTREE_PYTHON names a second interpreter, with answertree installed in it, that must grade
alike. With it set the starter library gets all the seeds too, which takes some minutes.
"""

import base64
import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from answertree.files import Assignment, for_students, to_manifest
from answertree.problem import run
from answertree.teaching.source import load
from e2e.student import Student
from tests.disk import EXAMPLE, EXAMPLES, write

ASSIGNMENTS = sorted(path.parent for path in EXAMPLES.glob("*/assignment.toml"))
SEEDS = [130, 2**31 + 5, 20_261_234_567, *range(1, 48)]
OTHER_PYTHON = os.environ.get("ANSWERTREE_PYTHON")

# Python 3.11 reads no spaces in a fraction, and adds floats less carefully than 3.12 does.
SHARE = """
import fractions, random
guests = random.randint(3, 40)
print(f"What share of a cake does each of {guests} guests get?")
assert fractions.Fraction(input()) * guests == 1, "Cut again."
"""
TENTHS = """
total = sum([0.1] * 10)
print(f"Copy {total}.")
assert float(input()) == total, "Look again."
"""

# The site's own worker, spoken to directly: the page would spend most of its time drawing.
START_WORKER = """async () => {
  const site = JSON.parse(document.getElementById("answertree-site").textContent);
  const worker = new Worker(site.worker, { type: "module" });
  window.send = (message) => new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => {
      if (data.type === "ready" || data.type === "reply") resolve(data.text);
      if (data.type === "failed" || data.type === "crash") reject(new Error(JSON.stringify(data)));
    };
    worker.postMessage(message);
  });
  await send({ type: "start", plan: site.python, base: document.baseURI, useSnapshot: true });
}"""

PLAY = """async (requests) => {
  const call = async (text) => JSON.parse(await send({ type: "call", text }));
  let reply;
  for (const request of requests) reply = await call(request);
  while (reply.run) reply = await call(JSON.stringify({ op: "run", key: reply.run.key }));
  const { file } = await call(JSON.stringify({ op: "download" }));
  return JSON.stringify({ file, problems: reply.view.problems });
}"""


def graded(source, files):
    arguments = ["-m", "answertree", "grade", source, files, "--json"]
    printed = subprocess.check_output([sys.executable, *arguments])
    if OTHER_PYTHON:
        assert subprocess.check_output([OTHER_PYTHON, *arguments]) == printed
    students = json.loads(printed)["students"]
    # A question that differs from the page's, or a score that does, would be in the notes.
    assert [student for student in students if student["notes"]] == []
    return {student["id"]: student["scores"] for student in students}


def test_what_pythons_disagree_on_is_graded_as_the_page_showed_it(page, publish, tmp_path):
    site = publish({"a.py": SHARE, "b.py": TENTHS})
    student = Student(page, site.url).start("130")
    guests = student.problem(1).inner_text().partition("each of ")[2].split()[0]
    student.answer(1, 1, f"1 / {guests}")
    student.answer(2, 1, "1.0")
    assert page.locator(".problem .status").all_inner_texts() == ["Correct", "Correct"]
    assert graded(site.source, student.download_to(tmp_path / "130.json")) == {"130": [1, 1]}


def requests_for(assignment: Assignment, student: int) -> list[str]:
    """Open the assignment with the author's own answers: right ones and wrong ones in turn."""
    seed = assignment.seed_for(str(student))
    saved = []
    for problem in assignment.problems:
        cases = run(problem.script, seed, []).cases
        cases = (problem.solution and run(problem.solution, seed, []).cases) or cases
        answers = cases[student % len(cases)].answers
        inputs = [{"id": i, "value": text, "ready": True} for i, text in enumerate(answers)]
        saved.append({"seed": seed, "studentId": str(student), "inputs": inputs})
    marked = for_students(assignment, solutions=True)
    manifest = to_manifest(marked)  # the grading scripts in the students' place, and no solutions
    file = base64.b64encode(json.dumps(saved).encode()).decode()
    return [
        json.dumps({"op": "open", "assignment": manifest, "student": str(student)}),
        json.dumps({"op": "import", "file": file, "at": 1}),
    ]


@pytest.mark.parametrize("example", ASSIGNMENTS, ids=lambda path: path.name)
def test_questions_and_scores_are_the_same_on_many_seeds(example, page, publish, tmp_path):
    assignment = replace(load(example).assignment, id_pattern="")
    site = publish(example, solutions=True)
    page.route("**/assets/page.*", lambda route: route.fulfill(content_type="text/javascript"))
    page.goto(site.url)
    page.evaluate(START_WORKER)
    shown = {}
    for student in SEEDS if OTHER_PYTHON or example == EXAMPLE else SEEDS[:5]:
        played = json.loads(page.evaluate(PLAY, requests_for(assignment, student)))
        write(tmp_path / "class", {f"{student}.json": played["file"]})
        assert all(each["inputs"][0]["digest"] for each in json.loads(played["file"])), student
        assert all(problem["parts"][0]["answered"] for problem in played["problems"]), student
        shown[str(student)] = [problem["score"] for problem in played["problems"]]
    assert graded(example, tmp_path / "class") == shown
    scores = {score for each in shown.values() for score in each}
    assert 1 in scores
    assert len(scores) > 2
