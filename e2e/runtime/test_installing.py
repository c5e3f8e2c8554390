"""Installs as a teacher would, then builds, checks and grades elsewhere. Needs PyPI and npm."""

import json
import os
import re
import shutil
import subprocess
import sys
import venv
import zipfile

import pytest
from playwright.sync_api import expect

from answertree.host.kit import vendor_folder
from e2e.student import Student
from packaging_tools.libraries import LIBRARIES
from tests.disk import ROOT, write

VENDOR = vendor_folder().relative_to(ROOT)


# It gives marks only in the page's Python.
POWER = """import random, sys, sympy
x, n = sympy.Symbol("x"), random.randint(2, 99)
print(f"Differentiate $x$ to the power {n}.")
assert sympy.sympify(input()) == n * x ** (n - 1), "Bring the power down."
assert sys.platform == "emscripten", "This is not the page's Python."
print("Well done.")
"""


def call(*command, cwd, **changes):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment |= {name: str(value) for name, value in changes.items()}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


@pytest.fixture
def clone(tmp_path):
    """The working tree as it is now, in a folder named as a browser names a second download."""
    folder = tmp_path / "answertree-main (1)"
    for name in call("git", "ls-files", "-coz", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


def reuse(clone, *steps):
    """Spare the build steps that installing this checkout has already taken."""
    for step in steps:
        shutil.copytree(vendor_folder() / step, clone / VENDOR / step, symlinks=True)
        shutil.copy(vendor_folder() / f"{step}.stamp", clone / VENDOR / f"{step}.stamp")


@pytest.fixture
def install_and_use(clone, tmp_path, host, page, traffic):
    def use(requirement, **environment):
        venv.create(tmp_path / "venv")
        programs = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
        pip = (sys.executable, "-m", "pip", "--python", tmp_path / "venv")
        call(*pip, "install", "--no-compile", requirement, cwd=tmp_path, **environment)
        clone.rename(tmp_path / "gone")

        def answertree(*arguments):
            alone = {"PATH": programs, "XDG_CACHE_HOME": tmp_path / "cache"}
            return call(programs / "answertree", *arguments, cwd=tmp_path, **alone)

        assert shutil.which("node", path=programs) is None
        write(tmp_path / "homework", {"power.py": POWER})
        answertree("build", "homework", "-o", host.root / "week1")

        answertree("desk", "-o", tmp_path / "desk")
        assert (tmp_path / "desk" / "index.html").is_file()

        traffic.allowed.append(f"{host.origin}/week1/")
        student = Student(page, f"{host.origin}/week1/").start()
        power = int(re.search(r"power (\d+)", student.problem(1).inner_text())[1])
        student.answer(1, 1, f"{power}*x**{power - 1}")
        expect(student.problem(1)).to_contain_text("Well done.")
        student.download_to(tmp_path / "130.json")

        checked = json.loads(answertree("check", "homework", "--seeds=2", "--json"))
        assert (checked["findings"], checked["problems"][0]["solved"]) == ([], 2)
        graded = json.loads(answertree("grade", "homework", "130.json", "--json"))
        assert [(each["id"], each["total"]) for each in graded["students"]] == [("130", 1)]

    return use


def test_the_wheel_builds_checks_and_grades(clone, install_and_use, tmp_path):
    reuse(
        clone,
        "tools",
        "desk",
        *(f"pieces/{name}" for name in ("interpreters", "stdlib", *LIBRARIES)),
    )
    dist = tmp_path / "dist"
    call(sys.executable, "-m", "build", "--wheel", "--outdir", dist, cwd=clone)
    (wheel,) = dist.glob("*-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert not [name for name in names if "node_modules" in name or "/pieces/" in name]
    for needed in ("licences/pyodide.txt", "web/preview/preview.js", "web/deno.js"):
        assert f"answertree/_vendor/{needed}" in names
    install_and_use(wheel)


def test_an_install_from_git_builds_checks_and_grades_on_a_computer_without_node(
    clone, install_and_use, tmp_path
):
    reuse(clone, "pieces/sympy")  # the slowest, and made just as the other libraries are
    call("git", "init", "--quiet", cwd=clone)
    call("git", "add", "--force", ".", cwd=clone)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    call("git", *author, "-c", "commit.gpgsign=false", "commit", "-qm", "Copy", cwd=clone)
    path = os.environ["PATH"]
    if os.name != "nt":
        path = tmp_path / "path"
        path.mkdir()
        for program in ("git", "sh"):
            (path / program).symlink_to(shutil.which(program))
    install_and_use(f"git+{clone.as_uri()}", PATH=path)
