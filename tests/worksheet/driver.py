"""Plays the page's part against the core, through the same JSON."""

import base64
import json

from answertree.files import Assignment, Problem, to_manifest
from answertree.problem import Script
from answertree.worksheet import Port

EIGEN = """\
import json
print("What is an eigenvalue of A?")
value = int(input())
if value not in (2, 3):
    raise Exception("Not an eigenvalue.")
print(f"Find an eigenvector for {value}.")
vector = json.loads(input())[0]  #matrix
if vector != {2: [[1], [0]], 3: [[0], [1]]}[value]:
    raise Exception("Not an eigenvector.")  #score = 0.5
"""
THREE_PARTS = """\
first = input("First?")
second = input("Second?")
third = input("Third?")
"""


def assignment_of(*codes, **settings):
    problems = tuple(
        code if isinstance(code, Problem) else Problem(f"p{number}", Script(code))
        for number, code in enumerate(codes, 1)
    )
    return Assignment(settings.pop("id", "homework"), problems, **settings)


def as_stored(states=(), events=(), address="/", *, live=False):
    """Return storage in which each state is a tab's, and the first of those also left the log."""
    texts = [(f"earlier{n}", "state", text) for n, text in enumerate(states)]
    texts += [("earlier0", "log", json.dumps(events))] if events else []
    return [
        {"address": address, "tab": tab, "name": name, "text": text, "live": live}
        for tab, name, text in texts
    ]


class Tab:
    """One browser tab. Answers count from 1, as on the page."""

    clock = 1_000_000  # shared, as tabs share a machine

    def __init__(self, assignment, student="130", states=(), events=(), *, run=True, **manifest):
        self.address = manifest.pop("address", "/")
        stored = [*manifest.pop("stored", ()), *as_stored(states, events, self.address)]
        self.assignment = assignment_of(assignment) if isinstance(assignment, str) else assignment
        self.student = student
        self.log = []
        self.name = f"tab{self._tick()}"
        self._port = Port()
        self._manifest = manifest
        self.opening = self.send(
            "open",
            assignment=to_manifest(self.assignment, **manifest),
            student=student,
            address=self.address,
            tab=self.name,
            stored=stored,
            run=run,
        )

    def call(self, op, **request):
        return json.loads(self._port.handle(json.dumps({"op": op, **request})))

    def send(self, op, *, run=True, **request):
        first = self.reply = self.call(op, **request)
        while run and self.reply["run"]:
            self.reply = self.call("run", key=self.reply["run"]["key"])
        return first

    def do(self, action, answer=None, *, problem=1, run=True, **details):
        event = {"type": action, "tab": self.name, "seq": len(self.log) + 1, "at": self._tick()}
        event["problem"] = self.problem(problem)["id"]
        if answer is not None:
            event["place"] = self.part(answer, problem)["place"]
        self.log.append(event | details)
        self.send("events", events=self.log[-1:], run=run)
        return self

    def enter(self, answer, text, **details):
        return self.do("commit", answer, text=text, **{"explicit": True, **details})

    def work(self, *texts, **details):
        for answer, text in enumerate(texts, 1):
            self.enter(answer, text, **details)
        return self

    def problem(self, number=1):
        return self.reply["view"]["problems"][number - 1]

    def part(self, answer, problem=1):
        return self.problem(problem)["parts"][answer - 1]

    def texts(self, problem=1):
        return [part["text"] for part in self.problem(problem)["parts"]]

    def tried(self, answer, problem=1):
        return [attempt["label"] for attempt in self.part(answer, problem)["attempts"]]

    def save(self):
        return self.call("save")["keep"]["state"]

    def hear(self, *states, events=()):
        """Take in what other open tabs have stored."""
        return self.send("gather", stored=as_stored(states, events, self.address, live=True))

    def reloaded(self, assignment=None, **options):
        options = self._manifest | {"address": self.address} | options
        return Tab(assignment or self.assignment, self.student, [self.save()], **options)

    def download(self):
        self.do("settle")
        return json.loads(self.call("download")["file"])

    def open(self, file, **request):
        data = file if isinstance(file, bytes) else json.dumps(file).encode()
        return self.send("import", file=base64.b64encode(data).decode(), at=self._tick(), **request)

    @classmethod
    def _tick(cls):
        cls.clock += 1
        return cls.clock


def answers_in(problem):
    return [entry["value"] for entry in problem["inputs"] if entry["ready"]]
