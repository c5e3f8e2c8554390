"""A small assignment, and files for it."""

import json

from answertree.files import Assignment, Problem
from answertree.problem import Script

SUM = """\
import random
a, b = random.randint(10, 99), random.randint(10, 99)
print(f"What is ${a} + {b}$?")
if int(input()) != a + b:
    raise Exception(f"${a} + {b}$ is something else.")
print("Now double it.")
typed = input()
if typed != str(2 * (a + b)):
    raise Exception(f"{typed} is not the double.")  #score = 0.5
"""
WORD = 'if input("Say yes.") != "yes":\n    raise Exception("No.")\n'

HOMEWORK = Assignment(
    "hw", (Problem("sum", Script(SUM), points=4), Problem("word", Script(WORD), points=6))
)


def entry(*answers, seed="130", **keys):
    inputs = [{"id": at, "value": value, "ready": True} for at, value in enumerate(answers)]
    return {"seed": seed, "inputs": inputs, **keys}


def ours(problem, *answers, student="130", **keys):
    ids = {"assignmentId": "hw", "problemId": problem, "studentId": student}
    return entry(*answers, **{"seed": student, **ids, **keys})


def file_of(*entries):
    return json.dumps(entries).encode()


SLIP = """\
from answertree.author import award, deduct, require
a = int(input("Acceleration?"))
if a != 2:
    deduct(0.3, f"{a} leaves out friction.")
award(0.5)
require(int(input("Speed?")) == 2 * a, "Double it.")
"""
BLANKS = """\
from answertree.author import ask_all, blank
low = blank.number(1, label="Lower end", slips={-1: "Mind the sign."})
ask_all(f"It runs from {low} to {blank.number(5, weight=3)}.")
"""
