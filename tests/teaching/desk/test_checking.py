"""The Check tab's findings, and where each leads. tests/host holds them to the command's."""

import pytest

from answertree.teaching.checking.findings import Finding, Role, Trouble, Weight
from answertree.teaching.desk.checking import place_of
from tests.teaching.desk.test_writing import Writer

UNLUCKY = """\
import random
n = random.randint(0, 3)
half = 12 // n
assert int(input(f"Divide 12 by {n}.")) == half
"""
MISSTATED = """\
from answertree.author import ask_integer, expect, require
expect(5)
n = ask_integer("Two and two?")
require(n == 4, "See line 99 of the notes.")
"""


def findings(report):
    (assignment,) = report["assignments"]
    return {f["kind"]: f for problem in assignment["problems"] for f in problem["findings"]}


@pytest.mark.parametrize(
    ("files", "kind", "place"),
    [
        ({"a.py": UNLUCKY}, "crash", ("a.py", 3)),
        ({"a.py": MISSTATED}, "solution", ("a.py", 4)),
        ({"a.py": "print('Name a prime.')\n\ninput()\n"}, "few-variants", ("a.py", 3)),
        ({"a_Exercise.py": "input()", "a_Grading.py": "\nx\n"}, "crash", ("a_Grading.py", 2)),
    ],
)
def test_a_finding_leads_to_its_line(tmp_path, files, kind, place):
    ask = Writer(tmp_path, files | {"assignment.toml": "pool = 8"}).ask
    found = findings(ask("checking.run"))[kind]
    assert (found["path"], found["line"]) == place
    assert ask.progress[-1]["total"] == 8


@pytest.mark.parametrize(
    ("kind", "message", "place"),
    [
        ("mathematics", r"Cannot render “\pi \frob”: Undefined control sequence: \frob.", ("", 2)),
        ("nonsense", "“line 7” scores 1.", ("", 3)),
        ("browser", "The page's Python has no module x (_common.py, line 9).", ("_common.py", 9)),
        ("early-exit", "The exit on line 4 of _common.py counts as wrong.", ("_common.py", 4)),
    ],
)
def test_a_finding_may_lie_in_a_formula_or_an_included_file(kind, message, place):
    finding = Finding(Trouble(kind), Weight.FAULT, Role.STUDENT, 1, (), message)
    assert place_of(finding, "print(r'$\\pi$')\nprint(r'$\\pi \\frob$')\ninput()") == place


def test_broken_variants_can_be_replaced_and_a_kind_of_finding_waived(tmp_path):
    writer = Writer(tmp_path, {"a.py": UNLUCKY, "assignment.toml": "pool = 8"})
    (assignment,) = writer.ask("checking.run")["assignments"]
    writer("settings.give_seeds", folder="", key="replace_seeds", seeds=assignment["replace_seeds"])
    report = writer.ask("checking.run")
    assert report["faults"] == 0
    for kind in findings(report):
        writer("settings.waive", folder="", problem="a", kind=kind)
    assert findings(report)
    assert writer.ask("checking.run")["summary"] == "No faults and no warnings."


def test_with_a_roster_its_unlucky_students_get_sound_variants(tmp_path):
    writer = Writer(tmp_path, {"a.py": UNLUCKY})
    (tmp_path / "in" / "class.csv").write_text("Student ID\n1\n2\n3\n5\n")
    (assignment,) = writer.ask("checking.run", roster="in/class.csv")["assignments"]
    assert list(assignment["variants"]) == ["2"]
    writer("settings.give_seeds", folder="", key="variants", seeds=assignment["variants"])
    assert writer.ask("checking.run", roster="in/class.csv")["faults"] == 0
