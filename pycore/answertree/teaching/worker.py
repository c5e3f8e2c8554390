"""The far end of `teaching.jobs`: what a worker does with a request, in either Python."""

import gc
import json
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from importlib import import_module
from pathlib import Path

from answertree.files import Problem
from answertree.teaching.checking.errands import Examine, Replay, TryFixed
from answertree.teaching.drawing import Draw
from answertree.teaching.grading.errands import MarkPaper, Rehearse
from answertree.teaching.jobs import Errand, Reporter
from answertree.teaching.playing import Play
from answertree.teaching.wire import from_json, to_json


class Tag(StrEnum):
    """A worker writes lines of JSON, each `[tag, value]`."""

    READY = "ready"  # the clock starts
    REPORT = "report"
    SPENT = "spent"  # it has touched something that cannot be put back, and takes no further job
    RESULT = "result"
    NO_MEMORY = "no memory"
    RAISED = "raised"


_problems: list[Problem] = []


@dataclass(frozen=True, slots=True)
class Open:
    problems: tuple[Problem, ...]
    modules: tuple[str, ...]  # to import now, so that no run pays for them

    def do(self, problems: tuple[Problem, ...], report: Reporter) -> None:
        _problems[:] = self.problems
        for module in self.modules:
            # The script will meet the same error, and is better placed to explain it.
            with suppress(Exception):
                import_module(module)


@dataclass(frozen=True, slots=True)
class Settle:
    """The last rehearsal: no job's collector need look at what is in memory by now."""

    def do(self, problems: tuple[Problem, ...], report: Reporter) -> None:
        gc.collect()
        gc.freeze()


_ERRANDS = {
    kind.__name__: kind
    for kind in (Open, Settle, Draw, Play, MarkPaper, Rehearse, Examine, Replay, TryFixed)
}


def perform(request: str | bytes, report: Reporter) -> object:
    name, data = json.loads(request)
    errand: Errand = from_json(_ERRANDS[name], data)
    return errand.do(tuple(_problems), report)


def last_line(work: Callable[[], object]) -> str:
    """Return the line that says how `work` ended."""
    try:
        return to_json([Tag.RESULT, work()])
    except MemoryError:
        return to_json([Tag.NO_MEMORY, None])
    except BaseException:
        return to_json([Tag.RAISED, traceback.format_exc(limit=-20)])


def attend() -> None:
    """In Pyodide: do the one job that web/runtime/jobs/machine.js has ready."""
    with (
        Path("/dev/job").open("r+b", buffering=0) as job,
        Path("/dev/report").open("r+b", buffering=0) as reports,
    ):

        def report(value: object) -> None:
            reports.write(to_json(value).encode())

        job.write(last_line(lambda: perform(job.read(), report)).encode())
