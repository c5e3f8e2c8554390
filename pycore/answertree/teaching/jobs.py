"""Work for whatever runs scripts, and a driver that hands it out and never waits.

    while not driver.done:
        for job in driver.next_jobs(room): ...start it...
        driver.receive(*...a job that has ended, and its result...)

A job's request and its result are JSON, so the commands and a browser can each supply the workers.
`teaching.worker` is the other end.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from answertree.files import Problem
from answertree.teaching.wire import to_json

if TYPE_CHECKING:
    from answertree.teaching.site.needs import Needs

T = TypeVar("T")

MEGABYTE = 1 << 20

Reporter = Callable[[object], None]  # restarts the clock, and leaves a value in case the job fails


@dataclass(frozen=True, slots=True)
class Limits:
    seconds: float = 10.0  # between reports; time spent waiting for a free core is not counted
    memory: int = 1024 * MEGABYTE  # on top of what the worker starts with
    output: int = 16 * MEGABYTE  # reports and result together
    reports: int = 1_000_000  # each restarts the clock, so this bounds the whole job
    stack: int = 500 * 1024  # V8's, which recursion through C fills; as in a worker of Chromium


class Cause(StrEnum):
    TIME = "time"
    MEMORY = "memory"
    OUTPUT = "output"
    CRASH = "crash"


@dataclass(frozen=True, slots=True)
class Failure:
    """A job's result, if it did not end by itself."""

    cause: Cause
    detail: str = ""  # a traceback or an exit status, where there is one
    reports: tuple[Any, ...] = ()  # all that it reported first

    @property
    def last_words(self) -> str:
        return self.detail.strip().rpartition("\n")[2]


class Runtime(StrEnum):
    PAGE = "page"  # the shipped Pyodide
    NATIVE = "native"  # the teacher's own Python
    KATEX = "katex"  # no Python: web/runtime/jobs/formulas.js has its requests


class Errand(Protocol):
    """A dataclass that says what to do, and is listed in `teaching.worker`."""

    def do(self, problems: tuple[Problem, ...], report: Reporter) -> object: ...


def request_for(errand: Errand) -> str:
    return to_json([type(errand).__name__, errand])


@dataclass(frozen=True, slots=True, eq=False)
class Setup:
    """How a worker is made ready. Every job with this setup then starts from the same memory."""

    runtime: Runtime
    limits: Limits = Limits()
    opening: str = ""  # the first request, off the clock: the scripts, and what to import
    rehearsals: tuple[str, ...] = ()  # further ones; any that fails or hangs is left out
    needs: "Needs | None" = None
    hash_seed: int = 0  # the page's


@dataclass(frozen=True, slots=True, eq=False)
class Job:
    setup: Setup
    request: str
    then: Callable[[Any | Failure], "Iterable[Job] | None"]  # takes the result; may ask for more


# Each round is taken a few jobs at a time, and the next begins when all of them have ended.
Rounds = Generator[Iterable[Job], None, T]


class Driver(Generic[T]):
    result: T  # once `done`

    def __init__(self, rounds: Rounds[T]) -> None:
        self.done = False
        self._rounds = rounds
        self._round: Iterator[Job] = iter(())
        self._sequels: deque[Job] = deque()
        self._out = 0

    def next_jobs(self, room: int) -> list[Job]:
        """Return at most `room` jobs. With none, it is `done` or needs a result first."""
        jobs = [self._sequels.popleft() for _ in range(min(room, len(self._sequels)))]
        jobs += islice(self._round, room - len(jobs))
        while room and not (jobs or self._out or self.done):
            try:
                self._round = iter(next(self._rounds))
            except StopIteration as end:
                self.done, self.result = True, end.value
            jobs += islice(self._round, room)
        self._out += len(jobs)
        return jobs

    def receive(self, job: Job, result: Any | Failure) -> None:
        self._out -= 1
        self._sequels.extend(job.then(result) or ())
