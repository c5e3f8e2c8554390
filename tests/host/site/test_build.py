import subprocess

import pytest

from tests.disk import write
from tests.host.site.support import built, refusal
from tests.teaching.site.support import SUM, files_of, unwrapped


@pytest.fixture
def source(tmp_path):
    return write(tmp_path / "homework", {"sum.py": SUM})


def test_the_site_may_not_hold_the_scripts_but_may_lie_among_them(source):
    assert "would publish them" in refusal(source, source)
    assert "would publish them" in refusal(source, source.parent)
    first = files_of(built(source, source / "site"))
    assert files_of(built(source, source / "site")) == first


def test_an_output_that_cannot_be_one_is_named(source, tmp_path):
    file = write(tmp_path, {"notes.txt": "mine"}) / "notes.txt"
    assert "is a file" in refusal(source, file)
    assert "Cannot write" in refusal(source, file / "site")
    assert "neither a folder nor a .zip file" in refusal(source, file, "--scorm")
    assert "one at a time" in refusal(source, tmp_path / "site", "--scorm", "--single-file")


@pytest.mark.parametrize(
    ("options", "name"),
    [([], "index.html"), (["--single-file"], "homework.html"), (["--scorm"], "homework.zip")],
)
def test_each_form_has_its_name_and_holds_solutions_only_when_asked(options, name, tmp_path):
    scripts = {"sum_Exercise.py": SUM, "sum_Solution.py": "print('Two fingers')"}
    source = write(tmp_path / "homework", scripts)
    for release in (["--release", "solutions"], []):
        content = files_of(built(source, tmp_path / "out", *options, *release))[name]
        assert any(b"Two fingers" in text for text in unwrapped(content)) == bool(release)


@pytest.mark.parametrize(("pushing", "serving"), [("true", "true"), ("input", "false")])
def test_git_carries_a_site_unchanged_whatever_it_does_to_line_ends(
    pushing, serving, source, tmp_path
):
    def git(autocrlf, *arguments):
        settings = [f"core.autocrlf={autocrlf}", "user.name=T", "user.email=t@example.invalid"]
        options = [word for each in [*settings, "commit.gpgsign=false"] for word in ("-c", each)]
        subprocess.run(["git", *options, *arguments], cwd=tmp_path, check=True, capture_output=True)

    write(source, {"sum.py": f"print('<img src=\"a.svg\">')\n{SUM}", "a.svg": "<svg>\r\n</svg>"})
    site = files_of(built(source, tmp_path / "site"))
    git(pushing, "init")
    git(pushing, "add", "site")
    git(pushing, "commit", "-m", "Publish")
    git(serving, "clone", ".", "served")
    served = files_of(tmp_path / "served" / "site")
    assert [name for name in site if served[name] != site[name]] == []
