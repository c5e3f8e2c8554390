"""Which Python a command gives each script, and what it says about that."""

import json
import sys
import zipfile

import pytest
from click.testing import CliRunner

from answertree.host.cli import main
from answertree.host.engines.deno import find_deno
from tests.disk import write
from tests.host.grade.course import grade, invoke
from tests.teaching.grading.making import entry, file_of

WHERE = "import sys\nassert input() == ('page' if sys.platform == 'emscripten' else 'native')\n"


def graded(folder, scripts, answers, *options):
    write(folder / "hw", scripts)
    write(folder, {"130.json": file_of(*map(entry, answers))})
    result = invoke(folder / "hw", folder / "130.json", "--json", *options)
    return json.loads(result.stdout)["students"][0]["scores"], result.stderr


def own_wheel(folder):
    folder.mkdir()
    with zipfile.ZipFile(folder / "course-1.0-py3-none-any.whl", "w") as archive:
        archive.writestr("course.py", "RIGHT = 'yes'")
    return 'packages = ["course-1.0-py3-none-any.whl"]'


def test_only_the_problem_that_needs_what_the_page_lacks_runs_natively(tmp_path):
    scripts = {"a.py": WHERE, "b_Exercise.py": "input()", "b_Grading.py": f"import psutil\n{WHERE}"}
    scripts["a_Solution.py"] = "import psutil"  # grading never runs it
    scores, said = graded(tmp_path, scripts, ["page", "native"])
    assert scores == [1, 1]
    assert said.count("Warning") == 1
    assert "b runs in this computer's Python" in said
    assert "b_Grading.py: The page's Python has no module psutil (line 1)" in said


def test_only_a_script_that_the_page_runs_may_fall_back_on_its_except(tmp_path):
    allowing = f"try:\n    import psutil\nexcept Exception:\n    pass\n{WHERE}"
    scripts = {"a.py": allowing, "b_Exercise.py": "input()", "b_Grading.py": allowing}
    assert graded(tmp_path, scripts, ["page", "native"])[0] == [1, 1]
    played = ["run", str(tmp_path / "hw"), "--problem=b", "--script=grading", "--answer=native"]
    assert "Correct" in CliRunner().invoke(main, played).stdout


def test_recursion_too_deep_for_chromium_fails_in_run_and_is_still_graded(tmp_path):
    code = "import functools\nf = functools.cache(lambda n: n and f(n - 1))\nf(int(input()))"
    assert graded(tmp_path, {"a.py": code}, ["900"]) == ([1], "")
    played = CliRunner().invoke(main, ["run", str(tmp_path / "hw"), "--answer=600"])
    assert "crash (RangeError: Maximum call stack size exceeded)" in played.stdout


def test_native_is_there_for_the_asking_and_where_there_is_no_deno(tmp_path, monkeypatch):
    scores, said = graded(tmp_path, {"a.py": WHERE}, ["native"], "--native")
    assert (scores, "may differ" in said, "Deno" in said) == ([1], True, False)
    monkeypatch.setattr("deno.find_deno_bin", lambda: sys.executable)  # which is no Deno
    monkeypatch.setattr("answertree.host.engines.engine.find_deno", find_deno.__wrapped__)
    scores, said = graded(tmp_path, {"a.py": WHERE}, ["native"])
    assert (scores, "Deno, for the page's, cannot run here" in said) == ([1], True)


@pytest.mark.parametrize("options", [[], ["--native"]])
def test_a_listed_wheel_needs_no_installing(tmp_path, options):
    scripts = {"a.py": "import course\nassert input() == course.RIGHT"}
    scripts["assignment.toml"] = own_wheel(tmp_path / "hw")
    assert graded(tmp_path, scripts, ["yes"], *options)[0] == [1]


def test_a_script_too_new_for_this_python_is_still_given_its_libraries(tmp_path):
    code = "from sympy import (\n    S,\n)\nimport _more\nprint(t'{S(1)}')\n"
    scripts = {"a.py": code + WHERE, "_more.py": "type Half = float\nimport pint"}
    scripts["assignment.toml"] = 'include = ["_more.py"]'
    assert graded(tmp_path, scripts, ["page"]) == ([1], "")


def test_numpy_is_the_pages_too(tmp_path):
    code = "import numpy\nassert numpy.linalg.det(numpy.eye(2)) == 1 > numpy.random.rand()\n"
    scripts = {"a.py": code + WHERE, "assignment.toml": 'packages = ["numpy"]'}
    assert graded(tmp_path, scripts, ["page"]) == ([1], "")


def test_a_package_with_no_wheel_for_the_page_is_taken_from_this_computer(tmp_path, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    scripts = {"a.py": WHERE, "b.py": f"import psutil\n{WHERE}"}
    scripts["assignment.toml"] = 'packages = ["psutil"]'
    scores, said = graded(tmp_path, scripts, ["page", "native"])
    assert (scores, "no wheel of psutil" in said) == ([1, 1], True)


def test_a_script_that_needs_64_bits_is_flagged_and_not_taken_for_a_wrong_answer(tmp_path):
    code = "import random\ninput()\nrandom.sample(range(10**10), 2)"
    source = write(tmp_path / "hw", {"a_Exercise.py": "input()", "a_Grading.py": code})
    write(tmp_path, {"130.json": file_of(entry("yes"))})
    (student,) = grade(source, tmp_path / "130.json")["students"]
    assert student["flagged"]
    assert "OverflowError" in student["notes"][0]
