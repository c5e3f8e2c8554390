"""Installs as a teacher would, and builds from outside the checkout. Needs PyPI and npm."""

import os
import shutil
import subprocess
import sys
import venv
import zipfile

import pytest
from playwright.sync_api import expect

from answertree.host.kit import vendor_folder
from e2e.runtime.support import FACTOR
from e2e.student import Student
from tests.disk import ROOT


def call(*command, cwd, path=None):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["PATH"] = path or environment["PATH"]
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


@pytest.fixture
def clone(tmp_path):
    """A repository of the working tree as it is now, committed or not."""
    folder = tmp_path / "clone"
    for name in call("git", "ls-files", "-coz", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    call("git", "init", "--quiet", cwd=folder)
    call("git", "add", ".", cwd=folder)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    call("git", *author, "-c", "commit.gpgsign=false", "commit", "-qm", "Copy", cwd=folder)
    return folder


@pytest.fixture
def install_and_use(tmp_path, host, page, traffic):
    def use(requirement, path=None):
        venv.create(tmp_path / "venv")
        programs = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
        pip = (sys.executable, "-m", "pip", "--python", tmp_path / "venv")
        call(*pip, "install", "--no-compile", requirement, cwd=tmp_path, path=path)
        shutil.rmtree(tmp_path / "clone", ignore_errors=True)

        (tmp_path / "homework").mkdir()
        (tmp_path / "homework" / "factor.py").write_text(FACTOR)
        build = (programs / "answertree", "build", "homework", "-o", host.root / "week1")
        call(*build, cwd=tmp_path, path=str(programs))

        traffic.allowed.append(f"{host.origin}/week1/")
        student = Student(page, f"{host.origin}/week1/").start()
        student.answer(1, 1, "(x - 1)*(x + 1)")
        expect(student.problem(1)).to_contain_text("It expands to x**2 - 1")

    return use


def test_the_wheel_builds_a_working_site(clone, install_and_use, tmp_path):
    # The test below makes the parts from nothing; this one saves a minute by reusing them.
    shutil.copytree(vendor_folder(), clone / "pycore" / "answertree" / "_vendor", symlinks=True)
    call(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path / "dist", cwd=clone)
    (wheel,) = (tmp_path / "dist").glob("*-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert not [name for name in names if "node_modules" in name]
    for needed in ("licences/pyodide.txt", "web/preview/preview.js", "web/shared/tex.json"):
        assert f"answertree/_vendor/{needed}" in names
    install_and_use(wheel)


def test_an_install_from_git_builds_a_working_site_on_a_computer_without_node(
    clone, install_and_use, tmp_path
):
    path = None
    if os.name != "nt":
        path = tmp_path / "path"
        path.mkdir()
        for program in ("git", "sh"):
            (path / program).symlink_to(shutil.which(program))
    install_and_use(f"git+{clone.as_uri()}", path and str(path))
