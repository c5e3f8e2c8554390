import pytest

from answertree.host.building import build_scorm, build_single_file, build_site
from answertree.teaching.source import load
from tests.disk import EXAMPLE, write
from tests.teaching.site.support import SUM, built, files_of, site_data, unwrapped


def private_lines():
    """Return the lines of the example that only its grading scripts and solutions have."""
    problems = load(EXAMPLE).assignment.problems
    public = "\n".join(problem.script.code for problem in problems)
    scripts = [script for p in problems for script in (p.grading, p.solution) if script]
    lines = {line.strip() for script in scripts for line in script.code.splitlines()}
    # Short lines such as `else:`, and imports, are in any Python.
    return {
        line for line in lines if len(line) > 15 and line not in public and "import " not in line
    }


def lines_found(out):
    texts = [text for content in files_of(out).values() for text in unwrapped(content)]
    assert texts
    everything = b"\0".join(texts)
    return {line for line in private_lines() if line.encode() in everything}


@pytest.mark.parametrize("build", [build_site, build_single_file, build_scorm])
def test_no_line_of_a_grading_script_or_solution_is_published_until_released(build, tmp_path):
    assert len(private_lines()) > 30
    out = built(EXAMPLE, tmp_path / "out", build, solutions=True)
    assert lines_found(tmp_path) == private_lines()
    # Into the same place, as a teacher who released too early would.
    built(EXAMPLE, out, build)
    assert lines_found(tmp_path) == set()


def test_a_solutions_picture_and_a_students_id_stay_private(tmp_path):
    scripts = {
        "sum_Exercise.py": SUM,
        "sum_Solution.py": "print('<img src=\"answer.svg\">')",
        "answer.svg": "<svg><text>two fingers</text></svg>",
        "notes.txt": "the exam is like problem one",
        "assignment.toml": "[variants]\ns7654321 = 7",
    }
    source = write(tmp_path / "homework", scripts)
    published = b"".join(files_of(built(source, tmp_path / "site")).values())
    for secret in (b"two fingers", b"the exam is like", b"s7654321"):
        assert secret not in published
    released = built(source, tmp_path / "site", solutions=True)
    assert b"two fingers" in (released / site_data(released)["pictures"]["answer.svg"]).read_bytes()
