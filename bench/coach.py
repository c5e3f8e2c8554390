"""Times the core's reply to a keystroke, an arrow and a wrong answer, with the coach on and off.

Run with `python bench/coach.py`.
"""

import json
import platform
import statistics
import time
from collections.abc import Callable
from typing import Any

from answertree.files import Assignment, Problem, to_manifest
from answertree.problem import Script
from answertree.worksheet import Port

ROUNDS = 9
EVENTS = 100
PROBLEMS = 10
SCRIPT = Script("""
for part in range(1, 4):
    if int(input(f"Name an even number for part {part}.")) % 2:
        raise Exception("That is odd.")
""")


class Page:
    """Ten problems, the first with 20 answers tried at each of its three parts."""

    def __init__(self, *, coach: bool) -> None:
        problems = tuple(Problem(str(number), SCRIPT) for number in range(PROBLEMS))
        manifest = to_manifest(Assignment("bench", problems, coach=coach))
        self._port, self._seq = Port(), 0
        self._request(op="open", assignment=manifest, student="130")
        for depth in range(3):
            for number in range(20):
                self.do("commit", depth, text=str(2 * number))

    def do(self, action: str, depth: int, **details: object) -> None:
        self._seq += 1
        place = self._reply["view"]["problems"][0]["parts"][depth]["place"]
        event = {"type": action, "tab": "a", "seq": self._seq, "at": self._seq, "problem": "0"}
        self._request(op="events", events=[event | {"place": place} | details])

    def _request(self, **request: object) -> None:
        self._reply: Any = json.loads(self._port.handle(json.dumps(request)))
        if run := self._reply["run"]:
            self._request(op="run", key=run["key"])


JOBS: dict[str, Callable[[Page, int], None]] = {
    "a keystroke": lambda page, count: page.do("draft", 2, text=f"1{count}"),
    "an arrow": lambda page, _: page.do("step", 0, by=1),
    "right and wrong answers in turn": lambda page, count: page.do("commit", 2, text=str(count)),
}


def milliseconds_each(job: Callable[[Page, int], None], *, coach: bool) -> float:
    page = Page(coach=coach)
    start = time.process_time()
    for count in range(EVENTS):
        job(page, count)
    return (time.process_time() - start) * 1000 / EVENTS


def main() -> None:
    machine = f"CPython {platform.python_version()}, {platform.machine()}"
    print(f"{machine}; CPU time, median of {ROUNDS} alternating rounds")
    print("\n| event | coach on, ms | coach off, ms | ratio |\n| --- | --- | --- | --- |")
    for name, job in JOBS.items():
        rounds = [
            [milliseconds_each(job, coach=coach) for coach in (True, False)] for _ in range(ROUNDS)
        ]
        on, off = map(statistics.median, zip(*rounds, strict=True))
        print(f"| {name} | {on:.2f} | {off:.2f} | {on / off:.2f} |")


if __name__ == "__main__":
    main()
