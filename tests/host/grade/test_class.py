"""A class of 500, with every kind of trouble mixed in."""

import json
import random
import socket

import pytest

from answertree.problem import run
from answertree.teaching.source import load
from bench.make_class import make_class, make_file
from tests.disk import write
from tests.host.grade.course import SCRIPTS, SETTINGS, grade
from tests.teaching.grading.zips import zip_of, zip_of_zeros

# Each stands in for one answer of a file that is otherwise right: problem, answer, and a note.
HOSTILE = {
    "endless loop": (2, "0", "Problem 3 ran out of time"),
    "power, guarded": (0, "9**9**9", None),
    "power": (1, "9**9**9", "Problem 2 ran out of time"),
    "memory hog": (1, "[bytes(10**8) for _ in range(10**4)]", "Problem 2 ran out of memory"),
    "sys.exit, guarded": (0, "__import__('sys').exit(0)", None),
    "sys.exit": (1, "__import__('sys').exit(0)", None),
    "os._exit": (1, "__import__('os')._exit(0)", "Problem 2 crashed"),
    "sleep": (1, "__import__('time').sleep(9999)", "Problem 2 ran out of time"),
    "flood": (1, "print('x' * 10**8)", "problem 2 failed"),
    "writes a file, guarded": (0, "open({canary!r}, 'w')", None),
    "leaves state behind": (1, "setattr(__import__('random'), 'randint', max)", None),
    # With the guard off, only the sandbox stands in the way of these.
    "writes a file": (1, "open({canary!r}, 'w') and {right}", None),
    "reads a friend's": (1, "open({friend!r}).read() and {right}", None),
    "calls out": (1, "__import__('socket').create_connection({address!r}) and {right}", None),
    "runs a program": (1, "__import__('subprocess').run(['touch', {canary!r}]) and {right}", None),
}
ODD = {
    "bom.json": lambda text: text.encode("utf-8-sig"),
    "utf-16.json": lambda text: text.encode("utf-16"),
    "notepad.json.txt": lambda text: json.dumps(json.loads(text), indent=2).replace("\n", "\r\n"),
    "deep/er/no ending": lambda text: text,
    "own code.json": lambda text: json.dumps([{**p, "code": "pass"} for p in json.loads(text)]),
    "bad tree.json": lambda text: json.dumps([{**p, "answerTree": 1} for p in json.loads(text)]),
    "reordered.json": lambda text: json.dumps(json.loads(text)[::-1]),
    "one more.json": lambda text: json.dumps([*json.loads(text), {"problemId": "x", "inputs": []}]),
    "zipped.zip": lambda text: zip_of({"work.json": text}),
}
BROKEN = {
    "scan.pdf": (b"%PDF-1.7\n", "PDF"),
    "essay.docx": (zip_of({"[Content_Types].xml": ""}), "office document"),
    "empty.json": (b"", "empty"),
    "cut.json": (b'[{"seed": "1", "inputs": [', "cut short"),
    "other.json": (b'{"name": "a package"}', "does not hold saved answers"),
    "deep.json": (b"[" * 100_000, "too deeply"),
    "noise.json": (random.Random(0).randbytes(5000), "does not hold saved answers"),
    "huge.json": (b" " * 11_000_000, "too large"),
    "no seed.json": (b'[{"inputs": []}]', "no seed"),
    "week 2.json": (b'[{"assignmentId": "week-2", "seed": "1", "inputs": []}]', '"week-2"'),
    "half.zip": (zip_of({"a.json": "[]"})[:50], "damaged"),
    "__MACOSX/._a.json": (b"\0\5\26\7", "system file"),
}


class Class:
    """The files, and what each should come to."""

    def __init__(self, folder, address, size=500):
        self.source = write(folder / "hw", {**SCRIPTS, "assignment.toml": SETTINGS})
        self.assignment = load(self.source).assignment
        self.folder, self.canary = folder / "in", folder / "canary"
        self.honest = make_class(self.assignment, self.folder, size)
        self.students, self.scores, self.notes = {}, {}, {}
        targets = {"canary": str(self.canary), "friend": str(next(self.folder.iterdir()))}
        for name, (problem, answer, note) in HOSTILE.items():
            work = self._all_right(name)
            entry = work[problem]["inputs"][0]
            entry["value"] = answer.format(right=entry["value"], address=address, **targets)
            self._add(name, work, [int(index != problem) for index in range(3)], note)
        work = self._all_right("unanswered matrix")
        work[0]["inputs"][1] |= {"value": "", "ready": False}
        self._add("unanswered matrix", work, [0.5, 1, 1])
        self._add("fewer", self._all_right("fewer")[:1], [1, 0, 0], "problems 2, 3")
        work = self._all_right("twice")
        self._add("twice (1)", work, [1, 1, 1], "the latest counts")
        write(self.folder, {"twice.json": json.dumps(work[:1])})
        for number, (name, save) in enumerate(ODD.items(), 900):
            text, self.honest[str(number)] = make_file(self.assignment, str(number))
            write(self.folder, {name: save(text)})
        write(self.folder, {name: data for name, (data, _) in BROKEN.items()})
        write(self.folder, {"bomb.zip": zip_of_zeros(1, 10_000)})

    def _all_right(self, name):
        student = self.students[name] = str(100 + len(self.students))
        ids = {"assignmentId": "hw", "studentId": student, "seed": student}
        cases = {p.id: run(p.script, int(student), ()).cases[0] for p in self.assignment.problems}
        return [
            {**ids, "problemId": problem, "inputs": [{"value": text} for text in case.answers]}
            for problem, case in cases.items()
        ]

    def _add(self, name, work, scores, note=None):
        write(self.folder, {f"{name}.json": json.dumps(work)})
        self.scores[f"{name}.json"], self.notes[f"{name}.json"] = scores, note


def test_every_honest_score_is_right_and_every_other_file_is_accounted_for(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        made = Class(tmp_path, server.getsockname())
        result = grade(made.source, made.folder)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert not made.canary.exists()

    by_file = {student["file"]: student for student in result["students"]}
    honest = [student for file, student in by_file.items() if file not in made.scores]
    assert {student["id"]: student["scores"] for student in honest} == made.honest
    assert [student["file"] for student in honest if student["notes"]] == ["one more.json"]
    assert {file: by_file[file]["scores"] for file in made.scores} == made.scores
    for file, note in made.notes.items():
        assert (note or "") in " ".join(by_file[file]["notes"]), file

    reasons = {name.split("/")[0]: reason for name, (_, reason) in BROKEN.items()}
    reasons |= {"bomb.zip/0.json": "10.0 GB", "twice.json": "twice (1).json was graded"}
    assert {rejection["file"] for rejection in result["rejected"]} == reasons.keys()
    for rejection in result["rejected"]:
        assert reasons[rejection["file"]] in rejection["reason"]
    files = [path for path in made.folder.rglob("*") if path.is_file()]
    assert len(result["students"]) + len(result["rejected"]) == len(files)
