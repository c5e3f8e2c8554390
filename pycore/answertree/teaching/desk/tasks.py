"""An operation that needs scripts run. web/desk/runtime/tasks.js fetches its jobs, step by step."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count
from typing import Any

from answertree.fields.nesting import shallow_json
from answertree.teaching.jobs import Cause, Driver, Failure, Job, Rounds, Setup
from answertree.teaching.worker import Tag


@dataclass(frozen=True, slots=True)
class Ending:
    """What a worker wrote for a job. A script can write anything there."""

    job: int
    line: str = ""  # `[tag, value]`; none if the worker died or was stopped
    reports: Iterable[str] = ()
    cause: str = Cause.CRASH  # if there is no line
    detail: str = ""

    def result(self) -> Any | Failure:
        reports = []
        try:
            for report in self.reports:
                reports.append(shallow_json(report))
            if not self.line:
                return Failure(Cause(self.cause), self.detail, tuple(reports))
            tag, value = shallow_json(self.line)
        except (ValueError, TypeError, RecursionError):
            return Failure(Cause.CRASH, "its result could not be read", tuple(reports))
        if tag == Tag.RESULT:
            return value
        if tag == Tag.NO_MEMORY:
            return Failure(Cause.MEMORY, "", tuple(reports))
        return Failure(Cause.CRASH, str(value), tuple(reports))


class Task:
    def __init__(self, rounds: Rounds[object]) -> None:
        self._rounds, self._driver = rounds, Driver(rounds)
        self._numbers = count()
        self._out: dict[int, Job] = {}
        self._setups: dict[Setup, int] = {}

    def step(
        self, endings: Iterable[Ending], room: int, describe: Callable[[Setup], object]
    ) -> dict[str, object]:
        """Take in `endings`, and return the result or at most `room` more jobs."""
        for ending in endings:
            self._driver.receive(self._out.pop(ending.job), ending.result())
        jobs, setups = [], []
        for job in self._driver.next_jobs(room):
            if job.setup not in self._setups:
                self._setups[job.setup] = len(self._setups)
                setups.append(describe(job.setup))
            number = next(self._numbers)
            self._out[number] = job
            jobs.append({"job": number, "setup": self._setups[job.setup], "request": job.request})
        if self._driver.done:
            return {"result": self._driver.result}
        return {"jobs": jobs, "setups": setups}  # those not described before, in their order

    def close(self) -> None:
        self._rounds.close()
