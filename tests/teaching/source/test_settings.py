import re
from dataclasses import fields
from pathlib import Path

import pytest

from answertree.files import Assignment, derive_seed, from_manifest, to_manifest
from answertree.teaching.source import load
from answertree.teaching.source.settings import ASSIGNMENT_KEYS, PROBLEM_KEYS
from tests.disk import EXAMPLES, write
from tests.teaching.source.folders import ids, refusal, scripts

EVERYTHING = """
id = "hw1"
title = "Übung 1"
language = "de-CH"
salt = 2027
id_pattern = 's?[0-9]+'
id_example = "S123"
description = "Bring a pencil."
due = 2027-01-15T23:59:00-05:00
submit_url = "https://example.org/hand-in?id=1"
practice = false
practice_answers = true
coach = false
time_limit = 2.5
packages = ["numpy"]

[variants]
"0130" = 7

[[problem]]
script = 'parts\\b.py'
id = "second"
title = "B"
points = 2.5
grading = "marks.py"
solution = "worked.py"
marked_later = false
guard = false

[[problem]]
script = "a.py"
"""
FILES = scripts("a.py", "parts/b.py", "marks.py", "worked.py")


def test_every_key_reaches_the_assignment(tmp_path: Path) -> None:
    source = load(write(tmp_path, FILES | {"assignment.toml": EVERYTHING}))
    assignment = source.assignment
    assert assignment == Assignment(
        id="hw1",
        title="Übung 1",
        language="de",
        salt="2027",
        id_pattern="s?[0-9]+",
        id_example="S123",
        description="Bring a pencil.",
        due="2027-01-15T23:59:00-05:00",
        submit_url="https://example.org/hand-in?id=1",
        practice=False,
        practice_answers=True,
        coach=False,
        time_limit=2.5,
        packages=("numpy",),
        problems=assignment.problems,
        variants=assignment.variants,
    )
    assert (assignment.seed_for("130"), assignment.seed_for("9")) == (7, derive_seed("9", "2027"))
    first, second = assignment.problems
    assert (first.id, first.title, first.points, first.marked_later) == ("second", "B", 2.5, False)
    assert first.grading and first.solution
    assert not (first.script.guarded or first.grading.guarded or first.solution.guarded)
    assert (second.id, second.points, second.script.guarded) == ("a", 1, True)
    assert source.notes == ()


def test_each_field_of_an_assignment_has_a_key_and_each_key_is_documented() -> None:
    assert {field.name for field in fields(Assignment)} ^ {*ASSIGNMENT_KEYS} == {
        "include",  # the scripts carry their files
        "problem",
        "problems",
        "practising",  # the page's own
        "replace_seeds",  # the pool holds the outcome
    }
    page = (EXAMPLES.parent / "docs" / "assignments.md").read_text(encoding="utf-8")
    assert {*ASSIGNMENT_KEYS, *PROBLEM_KEYS} <= {*re.findall(r"^\| `\[*(\w+)", page, re.M)}


