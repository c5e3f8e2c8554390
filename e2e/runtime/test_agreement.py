"""The browser's Python and the teacher's must set, and mark, the same problems."""

import base64
import json
from dataclasses import replace

import pytest

from answertree.files import for_students, to_manifest
from answertree.problem import run
from answertree.teaching.source import load
from answertree.worksheet import Port
from tests.disk import ROOT

EXAMPLES = sorted(path.parent for path in ROOT.glob("examples/*/*.toml"))
SEEDS = [*range(1, 48), 130, 2**31 + 5, 20_261_234_567]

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
  return JSON.stringify(reply.view.problems);
}"""


def play_under_cpython(requests):
    port = Port()
    for request in requests:
        reply = json.loads(port.handle(request))
    while reply["run"]:
        reply = json.loads(port.handle(json.dumps({"op": "run", "key": reply["run"]["key"]})))
    return reply["view"]["problems"]


def requests_for(assignment, student):
    """Open the assignment with the author's own answers: right ones and wrong ones in turn."""
    seed = assignment.seed_for(str(student))
    saved = []
    for problem in assignment.problems:
        cases = run(problem.solution or problem.script, seed, []).cases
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


def as_seen(problem):
    """Leave out the author's traceback, whose layout changes with Python's version."""
    return problem | {"traceback": ""}


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_text_and_scores_are_the_same_in_the_browser_for_50_seeds(example, page, publish):
    assignment = replace(load(example).assignment, id_pattern="")
    site = publish(example, solutions=True)
    page.route("**/assets/page.*", lambda route: route.fulfill(content_type="text/javascript"))
    page.goto(site.url)
    page.evaluate(START_WORKER)
    scores = set()
    for student in SEEDS:
        requests = requests_for(assignment, student)
        page.evaluate(f"(requests) => {{ window.played = ({PLAY})(requests); }}", requests)
        expected = play_under_cpython(requests)  # while the browser works
        for found, wanted in zip(json.loads(page.evaluate("played")), expected, strict=True):
            assert as_seen(found) == as_seen(wanted), student
        assert all(problem["parts"][0]["answered"] for problem in expected), student
        scores |= {problem["score"] for problem in expected}
    assert 1 in scores
    assert len(scores) > 2
