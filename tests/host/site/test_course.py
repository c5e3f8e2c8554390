import io
import json
import re
import zipfile

import pytest
from click.testing import CliRunner

from answertree.host.cli import main
from answertree.teaching.source import load_course
from tests.disk import EXAMPLES, write
from tests.host.site.support import build, built, refusal
from tests.teaching.site.support import SUM, files_of, site_data, unwrapped

COURSE = """
title = "Term <b>one</b>"
[[assignment]]
folder = "week1"
release = "solutions"
[[assignment]]
folder = "Übung 2"
due = 2027-01-15T23:59:00Z
"""
WEEKS = {
    "course.toml": COURSE,
    "week1/a.py": SUM,
    "week1/a_Solution.py": "print('released words')",
    "Übung 2/b.py": SUM,
    "Übung 2/b_Solution.py": "print('secret words')",
}


def invoke(*arguments):
    return CliRunner().invoke(main, [*map(str, arguments)])


def test_a_course_is_one_site_with_one_runtime_and_only_the_released_solutions(tmp_path):
    course = write(tmp_path / "term", WEEKS)
    files = files_of(built(course, tmp_path / "site"))
    alone = files_of(built(course / "week1", tmp_path / "alone"))
    first, second = site_data(tmp_path / "site")["listings"]
    assert (first["url"], first["solutions"], second["solutions"]) == ("week1.html", True, False)
    front_script, *pages = sorted(files.keys() - alone.keys())
    assert front_script.startswith("assets/front.") and pages == [second["url"], first["url"]]
    cached = json.loads(re.search(rb"= (\{.*\});", files["service-worker.js"])[1])
    uncached = {"service-worker.js", "licences.txt", "answertree-files.json", ".gitattributes"}
    assert {file["url"] for file in cached["files"]} == files.keys() - uncached
    assert all(cached["version"].encode() in files[page] for page in ("index.html", *pages))
    published = b"".join(part for page in ("index.html", *pages) for part in unwrapped(files[page]))
    assert b"released words" in published and b"secret words" not in published
    assert b"<b>one" not in files["index.html"]


def test_a_course_is_never_released_whole_or_built_over_its_scripts(tmp_path):
    course = write(tmp_path / "term", WEEKS)
    assert "under its [[assignment]]" in refusal(course, tmp_path / "s", "--release", "solutions")
    assert "would publish them" in refusal(course, course / "week1")
    assert "one file for each" in refusal(course, tmp_path / "term.html", "--single-file")


def test_a_course_makes_a_package_for_each_assignment(tmp_path):
    course = write(tmp_path / "term", WEEKS | {"week1/a.py": f"import random\n{SUM}"})
    packages = files_of(built(course, tmp_path / "out", "--scorm"))
    page = zipfile.ZipFile(io.BytesIO(packages["week1.zip"])).read("index.html")
    assert len(packages) == 2 and b"released words" in page
    assert b'"practice":true' not in page  # leaving the page would end the session


def test_an_assignment_that_leaves_takes_its_page_and_is_mentioned(tmp_path):
    course, site = write(tmp_path / "term", WEEKS), tmp_path / "site"
    built(course, site)
    write(course, {"course.toml": '[[assignment]]\nfolder = "week1"'})
    assert "Übung 2 was on this site, and no longer is" in build(course, site).output
    assert sorted(page.name for page in site.glob("*.html")) == ["index.html", "week1.html"]


@pytest.mark.parametrize("form", [(), ("--scorm",)])
def test_a_rebuild_warns_of_what_would_hide_work_begun(tmp_path, form):
    settings = 'id = "hw"\n[variants]\nann = 1\nbob = 2\ncy = 3'
    source = write(tmp_path / "hw", {"a.py": SUM, "b.py": "input()", "assignment.toml": settings})
    out = built(source, tmp_path / "out", *form)
    write(source, {"a.py": SUM + "# edited", "c.py": "input('new')"})
    assert "Warning" not in build(source, out, *form).output

    (source / "a.py").rename(source / "sum.py")
    (source / "b.py").unlink()
    settings = 'id = "hw"\nsalt = "x"\nid_pattern = "[a-z]+"\n[variants]\nann = 1\nbob = 9'
    said = build(write(source, {"assignment.toml": settings}), out, *form).output
    for warning in (
        "every student gets another seed",
        "gives bob another seed",
        "1 left [variants]",
        "`id_pattern` has changed",
        "problem a is now sum, so students will find it empty. To keep their answers, give it id",
        "problem b is gone",
    ):
        assert warning in said
    assert "gives ann" not in said


def test_a_renamed_folder_is_told_how_to_keep_its_id(tmp_path):
    site = built(write(tmp_path / "hw", {"a.py": SUM}), tmp_path / "site")
    assert 'set id = "hw"' in build((tmp_path / "hw").rename(tmp_path / "hw1"), site).output


def test_a_teachers_own_gitattributes_stays(tmp_path):
    site = write(tmp_path / "site", {".gitattributes": "*.bin filter=lfs"})
    built(write(tmp_path / "hw", {"a.py": SUM}), site)
    assert (site / ".gitattributes").read_text() == "*.bin filter=lfs"


def test_init_starts_a_course_or_gathers_the_assignments_that_are_there(tmp_path):
    assert invoke("init", "--course", tmp_path / "new").exit_code == 0
    added = invoke("init", tmp_path / "new" / "week2")
    assert "course.toml" in added.output and not (tmp_path / "new/week2/.github").exists()
    assert [source.folder.name for source in load_course(tmp_path / "new").sources] == ["week1"]
    assert "a course already" in invoke("init", tmp_path / "new").output

    old = write(tmp_path / "old", {"hw10/a.py": SUM, "hw2/a.py": SUM, "notes/a.txt": ""})
    assert "folder above" in invoke("init", "--course", old / "hw2").output
    invoke("init", "--course", old)
    assert [source.assignment.id for source in load_course(old).sources] == ["hw2", "hw10"]


def test_check_takes_each_assignment_in_turn(tmp_path):
    course = write(tmp_path, WEEKS | {"Übung 2/b.py": "print(1 / 0)\ninput()"})
    arguments = ("check", course, "--seeds", "2", "--native")
    findings = json.loads(invoke(*arguments, "--json").stdout)["assignments"]
    assert ["ZeroDivisionError" in json.dumps(each) for each in findings.values()] == [False, True]
    result = invoke(*arguments)
    assert result.exit_code == 1 and "== week1 ==" in result.output


def test_the_example_course_loads_without_a_note():
    course = load_course(EXAMPLES / "course", building=True)
    assert (len(course.members), course.notes) == (3, ())
