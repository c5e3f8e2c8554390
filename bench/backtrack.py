"""Times `answertree.backtrack` beside the reference implementation's published figures.

Run with `python bench/backtrack.py`. The baseline in the same run is `copy.deepcopy` of the state.
"""

import copy
import json
import platform
import time
import timeit
from collections.abc import Callable
from typing import Any

from answertree.backtrack import (
    Alternatives,
    Outcome,
    adjust_parameter,
    capture,
    change_strategy,
    detect_dead_end,
    execute_with_backtracking,
)

STATE: dict[str, Any] = {
    "step": 0,
    "strategy": "greedy",
    "notes": {f"key {n}": [n, f"value {n}", n / 4] for n in range(31)},
}
HISTORY = [Outcome(n, f"failure {n % 7}") for n in range(20)]
STATES = [STATE | {"step": -n} for n in range(1, 6)]


def alternatives() -> Alternatives:
    return Alternatives(adjust_parameter("step", [1]), change_strategy("strategy", ["careful"]))


def cycle() -> None:
    result = execute_with_backtracking(
        lambda state: state["step"],
        validator=lambda step: step == 1,
        state=STATE,
        alternatives=alternatives(),
    )
    assert result.succeeded and result.backtracks == 1


def milliseconds(job: Callable[[], object]) -> float:
    return min(timeit.repeat(job, timer=time.process_time, number=200, repeat=5)) / 200 * 1000


def main() -> None:
    baseline = milliseconds(lambda: copy.deepcopy(STATE))
    jobs: list[tuple[str, str, Callable[[], object]]] = [
        ("capture a snapshot", "under 1", lambda: capture(STATE)),
        ("dead-end check, 20 entries", "under 5", lambda: detect_dead_end(HISTORY[3], HISTORY)),
        ("take an alternative", "under 10", lambda: next(alternatives().offer(STATE, STATES))),
        ("whole cycle: fail, go back, succeed", "50 to 100", cycle),
    ]
    print(f"CPython {platform.python_version()}, {platform.machine()}; CPU time, best of 5")
    print(f"State: {len(json.dumps(STATE))} bytes as JSON; deepcopy takes {baseline:.3f} ms\n")
    print("| job | ours, ms | reference, ms | ratio to `deepcopy` |\n| --- | --- | --- | --- |")
    for name, reference, job in jobs:
        ours = milliseconds(job)
        print(f"| {name} | {ours:.3f} | {reference} | {ours / baseline:.2f} |")


if __name__ == "__main__":
    main()
