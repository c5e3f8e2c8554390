"""A student at the page, with the coach beside them, and the problems that they work on."""

import json

from answertree.files import to_manifest
from tests.worksheet.driver import EIGEN, Tab, as_stored

SUM = """\
if int(input("What is 2 + 2?")) != 4:
    raise Exception("That is not the sum.")
"""
# Each way to be wrong has its own message and score.
GRADED = """\
n = int(input("Name a multiple of 6 above 10."))
if n < 0:
    raise Exception("It is negative.")
if n == 0:
    raise Exception("Zero will not do.")
if n == 1:
    raise Exception("One is too small.")
if n % 2:
    raise Exception(f"{n} is odd.")
if n % 3:
    raise Exception(f"3 does not divide {n}.")  #score = 0.3
if n <= 10:
    raise Exception("That is not above 10.")  #score = 0.6
"""
CHAIN = """\
d = int(input("Name a divisor of 12 between 2 and 6."))
if d not in (2, 3, 4, 6):
    raise Exception("That is no such divisor.")
if int(input(f"What is 12 / {d}?")) != 12 // d:
    raise Exception("That is not the quotient.")
if int(input(f"What is {d} squared?")) != d * d:
    raise Exception("That is not the square.")
"""
FOLLOW_THROUGH = """\
from answertree.author import ask_integer, deduct
if ask_integer("What is 3 times 3?") != 9:
    deduct(0.5, "Not quite.")
"""
# Any acceleration below 10 goes on: 4 is right, 5 costs a little, and the rest cost more.
RAMP = """\
from answertree.author import ask_integer, award, deduct, require
a = ask_integer("What is the acceleration?")
require(a < 10, "That is faster than falling.")
if a != 4:
    deduct(0.3 if a in (3, 5) else 0.6, "Mend it, or carry on for part marks.")
award(0.45)
require(ask_integer("And twice that?") == 2 * a, "That does not follow.")
"""
CHOICE = """\
if input("Which is even?") != "two":  #radio(one, two, three)
    raise Exception("That one is odd.")
"""
FAULTY = """\
if int(input("What is 2 + 2?")) != 4:
    print(undefined_name)
"""

WITH_MODEL = {"on": True, "model": {"address": "localhost:8080", "name": "small", "seconds": 5}}
WORDINGS = {
    "coach.was_accepted": "Answer {part} was accepted when it was {earlier}.",
    "problem.needs_integer": "A whole number is needed here.",
}


class Student(Tab):
    def __init__(self, assignment=EIGEN, *arguments, settings=None, **options):
        super().__init__(assignment, *arguments, **options)
        if settings:
            self.coach("settings", settings=settings)

    @property
    def remark(self):
        return self.reply["coach"]["remark"]

    @property
    def waiting(self):
        return self.reply["coach"]["waiting"]

    def coach(self, do, **details):
        self.send("coach", do=do, **details)
        return self

    def take_offer(self):
        number = [problem.id for problem in self.assignment.problems].index(self.remark["problem"])
        return self.do("restore", problem=number + 1, answers=self.remark["action"]["answers"])

    def await_verdict(self):
        self.send("events", events=[])
        return self

    def sign_in(self, student, *, states=(), events=()):
        """Open the worksheet again in the same worker, as after a reload or a change of student."""
        manifest, stored = to_manifest(self.assignment), as_stored(states, events)
        self.send("open", assignment=manifest, student=student, address="/", stored=stored)
        return self

    def model_request(self, language="en"):
        sent = {"id": self.waiting["id"], "language": language, "wordings": WORDINGS}
        return self.call("coach", do="request", **sent)["request"]

    def model_replies(self, exchange):
        self.model_request()
        return self.coach("reply", id=self.waiting["id"], exchange=exchange)

    def context(self, problem=1):
        """Return the sections that a model would be sent if the student asked for a hint now."""
        self.coach("settings", settings=WITH_MODEL)
        self.coach("hint", problem=self.problem(problem)["id"])
        text = json.loads(self.model_request()["body"])["messages"][1]["content"]
        self.coach("dismiss", id=self.waiting["id"])
        self.coach("settings", settings={"on": True, "model": None})
        sections = ("\n\n" + text.rpartition("\n\n")[0]).split("\n\n## ")[1:]
        return dict(section.split("\n", 1) for section in sections)


def completion(content, status=200):
    """Return an exchange in which the model's message was `content`."""
    text = content if isinstance(content, str) else json.dumps(content)
    return {"status": status, "body": json.dumps({"choices": [{"message": {"content": text}}]})}


def speaks(hint):
    return completion({"decision": "speak", "hint": hint})
