"""Counts the search's runs against blind enumeration, and times `answertree check`.

Run with `python -m bench.check` from the project's root.
"""

import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from answertree.backtrack import Budget
from answertree.host.engines.pool import cores
from answertree.problem import Script, run
from answertree.teaching.checking.findings import Role
from answertree.teaching.checking.search import search
from answertree.teaching.checking.trials import Trials
from answertree.teaching.checking.variant import Effort
from tests.teaching.checking.blind import blind_runs
from tests.teaching.checking.problems import PLANTED, SOUND, THREE_PARTS, write_assignment

EXAMPLE = Path(__file__).parent.parent / "examples" / "linear-algebra"
SEEDS = range(1, 101)
BLIND_SEEDS = range(1, 51)


def searched(script: Script, seed: int) -> tuple[int, bool, int]:
    """Return the parts passed, whether the end was reached, and the runs made."""
    trials = Trials(run, script, Role.STUDENT, seed)
    best = search(trials, Budget(Effort().budget))
    return len(best.run.prompts) - (not best.solved), best.solved, trials.runs


def search_table() -> None:
    example = Script((EXAMPLE / "eigenvectors.py").read_text(encoding="utf-8"))
    three = Script(THREE_PARTS)
    print("| problem, with no solution | method | seeds | part 1 | to the end | mean runs | most |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    for name, script, seeds in (
        ("`eigenvectors.py`", example, SEEDS),
        ("three parts", three, BLIND_SEEDS),
    ):
        parts, solved, runs = zip(*(searched(script, seed) for seed in seeds), strict=True)
        counts = f"{len(seeds)} | {sum(n > 0 for n in parts)} | {sum(solved)}"
        print(f"| {name} | search | {counts} | {statistics.mean(runs):.1f} | {max(runs)} |")
    blind = [blind_runs(three, seed, most=0) for seed in BLIND_SEEDS]  # fails unless it ends
    counts = " | ".join([str(len(blind))] * 3)
    print(f"| three parts | blind | {counts} | {statistics.mean(blind):.1f} | {max(blind)} |")


def check(source: Path, *options: str) -> Any:
    command = [sys.executable, "-m", "answertree", "check", str(source), "--json", *options]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)


def planted_table() -> None:
    print("\n| problems | count | with the planted fault found | other faults reported |")
    print("| --- | --- | --- | --- |")
    for name, samples in ("one planted fault each", PLANTED), ("sound", SOUND):
        with tempfile.TemporaryDirectory() as scratch:
            folder = write_assignment(Path(scratch), samples, "time_limit = 1")
            report = check(folder, "--seeds=12")
        found = {(finding["problem"], finding["kind"]) for finding in report["findings"]}
        planted = found & {(problem, sample.kind) for problem, sample in PLANTED.items()}
        hits = len(planted) if samples is PLANTED else "–"
        print(f"| {name} | {len(samples)} | {hits} | {len(found - planted)} |")


def children_cpu() -> float:
    times = os.times()
    return times.children_user + times.children_system


def seconds_for(command: list[str]) -> float:
    started = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def time_table() -> None:
    started, cpu = time.perf_counter(), children_cpu()
    report = check(EXAMPLE, f"--seeds={len(SEEDS)}")
    seconds, cpu = time.perf_counter() - started, children_cpu() - cpu
    runs = sum(problem["runs"] for problem in report["problems"])
    one_run = [sys.executable, "-m", "answertree", "run", str(EXAMPLE / "eigenvectors.py")]
    baseline = statistics.median(seconds_for([*one_run, "--json"]) for _ in range(5))
    print("\n| example assignment | runs | faults | warnings | CPU s | wall s | to one `run` |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    counts = f"{runs} | {len(report['findings'])} | {len(report['warnings'])}"
    size = f"{len(report['problems'])} problems, {len(SEEDS)} seeds"
    print(f"| {size} | {counts} | {cpu:.0f} | {seconds:.0f} | {seconds / baseline:.0f} |")
    print(f"\nOne `run`, with its snapshot cached: {baseline:.1f} s")


if __name__ == "__main__":
    print(f"CPython {platform.python_version()}, {platform.machine()}, {cores()} cores\n")
    search_table()
    planted_table()
    time_table()
