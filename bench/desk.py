"""Times the teacher's desk on the example assignment, against the command in the same run.

    python -m bench.desk [--students 500] [--runs 3]

Each run starts the browser anew on one profile, as on a teacher's second day, and the command has
its snapshot too. The desk's time is from choosing the zip to the table of grades, and includes
starting the workers that run scripts. Every score is checked. Memory is the peak of all the
browser's processes together, with pages that they share counted once.
"""

import argparse
import csv
import io
import platform
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from typing import TypeVar

import psutil
from playwright.sync_api import BrowserType, sync_playwright

from answertree.host.engines.pool import cores
from answertree.host.kit import kit_for_building_the_desk
from answertree.teaching.desk.site import desk_files
from answertree.teaching.site.output import write_folder
from answertree.teaching.source import load
from e2e.browsers import launch_options
from e2e.desk.teacher import Teacher
from e2e.desk.writer import Writer
from e2e.hosting import Host

sys.path.insert(0, str(Path(__file__).parent))  # the command's benchmark is a script

from grading import EXAMPLE, Measurement, Scores, ours
from make_class import make_class

T = TypeVar("T")

EDITS = 20
PATIENCE_MS = 600_000
SCRIPT = "eigenvectors.py"

NOTE_KEYS = "addEventListener('keydown', (event) => (window.pressed = event.timeStamp), true)"
DELAY = """() => performance.getEntriesByName("answertree:preview")
  .map((mark) => mark.startTime - pressed).find((delay) => delay > 0)"""


class Memory:
    """Follows the peak of this process's browsers."""

    def __init__(self) -> None:
        self.peak = 0
        self._over = threading.Event()

    def __enter__(self) -> "Memory":
        threading.Thread(target=self._follow, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()

    def _follow(self) -> None:
        while not self._over.wait(0.5):
            self.peak = max(self.peak, sum(of_each_process(_share).values()))


def of_each_process(measure: Callable[[psutil.Process], T]) -> dict[int, T]:
    found = {}
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if not process.name().startswith("node"):  # Playwright's own
                found[process.pid] = measure(process)
    return found


def _share(process: psutil.Process) -> int:
    memory = process.memory_full_info()
    return int(getattr(memory, "pss", memory.rss))


def _processor(process: psutil.Process) -> float:
    return float(sum(process.cpu_times()[:2]))


@contextmanager
def visit(chromium: BrowserType, profile: Path, url: str) -> Iterator[Teacher]:
    with chromium.launch_persistent_context(profile, **launch_options()) as browser:
        browser.set_default_timeout(PATIENCE_MS)
        yield Teacher(browser.pages[0], url).arrive()


def grade(teacher: Teacher, archive: Path, expected: Scores) -> tuple[float, float]:
    """Return the time that it took, and the processor time."""
    page = teacher.go("Grade").page
    chooser = page.get_by_label("Submissions", exact=True)
    chooser.wait_for(state="attached")
    before, start = of_each_process(_processor), time.perf_counter()
    chooser.set_input_files(archive)
    page.wait_for_selector('[aria-label="Grades"]:not([aria-busy])')
    seconds = time.perf_counter() - start
    used = sum(now - before.get(pid, 0) for pid, now in of_each_process(_processor).items())
    rows = csv.DictReader(io.StringIO(teacher.download("Download grades").read_text("utf-8-sig")))
    problems = load(EXAMPLE).assignment.problems
    totals = {row["id"]: float(row["total"]) for row in rows}
    for student, scores in expected.items():
        due = sum(score * each.points for score, each in zip(scores, problems, strict=True))
        if abs(totals[student] - due) > 0.01:
            raise SystemExit(f"The desk gave {student} {totals[student]} points, and not {due}")
    return seconds, used


def edit(teacher: Teacher) -> list[float]:
    """Return the time from each edit's last key to the frame that shows it."""
    writer, page = Writer(teacher.go("Write")), teacher.page
    writer.rewrite(f'print("Edit ")\n{(EXAMPLE / SCRIPT).read_text(encoding="utf-8")}')
    for key in ("ControlOrMeta+Home", "End", "ArrowLeft", "ArrowLeft"):
        page.keyboard.press(key)
    page.evaluate(NOTE_KEYS)
    writer.preview.get_by_text("Edit").wait_for()
    delays = []
    for count in range(1, EDITS + 1):
        writer.settled()
        page.keyboard.press("x")
        delays.append(page.wait_for_function(DELAY, polling=200).json_value() / 1000)
        writer.preview.get_by_text(f"Edit {'x' * count}").wait_for()
    return delays


def row(name: str, runs: list[Measurement], baseline: float) -> str:
    times, memory = [each.seconds for each in runs], max(each.memory for each in runs)
    return (
        f"| {name} | {median(times):.1f} s | {min(times):.1f} to {max(times):.1f} s "
        f"| {median(times) / baseline:.2f} | {median(each.processor for each in runs):.1f} s "
        f"| {memory / 1e6:.0f} MB |"
    )


def compare(chromium: BrowserType, work: Path, url: str, students: int, runs: int) -> None:
    expected = make_class(load(EXAMPLE).assignment, work / "class", students)
    archive = Path(shutil.make_archive(str(work / "class"), "zip", work / "class"))
    one = make_class(load(EXAMPLE).assignment, work / "one", 1)
    ours(EXAMPLE, work / "one", one)
    with visit(chromium, work / "profile", url) as teacher:
        files = {path.name: path.read_bytes() for path in EXAMPLE.iterdir() if path.is_file()}
        Writer(teacher.open(files, EXAMPLE.name)).preview.locator("[data-field]").first.wait_for()
        grade(teacher, next((work / "one").iterdir()), one)
        url = teacher.go("Write").page.url

    command, desk = [], []
    for _ in range(runs):
        command.append(ours(EXAMPLE, archive, expected))
        with Memory() as memory, visit(chromium, work / "profile", url) as teacher:
            # As a teacher would have it: the preview's Python is running too.
            Writer(teacher).preview.locator("[data-field]").first.wait_for()
            times = grade(teacher, archive, expected)
        desk.append(Measurement(*times, memory.peak))
    with visit(chromium, work / "profile", url) as teacher:
        delays = edit(teacher)

    baseline = median(each.seconds for each in command)
    print(f"| {students} students | median of {runs} | range | ratio | processor time | memory |")
    print(f"{'| --- ' * 6}|")
    print(row("`answertree grade`", command, baseline))
    print(row("the desk, with the whole browser", desk, baseline))
    print(f"\nThe preview follows an edit in {median(delays):.2f} s", end=" ")
    print(f"(median of {EDITS}; at most {max(delays):.2f} s).")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=500)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    print(f"{cores()} cores, {platform.system()}, Python {platform.python_version()}\n")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        work = Path(folder)
        write_folder(work / "desk", desk_files(kit_for_building_the_desk()))
        host = Host(work / "desk")
        try:
            compare(playwright.chromium, work, f"{host.origin}/", options.students, options.runs)
        finally:
            host.stop()


if __name__ == "__main__":
    main()
