import json

import pytest

from answertree.files import from_manifest, to_manifest
from answertree.problem import run
from answertree.teaching.source import load
from answertree.teaching.source.problem_set import write_problem_set
from answertree.teaching.source.unpacking import folder_contents
from tests.disk import write
from tests.teaching.source.folders import ids, refusal

FILES = {
    "assignment.toml": 'include = ["common.py", "_*.py", "data/*"]',
    "x_Exercise.py": "import common\nprint(common.read(f'data/set{1}.csv'), f'{common}'[:0])",
    "x_Grading.py": "from _key import KEY\nprint(KEY, open(f'data/set{1}_key.csv').read())",
    "common.py": "import _inner\ndef read(name): return open(name).read()",
    "_inner.py": "",
    "_key.py": "KEY = 'SECRET'",
    "data/set1.csv": "é,1".encode("utf-16"),
    "data/set1_key.csv": "SECRET",
    "data/set1_solution.csv": "SECRET",
    "data/spare.txt": "SECRET",
}
PUBLIC = ["_inner.py", "common.py", "data/set1.csv"]


def names(script):
    return [name for name, _ in script.files]


def test_each_script_carries_what_it_uses_and_a_module_is_no_problem(tmp_path):
    source = load(write(tmp_path, FILES), building=True)
    [problem] = source.assignment.problems
    assert names(problem.script) == PUBLIC
    assert names(problem.grading) == ["_key.py", "data/set1_key.csv"]
    assert run(problem.script, 1, []).closing.text == "é,1 \n"
    assert run(problem.grading, 1, []).closing.text == "SECRET SECRET\n"
    assert [note.split()[0] for note in source.notes] == [
        "data/set1_solution.csv",
        "data/spare.txt",
    ]


def test_what_only_grading_uses_is_published_only_with_the_solutions(tmp_path):
    source = load(write(tmp_path, FILES))
    manifest = json.dumps(to_manifest(source.assignment))
    for public in (manifest, write_problem_set(source, for_grader=False)):
        assert not any(word in public for word in ("SECRET", "_key", "spare"))
    [problem] = source.assignment.problems
    assert from_manifest(json.loads(manifest)).problems[0].script == problem.script
    released = from_manifest(to_manifest(source.assignment, solutions=True))
    assert released.problems[0].script == problem.grading


def test_files_go_through_a_problem_set_and_back_to_a_folder(tmp_path):
    source = load(write(tmp_path / "hw", FILES))
    write(tmp_path, {"set.json": write_problem_set(source, for_grader=True)})
    imported = load(tmp_path / "set.json")
    again = load(write(tmp_path / "again", folder_contents(imported)))
    assert source.assignment.problems == imported.assignment.problems == again.assignment.problems


def test_a_problem_set_cannot_name_a_file_outside_its_folder(tmp_path):
    write(tmp_path, {"set.json": json.dumps([{"code": "1", "files": {"../x.py": ""}}])})
    assert "outside the folder" in refusal(tmp_path / "set.json")


def test_a_script_tried_alone_gets_its_files_and_survives_broken_settings(tmp_path):
    script = write(tmp_path, FILES) / "x_Exercise.py"
    assert names(load(script).assignment.problems[0].script) == PUBLIC
    write(tmp_path, {"assignment.toml": "include = ["})
    assert ids(script) == ["x_Exercise"]
    assert "with no included files" in load(script).notes[0]


def test_a_course_shares_its_files_with_every_assignment(tmp_path):
    course = 'include = ["_all.py", "_spare.py"]\n[[assignment]]\nfolder = "week1"'
    files = {"_all.py": "n = 1", "_spare.py": "", "week1/_own.py": "n = 2"}
    files |= {"week1/assignment.toml": 'include = ["_own.py"]', "week1/p.py": "import _all, _own"}
    source = load(write(tmp_path, {"course.toml": course, **files}) / "week1")
    assert names(source.assignment.problems[0].script) == ["_all.py", "_own.py"]
    assert not source.notes


@pytest.mark.parametrize(
    ("listed", "complaint"),
    [
        ('"data.csv"', "must be a list"),
        ('["comon.py"]', "line 1: `include` names comon.py, which is not a file. Did you mean"),
        ('["data"]', 'write "data/*"'),
        ('["../x.py"]', "outside the folder"),
        ('["/x.py"]', "outside the folder"),
        ('["x_Grading.py"]', "which is a problem's script"),
        ('["statistics.py"]', "would hide the library"),
        ('["g.png"]', "is not plain text"),
    ],
)
def test_a_mistake_in_the_list_is_named(tmp_path, listed, complaint):
    more = {"statistics.py": "1", "g.png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\xff"}
    write(tmp_path, {**FILES, **more, "assignment.toml": f"include = {listed}"})
    assert complaint in refusal(tmp_path)
