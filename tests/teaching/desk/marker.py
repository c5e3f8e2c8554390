"""A teacher at the Grade tab, who keeps what the page would: the files, choices and marks."""

import csv
import io
import json
from itertools import count

from tests.disk import write
from tests.teaching.desk.asking import Asker
from tests.teaching.grading.making import WORD, file_of, ours

PROOF = 'input("Why is $2$ even?")\n'
SETTINGS = """\
id = "hw"
[[problem]]
script = "word.py"
points = 4
[[problem]]
script = "proof.py"
points = 6
manual = true
"""
HOMEWORK = {"assignment.toml": SETTINGS, "word.py": WORD, "proof.py": PROOF}
COURSE = {
    "course.toml": '[[assignment]]\nfolder = "a"\n[[assignment]]\nfolder = "b"\nweight = 2\n',
    **{f"{week}/{name}": text for week in "ab" for name, text in HOMEWORK.items()},
    "b/assignment.toml": SETTINGS.replace('"hw"', '"hw2"'),
}


def work(student, word="yes", proof=None, assignment="hw"):
    keys = {"student": student, "assignmentId": assignment}
    return file_of(ours("word", word, **keys), ours("proof", proof or f"By {student}.", **keys))


class Marker:
    def __init__(self, root, files=HOMEWORK, ask=None):
        self.ask = ask or Asker(root)
        self.root, self.folder = root, write(root / "work" / "hw", files)
        self.given = {"files": {}, "assignment": "", "marks": {}}
        self._clock = count(1)

    def __call__(self, op, /, **arguments):
        return self.ask(op, given=self.given, **arguments)

    def add(self, files, modified=1e9):
        write(self.root / "in" / "files", files)
        self.given["files"] = self.given["files"] | dict.fromkeys(files, modified)

    def grade(self, files=(), **options):
        self.add(dict(files), **options)
        self.ask("grading.run", files=self.given["files"], assignment=self.given["assignment"])

    def roster(self, content, name="class.csv"):
        write(self.root / "in" / "roster", {name: content})
        self.given["roster"] = name

    def view(self, **options):
        return self("grading.view", **options)

    def totals(self):
        return [(row["id"], row["total"]["text"]) for row in self.view()["list"]["rows"]]

    def stops(self):
        return " ".join(stop["text"] for stop in self.view()["stops"])

    def queue(self, problem="proof", assignment="hw"):
        return self("marking.queue", assignment=assignment, problem=problem)

    def type(self, slot, points, comment=""):
        typed = {"points": points, "comment": comment, "at": next(self._clock)}
        self.store({slot["path"]: json.dumps(json.loads(slot["form"]) | typed)})

    def mark(self, position, points, comment="", **problem):
        self.type(self.queue(**problem)["slots"][position], points, comment)

    def store(self, changes):
        marks = self.given["marks"] | changes
        self.given["marks"] = {path: text for path, text in marks.items() if text}

    def choose(self, label):
        remedies = (each for stop in self.view()["stops"] for each in stop["remedies"])
        how = next(each["how"] for each in remedies if each["label"] == label)
        self.store(self("marking.mend", **how))

    def download(self, kind, **options):
        op = (
            {"op": "marking.sheet"} if kind == "marks" else {"op": "grading.download", "kind": kind}
        )
        return self.root / "out" / self(op.pop("op"), **op, **options)["name"]

    def cells(self, kind):
        return [*csv.reader(io.StringIO(self.download(kind).read_text("utf-8-sig")))]

    def read(self, content):
        write(self.root / "in" / "marks", {"theirs.csv": content})
        return self("marking.read", name="theirs.csv")
