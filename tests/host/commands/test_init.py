import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from answertree.host.cli import main
from answertree.teaching.source import load
from answertree.teaching.source.starter import WORKFLOW, pinned_address
from tests.disk import write
from tests.teaching.site.support import wheel
from tests.teaching.source.folders import ids, scripts


def init(folder: Path) -> str:
    result = CliRunner().invoke(main, ["init", str(folder)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def test_a_new_assignment_is_named_for_its_folder_and_finds_new_scripts(tmp_path: Path) -> None:
    folder = tmp_path / "course" / "Week 1 (l'été)"
    init(folder)
    source = load(folder, building=True)
    assert (source.assignment.title, source.notes) == (folder.name, ())
    init(namesake := tmp_path / "another course" / folder.name)
    assert load(namesake).assignment.id != source.assignment.id
    assert source.assignment.id.startswith(folder.name)
    assert ids(write(folder, scripts("second.py"))) == ["roots", "second"]


def test_every_commented_setting_works_once_uncommented(tmp_path: Path) -> None:
    init(tmp_path)
    path = tmp_path / "assignment.toml"
    path.write_text(re.sub(r"(?m)^# (\S+ = |\[)", r"\1", path.read_text()))
    assignment = load(tmp_path).assignment
    assert (assignment.seed_for("12345"), assignment.problems[0].points) == (7, 10)


def test_nothing_is_overwritten(tmp_path: Path) -> None:
    init(tmp_path)
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    for path in files:
        path.write_text("mine")
    assert "Nothing was changed" in init(tmp_path)
    assert [path.read_text() for path in files] == ["mine"] * 5


def test_a_folder_of_scripts_stays_the_same_assignment(tmp_path: Path) -> None:
    before = load(write(tmp_path, scripts("a.py"))).assignment
    init(tmp_path)
    after = load(tmp_path).assignment
    assert (after.id, after.problems) == (before.id, before.problems)
    assert (tmp_path / WORKFLOW).is_file()


def test_a_folder_that_cannot_be_made_is_a_plain_error(tmp_path: Path) -> None:
    write(tmp_path, {"file": ""})
    result = CliRunner().invoke(main, ["init", str(tmp_path / "file" / "hw")])
    assert result.exit_code == 2 and "Cannot write" in result.stderr


@pytest.mark.parametrize(
    ("address", "pinned"),
    [
        ("https://example.org/a/answertree.git", "git+https://example.org/a/answertree.git@abc"),
        ("https://name:token@example.org/a/answertree", ""),
        ("file:///home/answertree", ""),
    ],
)
def test_the_workflow_pins_only_a_public_address(address: str, pinned: str) -> None:
    record = {"url": address, "vcs_info": {"vcs": "git", "commit_id": "abc"}}
    assert pinned_address(json.dumps(record)) == pinned


def test_the_workflow_never_installs_by_name(tmp_path: Path) -> None:
    init(tmp_path)
    installs = re.findall(r"pip install (\S+)", (tmp_path / WORKFLOW).read_text())
    assert installs == ['"$ANSWERTREE_SOURCE"']


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_the_workflows_commands_pass_on_a_clone_with_packages_and_data(tmp_path, monkeypatch):
    folder, clone = tmp_path / "hw", tmp_path / "clone"
    init(folder)
    settings = f'packages = ["{wheel(folder, "ours")}"]\ninclude = ["data/n.csv"]'
    script = "import ours\nopen('data/n.csv')\n" + (folder / "roots.py").read_text()
    files = {"assignment.toml": settings, "roots.py": script}
    write(folder, {**files, "data/n.csv": "1", "marks.csv": "1"})
    for words in (["init"], ["add", "."], ["checkout-index", "-a", f"--prefix={clone}/"]):
        subprocess.run(["git", *words], cwd=folder, check=True, capture_output=True)
    assert not (clone / "marks.csv").exists()
    monkeypatch.chdir(clone)
    check, build = re.findall(r"run: answertree ([^$\n]*)", (clone / WORKFLOW).read_text())
    for words in (
        [*shlex.split(check), "--seeds=3", "--native"],
        [*shlex.split(build.rstrip('"')), "site"],
    ):
        result = CliRunner().invoke(main, words, catch_exceptions=False)
        assert result.exit_code == 0, result.output


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_the_workflow_passes_actionlint(tmp_path: Path) -> None:
    init(tmp_path)
    lint = subprocess.run(["actionlint", tmp_path / WORKFLOW], capture_output=True, text=True)
    assert lint.returncode == 0, lint.stdout
