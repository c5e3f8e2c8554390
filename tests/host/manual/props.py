"""What the manual takes a reader to have at hand: an assignment, a class, and the class's files."""

import json
import shutil
import zipfile
from pathlib import Path

from answertree.files import Problem, write_saved
from answertree.problem import run
from answertree.teaching.source import load
from bench.make_class import saved_problem
from tests.disk import EXAMPLES, write

SUM = """\
import random
from answertree.author import ask_number, expect, require

a = random.randint(2, 99)
expect(a + 1)
require(ask_number(f"What is ${a} + 1$?") == a + 1, "Count on by one.")
"""
WEEK = {
    "sum.py": SUM,
    "proof.py": "input('Prove it.')  #textarea",
    "assignment.toml": """\
problem = [{ script = "sum.py" }, { script = "proof.py", points = 6, manual = true }]
""",
}
# The files that each block of settings speaks of.
BESIDE = {
    "week3/assignment.toml": {
        "eigenvectors.py": "import _common\ninput(open('data/sizes.csv').read())",
        "_common.py": "",
        "data/sizes.csv": "1,2",
    },
    "calculus/course.toml": {},  # the page has made its weeks
    "numeric/assignment.toml": {"graph.py": "import networkx, numpy\ninput()"},
}


def supply(words: list[str]) -> None:
    """Put in the current folder whatever a command reads that no example has made."""
    for word in words[1:]:
        if words[0] == "init" or Path(word).exists():
            continue
        if word == "week1":
            write(Path(word), WEEK)
        elif word.startswith("examples/"):
            shutil.copytree(EXAMPLES.parent / word, word)
        elif word == "class.csv":
            Path(word).write_text("id,name\n130,Student 130\n131,Student 131\n")
        elif word == "submissions.zip":
            _hand_in(Path(words[1]), Path(word))


def _hand_in(source: Path, to: Path) -> None:
    """Student 130 hands in their work, and 131 a PDF."""
    assignment = load(source).assignment
    seed = assignment.seed_for("130")
    saved = [saved_problem(assignment, p, "130", _answers(p, seed)) for p in assignment.problems]
    with zipfile.ZipFile(to, "w") as archive:
        archive.writestr("130.json", write_saved(saved))
        archive.writestr("131.pdf", b"%PDF-1.7\n")


def _answers(problem: Problem, seed: int) -> tuple[str, ...]:
    start = run(problem.script, seed, [])
    if start.cases:
        return start.cases[0].answers
    return (json.dumps([blank.right for blank in start.prompts[0].blanks]),)
