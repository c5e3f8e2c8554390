"""Times `answertree grade` on the example assignment.

    python bench/grading.py          500 students, against a plain loop, in five alternating runs
    python bench/grading.py --scale  5,000 students against 500, with memory

Each time is that of a whole command, start-up included, and every score is checked. Python's
snapshot is in the cache, as it is after a teacher's first command.
"""

import argparse
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median
from typing import Any

import psutil
from make_class import make_class

from answertree.host.engines.pool import cores
from answertree.teaching.source import load

BENCH = Path(__file__).parent
EXAMPLE = BENCH.parent / "examples" / "linear-algebra"
Scores = dict[str, list[float]]


@dataclass(frozen=True, slots=True)
class Measurement:
    seconds: float
    processor: float  # seconds, over all its processes; 0 on Windows
    memory: int  # the peak of all its processes together, in bytes


def scores_in(printed: dict[str, Any]) -> Scores:
    if "students" in printed:
        return {student["id"]: student["scores"] for student in printed["students"]}
    return printed


def measure(
    arguments: list[object], expected: object, read: Callable[[Any], object] = scores_in
) -> Measurement:
    memory = 0
    with tempfile.TemporaryFile() as output:
        start, used = time.perf_counter(), sum(os.times()[2:4])
        process = psutil.Popen([sys.executable, *map(str, arguments)], stdout=output)
        while process.poll() is None:
            with suppress(psutil.Error):
                family = (process, *process.children(recursive=True))
                memory = max(memory, sum(each.memory_info().rss for each in family))
            with suppress(psutil.TimeoutExpired, subprocess.TimeoutExpired):
                process.wait(0.5)
        seconds = time.perf_counter() - start
        output.seek(0)
        printed = json.load(output)
    if read(printed) != expected:
        raise SystemExit(f"Wrong scores from {arguments}")
    return Measurement(seconds, sum(os.times()[2:4]) - used, memory)


def ours(source: Path, folder: Path, expected: Scores) -> Measurement:
    return measure(["-m", "answertree", "grade", source, folder, "--json"], expected)


def compare(work: Path, expected: Scores, runs: int) -> None:
    scripts = work / "scripts.json"
    problems = load(EXAMPLE).assignment.problems
    scripts.write_text(json.dumps([(each.grading or each.script).code for each in problems]))
    plain, isolated = [], []
    for _ in range(runs):
        plain.append(measure([BENCH / "plain_loop.py", scripts, work / "class"], expected))
        isolated.append(ours(EXAMPLE, work / "class", expected))
    baseline = median(each.seconds for each in plain)
    print(f"| {len(expected)} students | median of {runs} | range | ratio | processor time |")
    print(f"{'| --- ' * 5}|")
    for name, measured in (
        ("plain loop on one core, no isolation", plain),
        ("`answertree grade`", isolated),
    ):
        times = [each.seconds for each in measured]
        print(
            f"| {name} | {median(times):.1f} s | {min(times):.1f} to {max(times):.1f} s "
            f"| {median(times) / baseline:.2f} | {median(m.processor for m in measured):.1f} s |"
        )


def scale(work: Path, expected: Scores) -> None:
    source, many = enlarge(work, expected)
    before = ours(EXAMPLE, work / "class", expected)
    large = ours(source, work / "large", many)
    after = ours(EXAMPLE, work / "class", expected)
    seconds = (before.seconds + after.seconds) / 2
    small = replace(after, seconds=seconds)
    print(f"| students | time | ratio | memory, in all |\n{'| --- ' * 4}|")
    for count, each in ((len(expected), small), (len(many), large)):
        memory = f"{each.memory / 1e6:.0f} MB"
        print(f"| {count:,} | {each.seconds:.1f} s | {each.seconds / seconds:.1f} | {memory} |")


def enlarge(work: Path, expected: Scores) -> tuple[Path, Scores]:
    """Give each variant to ten students. No job sees another's work, so none gains by that."""
    source = shutil.copytree(EXAMPLE, work / "assignment")
    (work / "large").mkdir()
    many, variants = {}, ["\n[variants]"]
    for path in (work / "class").iterdir():
        text, first = path.read_text(), path.stem.rpartition("-")[2]
        for student in (f"{first}{digit}" for digit in range(10)):
            theirs = text.replace(f'"studentId":"{first}"', f'"studentId":"{student}"')
            (work / "large" / f"{student}.json").write_text(theirs)
            many[student] = expected[first]
            variants.append(f'"{student}" = {first}')
    with (source / "assignment.toml").open("a") as settings:
        settings.write("\n".join(variants))
    return source, many


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", action="store_true")
    parser.add_argument("--students", type=int, default=500)
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    print(f"{cores()} cores, {platform.system()}, Python {platform.python_version()}\n")
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        expected = make_class(load(EXAMPLE).assignment, work / "class", options.students)
        warm = min((work / "class").iterdir())
        command = [sys.executable, "-m", "answertree", "grade", EXAMPLE, warm]
        subprocess.run(command, capture_output=True, check=True)
        if options.scale:
            scale(work, expected)
        else:
            compare(work, expected, options.runs)


if __name__ == "__main__":
    main()
