import codecs
from pathlib import Path

import pytest

from answertree.teaching.source import load
from answertree.teaching.source.folder import stable_name
from tests.disk import write
from tests.teaching.source.folders import TRIO, ids, refusal, scripts


def test_scripts_come_in_natural_order_whatever_their_case(tmp_path: Path) -> None:
    write(tmp_path, scripts("p10.py", "P2.py", "p1.py", "p1b_Exercise.py", "3.py"))
    assert ids(tmp_path) == ["3", "p1", "p1b", "P2", "p10"]


def test_hidden_files_drafts_and_subfolders_are_not_problems(tmp_path: Path) -> None:
    write(tmp_path, scripts("a.py", "._a.py", "_draft.py", "old/b.py", "a.py~", "notes.txt"))
    assert ids(tmp_path) == ["a"]


def test_the_id_is_the_folders_name_even_from_inside(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(write(tmp_path / "week 3", scripts("a.py")))
    assert load(Path()).assignment.id == "week 3"


def test_ids_are_the_same_where_the_system_splits_accents(tmp_path: Path) -> None:
    source = load(write(tmp_path / "alge\u0300bre", scripts("e\u0301.py")))
    assert (source.assignment.id, list(source.paths)) == ("algèbre", ["é"])


def test_ids_are_the_same_in_an_ascii_locale() -> None:
    assert stable_name("été".encode().decode("ascii", "surrogateescape")) == "été"


def test_three_scripts_make_one_problem_marked_later(tmp_path: Path) -> None:
    source = load(write(tmp_path, TRIO), building=True)
    (problem,) = source.assignment.problems
    assert problem.grading and problem.solution and problem.marked_later
    assert [problem.script.code, problem.grading.code, problem.solution.code] == [*TRIO.values()]
    assert source.paths == {"x": tmp_path / "x_Exercise.py"}


@pytest.mark.parametrize("name", ["X_solution.py", "x-solution.py", "x Solutions.PY"])
def test_a_solution_is_known_however_its_name_is_spelled(tmp_path: Path, name: str) -> None:
    (problem,) = load(write(tmp_path, scripts("x.py", name)), building=True).assignment.problems
    assert problem.solution and problem.solution.name == name
    assert not problem.marked_later


def test_bare_role_names_belong_together(tmp_path: Path) -> None:
    write(tmp_path, scripts("exercise.py", "solution.py"))
    (problem,) = load(tmp_path, building=True).assignment.problems
    assert problem.solution and problem.solution.name == "solution.py"


@pytest.mark.parametrize(
    "stray", ["x.py", "x_Solution (1).py", "x_Grading_old.py", "Copy of x_Solution.py"]
)
def test_a_script_that_may_hold_answers_stops_a_build_only(tmp_path: Path, stray: str) -> None:
    write(tmp_path, TRIO | scripts(stray))
    message = refusal(tmp_path, building=True)
    assert stray in message and "assignment.toml" in message
    assert ids(tmp_path) == ["x"]
    assert stray in load(tmp_path).notes[0]


def test_the_settings_can_give_a_bare_script_a_role(tmp_path: Path) -> None:
    settings = '[[problem]]\nscript = "x_Exercise.py"\nsolution = "x.py"'
    write(tmp_path, TRIO | scripts("x.py") | {"assignment.toml": settings})
    (problem,) = load(tmp_path, building=True).assignment.problems
    assert problem.solution and problem.solution.name == "x.py"
    assert problem.grading and problem.grading.name == "x_Grading.py"


def test_grading_scripts_alone_can_grade_but_not_be_published(tmp_path: Path) -> None:
    write(tmp_path, scripts("x_Grading.py"))
    assert ids(tmp_path) == ["x"]
    assert "x_Grading.py" in refusal(tmp_path, building=True)


def test_a_problem_whose_name_only_sounds_like_a_solution_can_be_listed(tmp_path: Path) -> None:
    write(tmp_path, scripts("general_solution.py", "solution_sets.py"))
    assert "general_solution.py is named like a solution" in refusal(tmp_path, building=True)
    write(tmp_path, {"assignment.toml": '[[problem]]\nscript = "general_solution.py"'})
    (problem,) = load(tmp_path, building=True).assignment.problems
    assert problem.solution is None


def test_an_exercise_with_no_grading_script_gets_a_note(tmp_path: Path) -> None:
    assert "no grading script" in load(write(tmp_path, scripts("x_Exercise.py"))).notes[0]


def test_two_scripts_cannot_share_a_role(tmp_path: Path) -> None:
    write(tmp_path, TRIO | scripts("x-grading.py"))
    assert "same role" in refusal(tmp_path)


def test_a_script_named_alone_is_simply_a_problem(tmp_path: Path) -> None:
    source = load(write(tmp_path, TRIO) / "x_Exercise.py", building=True)
    (problem,) = source.assignment.problems
    assert (problem.marked_later, problem.grading, source.anonymous) == (False, None, True)


CODE = "print('Größe – é')\nx = input()\n"


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + CODE.encode(),
        CODE.encode("utf-16"),
        CODE.encode("cp1252"),
        CODE.replace("\n", "\r\n").encode(),
        CODE.replace("\n", "\r").encode(),
    ],
)
def test_a_script_reads_the_same_however_it_was_saved(tmp_path: Path, saved: bytes) -> None:
    assert load(write(tmp_path, {"a.py": saved})).assignment.problems[0].script.code == CODE


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_a_coding_line_is_followed_unless_it_is_stale(tmp_path: Path, encoding: str) -> None:
    code = "# -*- coding: gbk -*-\nprint('求特征值')\n"
    write(tmp_path, {"a.py": code.encode(encoding)})
    assert load(tmp_path).assignment.problems[0].script.code == code


def test_a_source_that_is_none_says_what_may_have_been_meant(tmp_path: Path) -> None:
    write(tmp_path, scripts("week1/a.py", "week1/notes.txt") | {"rich.py/a.py": "{\\rtf1 x}"})
    assert "Did you mean `week1`?" in refusal(tmp_path / "week_1")
    assert "not a script" in refusal(tmp_path / "week1" / "notes.txt")
    assert "not plain text" in refusal(tmp_path / "rich.py")
    assert "has no problem scripts (.py). Did you mean" in refusal(tmp_path)
