"""Sets a checkout up, then runs the demo or the tests. Needs Python 3.11 or later, and no more.

python dev.py demo [ARGS]   serve the example assignment (ARGS go to `answertree serve`)
python dev.py test [ARGS]   lint, check types and run every test (with ARGS: just `pytest ARGS`)
python dev.py quick         lint, check types and run the core's tests, in about a minute
python dev.py lint          lint and check types

All goes into .venv and node_modules, except that `test`, as root on Debian, installs any missing
browsers with apt-get.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Callable
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (before any line that an older Python cannot run)
    sys.exit("answertree needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".")

from packaging_tools.npm import NODE_WHEEL, system_node

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / "python"

# A few tests take a thousand times as long as the rest, so an idle process takes over another's.
ON_EVERY_CORE = ("--numprocesses=auto", "--dist=worksteal")

CHROMIUMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
# Debian's package for each program that the browser tests look for.
BROWSER_PACKAGES = {
    "chromium": CHROMIUMS,
    "chromium-headless-shell": ("chromium-headless-shell",),
    "firefox-esr": ("firefox-esr", "firefox"),
    "webkit2gtk-driver": ("WebKitWebDriver",),
    "xvfb": ("Xvfb",),
}


def run(*command: str | Path) -> None:
    print("+", *command, flush=True)
    if status := subprocess.run(command, cwd=ROOT, check=False).returncode:
        sys.exit(status)


def once(name: str, sources: list[Path], step: Callable[[], None]) -> None:
    """Take a set-up step, unless it has been taken since its sources last changed."""
    stamp = VENV / f"{name}.stamp"
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        step()
        stamp.write_text(digest)


def install(*, for_tests: bool) -> None:
    if not shutil.which("pip", path=PROGRAMS):  # a first try that failed leaves all but that
        venv.create(VENV, with_pip=True)
    wanted = ["--editable", ".[dev]" if for_tests else "."]
    if system_node() is None:
        wanted.append(NODE_WHEEL)
    lock = ROOT / "package-lock.json"
    sources = [ROOT / "pyproject.toml", lock, *sorted((ROOT / "packaging_tools").glob("*.*"))]
    name = "dev" if for_tests else "demo"
    once(name, sources, lambda: run(PYTHON, "-m", "pip", "install", "--quiet", *wanted))
    if for_tests:
        once("npm", [lock], lambda: run(PYTHON, "-m", "packaging_tools.npm", "ci"))


def install_browsers() -> None:
    missing = [name for name, programs in BROWSER_PACKAGES.items() if not on_path(programs)]
    if missing and shutil.which("apt-get") and os.geteuid() == 0:
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-y", "-qq", *missing)
    if not on_path(CHROMIUMS) and "ANSWERTREE_CHROMIUM" not in os.environ:
        run(PYTHON, "-m", "playwright", "install", "chromium")


def on_path(programs: tuple[str, ...]) -> bool:
    return any(map(shutil.which, programs))


def demo(arguments: list[str]) -> None:
    install(for_tests=False)
    run(PYTHON, "-m", "answertree", "serve", "examples/linear-algebra", "--open", *arguments)


def lint(_: list[str]) -> None:
    install(for_tests=True)
    run(PROGRAMS / "ruff", "check")
    run(PROGRAMS / "ruff", "format", "--check")
    run(PROGRAMS / "mypy")
    run(PROGRAMS / "lint-imports")
    run(PYTHON, "-m", "packaging_tools.npm", "run", "lint")


def quick(_: list[str]) -> None:
    lint([])
    run(PYTHON, "-m", "pytest", "tests", "--ignore=tests/host", "--quiet", *ON_EVERY_CORE)


def test(arguments: list[str]) -> None:
    install(for_tests=True)
    run(PYTHON, "-m", "packaging_tools.vendor")  # compiles what has been edited, and no more
    install_browsers()
    if not arguments:
        lint([])
    run(PYTHON, "-m", "pytest", *(arguments or [*ON_EVERY_CORE, "-rsfE"]))


if __name__ == "__main__":
    tasks = {"demo": demo, "lint": lint, "quick": quick, "test": test}
    if len(sys.argv) < 2 or sys.argv[1] not in tasks:
        sys.exit(__doc__)
    try:
        tasks[sys.argv[1]](sys.argv[2:])
    except KeyboardInterrupt:
        sys.exit(130)
