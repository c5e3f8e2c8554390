"""Holds children to their limits from outside, where nothing that they do can interfere."""

import json
import sys
import threading
from collections.abc import Iterable
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Any, Protocol

from answertree.teaching.jobs import Cause, Failure, Limits
from answertree.teaching.worker import Tag

TICK = 0.1
_START_UP_SECONDS = 120.0  # importing sympy where no bytecode has been written yet is slow
# For each step. Everyone waits for one that hangs, and leaving one out costs only speed.
REHEARSAL_SECONDS = 5.0
# Only Linux tells a sleeping process from one that waits for a core, so doubt the others.
_IDLE_WEIGHT = 1.0 if sys.platform == "linux" else 0.25


class Process(Protocol):
    pid: int
    output: IO[bytes]
    resident_at_start: int  # bytes; the limit on memory is on top of these
    spent: bool  # it must be given no further job

    def send(self, data: Iterable[bytes]) -> None: ...

    def kill(self) -> None: ...

    def wait(self) -> int:
        """End the process, and return its exit code."""


@dataclass(slots=True)
class _Account:
    """What one child has used since its last report."""

    process: Process
    limits: Limits
    allowed: float = _START_UP_SECONDS
    used: float = 0.0
    cpu: float | None = None  # its total at the last look
    exceeded: Cause | None = None


class Watch:
    def __init__(self) -> None:
        self.layers: frozenset[str] | None = None  # in force in every native child so far
        self._accounts: dict[int, _Account] = {}
        self._lock = threading.Lock()  # once out of `_accounts`, a process id may be reused
        self._closed = threading.Event()
        threading.Thread(target=self._patrol, daemon=True).start()

    def follow(self, process: Process, data: Iterable[bytes], limits: Limits) -> Any | Failure:
        """Send `data` to a child and return its result. After a failure it has been ended."""
        account = _Account(process, limits)
        with self._lock:
            self._accounts[process.pid] = account
            if self._closed.is_set():
                process.kill()
        reports: list[Any] = []
        try:
            with suppress(OSError):  # it has died already, and may have said why
                process.send(data)
            tag, value = self._listen(account, reports)
        finally:
            with self._lock:
                del self._accounts[process.pid]
        if tag == Tag.RESULT:
            process.spent |= account.exceeded is not None  # ended just as it had finished
            return value
        code = process.wait()
        if self._closed.is_set():
            raise CancelledError
        cause = account.exceeded or (Cause.MEMORY if tag == Tag.NO_MEMORY else Cause.CRASH)
        detail = str(value) if tag == Tag.RAISED else f"exit code {code}"
        return Failure(cause, detail if cause is Cause.CRASH else "", tuple(reports))

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            for account in self._accounts.values():
                account.process.kill()

    def _listen(self, account: _Account, reports: list[Any]) -> tuple[Tag | None, Any]:
        room, ready = account.limits.output, False
        while True:
            try:
                line = account.process.output.readline(room + 1)
                room -= len(line)
                if room < 0 or len(reports) > account.limits.reports:
                    account.exceeded = Cause.OUTPUT
                    return None, None
                name, value = json.loads(line)
                tag = Tag(name)
            except (OSError, ValueError, TypeError, RecursionError):
                return None, None
            if tag is Tag.SPENT:
                account.process.spent = True
                continue
            if tag is Tag.REPORT:
                reports.append(value)
            elif tag is Tag.READY and not ready:
                ready = True
                self._note_layers(value)
            else:
                return tag, value
            with self._lock:
                account.allowed, account.used, account.cpu = account.limits.seconds, 0.0, None

    def _note_layers(self, names: list[str] | None) -> None:
        if names is not None:
            with self._lock:
                layers = frozenset(names)
                self.layers = layers if self.layers is None else self.layers & layers

    def _patrol(self) -> None:
        import psutil  # here, so that templates and children never load it

        # Ticks are counted, not timed: a laptop that sleeps for an hour has used one.
        while not self._closed.wait(TICK):
            with self._lock:
                for account in self._accounts.values():
                    with suppress(psutil.Error):
                        seen = psutil.Process(account.process.pid)
                        self._charge(
                            account,
                            cpu=_processor_time(seen),
                            memory=seen.memory_info().rss,
                            asleep=sys.platform != "linux"
                            or seen.status() == psutil.STATUS_SLEEPING,
                        )

    def _charge(self, account: _Account, *, cpu: float, memory: int, asleep: bool) -> None:
        if account.cpu is not None:
            idle = TICK * _IDLE_WEIGHT if asleep and cpu == account.cpu else 0.0
            account.used += cpu - account.cpu + idle
        account.cpu = cpu
        if account.used > account.allowed:
            account.exceeded = Cause.TIME
        elif memory > account.limits.memory + account.process.resident_at_start:
            account.exceeded = Cause.MEMORY
        if account.exceeded:
            account.process.kill()


def _processor_time(process: Any) -> float:
    """Where the system tells them apart, leave out the threads in which V8 compiles."""
    if sys.platform != "linux":
        return float(sum(process.cpu_times()[:2]))
    return float(sum(sum(each[1:]) for each in process.threads() if each.id == process.pid))
