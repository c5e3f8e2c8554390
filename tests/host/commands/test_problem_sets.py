import json
from pathlib import Path
from typing import Any

import pytest
from click.testing import CliRunner, Result

from answertree.files import read_saved, to_manifest
from answertree.host.cli import main
from answertree.teaching.source import load
from tests.disk import EXAMPLES, write
from tests.teaching.source.folders import TRIO, ids, refusal, scripts

SETTINGS = """
id = "hw"
title = "«Quotes» \\"and\\" \\\\ \\u007f 😀"
salt = "s"
id_pattern = '\\w+'
coach = false
packages = ["numpy"]
[variants]
"student-017" = 7
[[problem]]
script = "x_Exercise.py"
points = 2.5
guard = false
[[problem]]
script = "y.py"
"""


def answertree(*arguments: str | Path) -> Result:
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def problem_set(path: Path, problems: Any) -> Path:
    path.write_text(json.dumps(problems))
    return path


@pytest.fixture
def folder(tmp_path: Path) -> Path:
    return write(tmp_path / "hw", TRIO | scripts("y.py") | {"assignment.toml": SETTINGS})


@pytest.mark.parametrize("name", ["hw", "linear-algebra"])
def test_a_graders_set_makes_the_round_trip(folder: Path, tmp_path: Path, name: str) -> None:
    original = folder if name == "hw" else EXAMPLES / name
    assert answertree("export", original, "--grading", "-o", tmp_path / "ex.json").exit_code == 0
    assert answertree("import", tmp_path / "ex.json", "-o", tmp_path / "back").exit_code == 0
    assert load(tmp_path / "ex.json").assignment == load(original).assignment
    assert load(tmp_path / "back", building=True).assignment == load(original).assignment


def test_a_set_for_students_holds_nothing_private(folder: Path) -> None:
    result = answertree("export", folder)
    assert [problem.code for problem in read_saved(result.stdout).problems] == [
        "print('Exercise')\n",
        "print('y.py')\n",
    ]
    assert not any(word in result.stdout for word in ("Grading", "Solution", "student-017"))
    assert "[variants] is left out" in result.stderr


def test_a_set_for_students_is_refused_like_a_build(tmp_path: Path) -> None:
    result = answertree("export", write(tmp_path, scripts("x_Grading.py")))
    assert (result.exit_code, result.stdout) == (2, "")


def test_a_graders_set_grades_by_code_but_is_safe_to_build(folder: Path, tmp_path: Path) -> None:
    answertree("export", folder, "--grading", "-o", tmp_path / "ex.json")
    assert json.loads((tmp_path / "ex.json").read_bytes())[0]["code"] == "print('Grading')\n"
    manifest = json.dumps(to_manifest(load(tmp_path / "ex.json", building=True).assignment))
    assert "Exercise" in manifest and "Grading" not in manifest and "Solution" not in manifest


def test_export_replaces_a_file_only_when_forced(folder: Path, tmp_path: Path) -> None:
    target = write(tmp_path, {"set.json": "mine"}) / "set.json"
    assert "--force" in answertree("export", folder, "-o", target).stderr
    assert target.read_text() == "mine"
    answertree("export", folder, "-o", target, "--force")
    assert ids(target) == ["x", "y"]


def test_a_students_set_says_that_it_cannot_grade_and_never_replaces_the_graders(
    folder: Path, tmp_path: Path
) -> None:
    graders, students = tmp_path / "ex.json", tmp_path / "set.json"
    answertree("export", folder, "--grading", "-o", graders)
    answertree("export", folder, "-o", students)
    assert "earns full marks" in " ".join(load(students).notes)
    assert "would lose" in answertree("export", graders, "-o", graders, "--force").stderr
    assert load(graders).notes == ()


def test_an_older_set_has_stand_in_ids_and_exports_none(tmp_path: Path) -> None:
    problems = [{"code": f"print({n})\r\n", "seed": "", "inputs": []} for n in range(11)]
    path = problem_set(tmp_path / "old.json", problems)
    assert load(path).anonymous
    assert read_saved(answertree("export", path).stdout).assignment is None
    answertree("import", path, "-o", tmp_path / "new")
    assert (tmp_path / "new" / "problem11.py").read_bytes() == b"print(10)\n"
    assert load(tmp_path / "new").assignment == load(path).assignment


def test_a_lone_object_is_a_set_of_one(tmp_path: Path) -> None:
    assert ids(problem_set(tmp_path / "one.json", {"code": "print(1)"})) == ["1"]


def test_import_keeps_any_id_inside_its_folder(tmp_path: Path) -> None:
    names = [
        "../up",
        str(tmp_path / "abs"),
        "..\\up",
        "NUL",
        "a",
        "A",
        "a_Solution",
        "_",
        "x" * 999,
    ]
    problems = [
        {"code": f"print({n})", "problemId": name, "settings": {"script": "../evil.py"}}
        for n, name in enumerate(names)
    ]
    path = problem_set(tmp_path / "set.json", problems)
    assert answertree("import", path, "-o", tmp_path / "out").exit_code == 0
    assert {file.parent for file in tmp_path.rglob("*.py")} == {tmp_path / "out"}
    back = load(tmp_path / "out", building=True).assignment.problems
    assert [(p.id, p.script.code, p.solution) for p in back] == [
        (name, f"print({n})", None) for n, name in enumerate(names)
    ]


def test_import_writes_nothing_if_a_file_is_in_the_way(tmp_path: Path) -> None:
    path = problem_set(tmp_path / "set.json", [{"code": "print(1)"}, {"code": "print(2)"}])
    out = write(tmp_path / "out", {"problem2.py": "mine"})
    assert "already has problem2.py" in answertree("import", path, "-o", out).stderr
    assert [(file.name, file.read_text()) for file in out.iterdir()] == [("problem2.py", "mine")]


def test_pictures_travel_beside_a_set(tmp_path: Path) -> None:
    result = answertree("export", EXAMPLES / "gallery", "-o", tmp_path / "set.json")
    assert "keep these beside it: ramp.svg" in result.stderr
    write(tmp_path, {"ramp.svg": "<svg/>"})
    answertree("import", tmp_path / "set.json", "-o", tmp_path / "out")
    assert (tmp_path / "out" / "ramp.svg").read_text() == "<svg/>"


@pytest.mark.parametrize(
    ("problems", "complaint"),
    [
        ({"name": "a package"}, "set.json is not a problem set"),
        ([{"code": "x"}, {"inputs": []}], "problem 2: there is no script"),
        ([{"code": "x"}, 7], "problem 2: "),
        ([{"code": "x", "problemId": "a"}] * 2, "problem 2: an earlier problem has the id a"),
        ([{"code": "x", "settings": {"points": None}}], "problem 1: `points` must be"),
        ([{"code": "x", "assignmentSettings": []}], "must be an object"),
    ],
)
def test_a_faulty_set_says_which_problem(tmp_path: Path, problems: Any, complaint: str) -> None:
    assert complaint in refusal(problem_set(tmp_path / "set.json", problems))
