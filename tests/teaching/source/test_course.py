from pathlib import Path

import pytest

from answertree.teaching.errors import UserError
from answertree.teaching.source import is_course, load, load_course
from tests.disk import write
from tests.teaching.source.folders import refusal, scripts

WEEKS = scripts("week1/a.py", "week2/a.py")
ONE = '[[assignment]]\nfolder = "week1"\n'
COURSE = """
title = "Calculus Ü"
salt = "spring"
id_pattern = '[0-9]{7}'
id_example = "0012345"
packages = ["numpy", "wheels/x.whl"]

[variants]
"0000007" = 1
"0000008" = 2

[[assignment]]
folder = "week1"
due = 2027-01-15T23:59:00Z
release = "solutions"

[[assignment]]
folder = '.\\week2\\'
weight = 2.5
"""
OWN = {"week2/assignment.toml": "id = 'two'\nsalt = 'x'\nid_pattern = 's.*'\n[variants]\n7 = 9"}


def test_an_assignment_takes_the_courses_defaults_unless_it_has_its_own(tmp_path: Path) -> None:
    course = load_course(write(tmp_path, WEEKS | OWN | {"course.toml": COURSE}))
    first, second = (source.assignment for source in course.sources)
    assert (course.title, [member.weight for member in course.members]) == ("Calculus Ü", [1, 2.5])
    assert (first.id, first.title, first.salt, first.id_example) == (
        "week1",
        "",
        "spring",
        "0012345",
    )
    assert (second.id, second.salt, second.id_example, second.due) == ("two", "x", "", "")
    assert (first.due, first.packages) == (
        "2027-01-15T23:59:00+00:00",
        ("numpy", "../wheels/x.whl"),
    )
    assert [one.seed_for(who) for one in (first, second) for who in "78"] == [1, 2, 9, 2]
    assert [source.released for source in course.sources] == [True, False]
    assert course.notes == ()


def test_a_week_named_alone_has_the_variants_that_it_has_in_its_course(tmp_path: Path) -> None:
    write(tmp_path, WEEKS | scripts("week/a.py") | {"course.toml": COURSE})
    assert load(tmp_path / "week1").assignment == load_course(tmp_path).sources[0].assignment
    assert load(tmp_path / "week").assignment.salt == ""


def test_a_broken_course_stops_only_the_folders_that_it_names(tmp_path: Path) -> None:
    write(tmp_path, WEEKS | {"course.toml": "salt = spring\n" + ONE})
    assert "course.toml, line 1" in refusal(tmp_path / "week1")
    assert load(tmp_path / "week2").assignment.id == "week2"


@pytest.mark.parametrize("name", ["course.toml", "Course.TOML", "course.toml.txt"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_course_saved_on_windows_reads_alike(tmp_path: Path, name: str, encoding: str) -> None:
    write(tmp_path, WEEKS | {name: COURSE.replace("\n", "\r\n").encode(encoding)})
    assert is_course(tmp_path) and is_course(tmp_path / name) and not is_course(tmp_path / "week1")
    assert load_course(tmp_path / name).title == "Calculus Ü"


@pytest.mark.parametrize(("on_disk", "listed"), [("U\u0308", "Ü"), ("Ü", "U\u0308")])
def test_a_folder_is_found_whether_or_not_its_accents_are_split(tmp_path, on_disk, listed) -> None:
    write(tmp_path, scripts(f"{on_disk}/a.py") | {"course.toml": ONE.replace("week1", listed)})
    assert load_course(tmp_path).sources[0].assignment.id == "Ü"


def test_a_command_for_one_assignment_says_which_to_name(tmp_path: Path) -> None:
    assert str(tmp_path / "week1") in refusal(write(tmp_path, WEEKS | {"course.toml": ONE}))


def test_an_assignment_that_is_not_listed_gets_a_note(tmp_path: Path) -> None:
    (note,) = load_course(write(tmp_path, WEEKS | OWN | {"course.toml": ONE})).notes
    assert note == "week2 is left out: course.toml does not list it."


def test_two_deadlines_for_one_assignment_are_refused(tmp_path: Path) -> None:
    write(tmp_path, WEEKS | {"course.toml": COURSE, "week1/assignment.toml": "due = 2026-01-01"})
    assert "another `due`" in refusal(tmp_path / "week1")


@pytest.mark.parametrize(
    ("settings", "line", "complaint"),
    [
        ("", 1, "no assignment is listed"),
        ('[assignment]\nfolder = "week1"', 1, "double brackets"),
        ('[[assignments]]\nfolder = "week1"', 1, "Did you mean `assignment`?"),
        ('[course]\ntitle = "x"\n' + ONE, 1, "needs no heading"),
        ("[[assignment]]\nweight = 1", 1, "needs a `folder`"),
        ('[[assignment]]\npath = "week1"', 2, "Did you mean `folder`?"),
        ('[[assignment]]\nfolder = "week_1"', 2, "Did you mean `week1`?"),
        ('[[assignment]]\nfolder = "week1/a.py"', 2, "is a file"),
        ('[[assignment]]\nfolder = "."', 2, "is a course"),
        ('[[assignment]]\nfolder = "a\\u0000"', 2, "does not exist"),
        ("weight = 2\n" + ONE, 1, "below an [[assignment]] line"),
        (ONE + 'salt = "x"', 3, "Move it to the top"),
        (ONE + 'title = "x"', 3, "its own assignment.toml"),
        (ONE + 'weight = "20%"', 3, "`weight` must be a number"),
        (ONE + "weight = -1", 3, "`weight` must be a number"),
        (ONE + "release = true", 3, '`release` must be "solutions"'),
        (ONE + 'folder = "week2"', 3, "Is a line [[assignment]] missing"),
        (ONE + '[[problem]]\nscript = "a.py"', 3, "belongs in an assignment.toml"),
        (ONE + ONE, 4, "listed twice"),
        (ONE + '[[assignment]]\nfolder = "copy"', 4, "both have the id Week1"),
    ],
)
def test_a_mistake_names_its_key_and_line(tmp_path, settings, line, complaint) -> None:
    copy = scripts("copy/a.py") | {"copy/assignment.toml": 'id = "Week1"'}
    with pytest.raises(UserError) as caught:
        load_course(write(tmp_path, WEEKS | copy | {"course.toml": settings}))
    assert f"course.toml, line {line}: " in caught.value.message
    assert complaint in caught.value.message