@pytest.mark.parametrize("name", ["assignment.toml", "Assignment.TOML", "assignment.toml.txt"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_settings_saved_on_windows_read_alike(tmp_path: Path, name: str, encoding: str) -> None:
    write(write(tmp_path, FILES), {name: EVERYTHING.replace("\n", "\r\n").encode(encoding)})
    assert load(tmp_path).assignment.title == "Übung 1"
    assert ids(tmp_path / name) == ["second", "a"]


def test_a_script_that_is_not_listed_is_left_out_with_a_note(tmp_path: Path) -> None:
    write(tmp_path, scripts("a.py", "b.py") | {"assignment.toml": '[[problem]]\nscript = "b.py"'})
    assert ids(tmp_path) == ["b"]
    assert load(tmp_path).notes == ("a.py is left out: assignment.toml does not list it.",)


def test_quoted_numbers_and_pasted_spaces_are_read_as_meant(tmp_path: Path) -> None:
    settings = (
        'title\xa0=\xa0"a\xa0b" # it\'s\ntime_limit =\u3000"2.5"\n[variants]\n1 = "7"\n2 = 8.0'
    )
    source = load(write(tmp_path, scripts("a.py") | {"assignment.toml": settings}))
    assert (source.assignment.title, source.assignment.time_limit) == ("a\xa0b", 2.5)
    assert repr(source.variants) == "{'1': 7, '2': 8}"


def test_an_emptied_file_does_not_pass_in_silence(tmp_path: Path) -> None:
    write(tmp_path, scripts("a.py") | {"assignment.toml": ""})
    assert load(tmp_path).notes == ("assignment.toml is empty.",)
    assert "b.py is empty" in refusal(write(tmp_path, {"b.py": "\n"}))


A = '[[problem]]\nscript = "a.py"\n'


@pytest.mark.parametrize(
    ("written", "due", "doubted"),
    [
        ("2027-01-15 23:59:00Z", "2027-01-15T23:59:00+00:00", False),
        ('"2027-01-15T23:59+01:00"', "2027-01-15T23:59:00+01:00", False),
        ("2027-01-15T23:59:00", "2027-01-15T23:59:00", True),
        ("2027-01-15", "2027-01-15", False),
    ],
)
def test_a_deadline_is_no_more_exact_than_it_was_written(tmp_path, written, due, doubted) -> None:
    source = load(write(tmp_path, scripts("a.py") | {"assignment.toml": f"due = {written}"}))
    assert (source.assignment.due, bool(source.notes)) == (due, doubted)


def test_a_manual_problem_is_marked_later_even_once_solutions_are_out(tmp_path: Path) -> None:
    files = scripts("a.py", "a_Grading.py") | {"assignment.toml": A + "manual = true"}
    released = to_manifest(load(write(tmp_path, files)).assignment, solutions=True)
    (problem,) = from_manifest(released).problems
    assert (problem.manual, problem.marked_later, problem.script.name) == (True, True, "a.py")


@pytest.mark.parametrize(
    ("settings", "line", "complaint"),
    [
        ('# title\n\ntitel = "x"', 3, "unknown key `titel`. Did you mean `title`?"),
        ("timeLimit = 3", 1, "Did you mean `time_limit`?"),
        ('name = "x"', 1, "Did you mean `title`?"),
        ("zzz = 1", 1, "The keys here are id, title"),
        ('[[problems]]\nscript = "a.py"', 1, "Did you mean `problem`?"),
        ('[assignment]\ntitle = "x"', 1, "`assignment` needs no heading"),
        (A + "points = 1\n" + A + "pionts = 2", 6, "Did you mean `points`?"),
        (A + 'salt = "x"', 3, "`salt` is a setting of the whole assignment"),
        ('[variants]\n"1" = 2\nsalt = 3', 3, "`salt` is under [variants]"),
        ("points = 3", 1, "`points` is a setting of one problem"),
        ('title = """\ncoach = true\n"""\ncoach = "no"', 4, "`coach` must be true or false"),
        ('problem = [\n{script = "a.py"},\n{script = "b.py", points = -1},\n]', 3, "`points`"),
        (A + 'points = "1,5"', 3, '`points` must be a number from 0 to 1000000, not "1,5"'),
        ("```toml\n```", 1, "Markdown"),
        (A + "points = nan", 3, "`points` must be"),
        (A + "points = true", 3, "`points` must be"),
        (A + "points = 1" + "0" * 400, 3, "`points` must be"),
        ("due = 2027-01-15T23:59Z+", 1, "such as 2027-01-15T23:59:00-05:00"),
        ('due = "01/02/2027"', 1, "`due` must be a date and time"),
        ("due = 23:59:00", 1, "`due` must be a date and time"),
        ('submit_url = "moodle.example.org"', 1, "starts with https://"),
        ('submit_url = "javascript:alert(1)"', 1, "starts with https://"),
        (A + "manual = true\nmarked_later = false", 4, "always `marked_later`"),
        ("time_limit = 0", 1, "`time_limit` must be"),
        ("salt = 2027-01-01", 1, "`salt` must be text in quotes"),
        ('id = " "', 1, "`id` cannot be empty"),
        ('language = "German"', 1, "one of en, es"),
        ('id_pattern = "[0-9"', 1, "not a regular expression"),
        ('id_pattern = "(?i)s1"', 1, "Case is always ignored"),
        ('id_pattern = "[0-9]+"\nid_example = "s1"', 2, "`id_example` does not match"),
        ('packages = "numpy"', 1, "`packages` must be a list"),
        ('packages = ["--index-url x"]', 1, "neither a package name nor a .whl"),
        ('[variants]\n"1" = "b"', 2, "`1` must be a seed"),
        ('[variants]\n"01" = 1\n"1" = 2', 3, "`1` and `01` are the same student"),
        ("[variants]\nstudent.017 = 1", 2, "put it in quotes"),
        ('[problem]\nscript = "a.py"', 1, "double brackets"),
        (A + '[[problem]]\ntitle = "x"', 3, "needs a `script`"),
        ('[[problem]]\nscript = "aa.py"', 2, "does not exist. Did you mean `a.py`?"),
        ('[[problem]]\nscript = "assignment.toml"', 2, "not a Python script"),
        (A + A, 3, "two problems have the `id` a"),
        (A + 'grading = "b.py"\n[[problem]]\nscript = "b.py"', 5, "would publish b.py"),
        ("\ntitle = “x”", 2, "cannot read `title = “x”`. Use straight quotes"),
        ("coach = False\n", 1, "in lower case"),
        ("title = Week 1\n", 1, "Put text in quotes"),
        ("title: x\n", 1, "equals sign"),
        (A + "points = 1,5\n", 3, "decimal point"),
        ('id_pattern = "\\d+"', 1, "single quotes"),
        ("[variants]\ns@example.edu = 1", 2, "Put the key in quotes"),
        (A + 'script = "b.py"\n', 3, "set twice"),
        ('id = "x"\ntitle = """open\n\nsalt = "x"\n', 2, "Unterminated string"),
    ],
)
def test_a_mistake_names_its_key_and_line(
    tmp_path: Path, settings: str, line: int, complaint: str
) -> None:
    message = refusal(write(tmp_path, scripts("a.py", "b.py") | {"assignment.toml": settings}))
    assert f"assignment.toml, line {line}: " in message
    assert complaint in message
