"""What the Publish tab says. tests/host/test_desk_publishing.py holds its bytes to `build`'s."""

import io
import zipfile

import pytest

from answertree.teaching.errors import UserError
from tests.disk import write
from tests.teaching.desk.asking import Asker

WEEK = {
    "assignment.toml": 'include = ["_shared.py", "_key.py"]\n[variants]\n"0012345" = 7',
    "a_Exercise.py": "import _shared\nprint('<img src=\"graph.svg\">')\ninput()  # is a_Exercise",
    "a_Grading.py": "import _key\ninput()  # is a_Grading",
    "a_Solution.py": "print('<img src=\"worked.svg\">')  # is a_Solution",
    "_shared.py": "# is _shared",
    "_key.py": "# is _key",
    "graph.svg": "<svg>is graph</svg>",
    "worked.svg": "<svg>is worked</svg>",
    "notes.md": "is notes",
}
COURSE = {
    "course.toml": '[[assignment]]\nfolder = "w1"\nrelease = "solutions"\n'
    '[[assignment]]\nfolder = "w2"',
    **{f"{week}/a{role}.py": "input()" for week in ("w1", "w2") for role in ("", "_Solution")},
}


@pytest.fixture
def ask(tmp_path):
    return Asker(tmp_path)


@pytest.mark.parametrize("solutions", [False, True])
def test_what_is_called_private_is_not_in_the_site_and_the_rest_is(ask, solutions):
    write(ask.desk.work / "week", WEEK)
    plan = ask("publishing.plan", solutions=solutions)
    built = ask("publishing.build", solutions=solutions)
    with zipfile.ZipFile(io.BytesIO((ask.desk.root / built["path"]).read_bytes())) as site:
        names = [name for name in site.namelist() if name.endswith((".html", ".svg"))]
        everything = b"".join(map(site.read, names)).decode()
    found = {
        name
        for name in WEEK.keys() - {"assignment.toml"}
        if f"is {name.partition('.')[0]}" in everything
    }
    # On release, the grading script takes the place of the one that students have had.
    assert found | ({"a_Exercise.py", "_shared.py"} if solutions else set()) == set(plan["public"])
    assert len(plan["private"]) == (1 if solutions else 5)
    assert plan["variants"] and "0012345" not in everything


def test_a_course_says_whose_solutions_are_out_and_never_releases_them_all(ask):
    write(ask.desk.work / "term", COURSE)
    plan = ask("publishing.plan")
    assert plan["contents"] == "2 assignments, with the solutions and grading scripts of w1"
    assert plan["private"] == ["w2/a_Solution.py"]
    with pytest.raises(UserError, match="by assignment"):
        ask("publishing.build", solutions=True)


def test_a_script_that_may_give_answers_away_stops_it(ask):
    write(ask.desk.work / "week", {"a.py": "input()", "a_Solution (1).py": "print(4)"})
    for operation in ("publishing.plan", "publishing.build"):
        with pytest.raises(UserError, match=r"^week/a_Solution \(1\).py looks like a copy"):
            ask(operation)


def test_a_change_that_strands_students_work_is_named(ask):
    top = write(ask.desk.work / "term", COURSE)
    first = ask("publishing.build")
    assert first["warnings"] == []
    (top / "w2/assignment.toml").write_text('salt = "spring"')
    other = ask("publishing.build", form="scorm", assignment="w1", published=first["published"])
    assert other["warnings"] == []
    (warning,) = ask("publishing.build", published=other["published"])["warnings"]
    assert warning.startswith("w2: `salt` is new, so every student gets another seed.")
