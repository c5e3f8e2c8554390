"""Keeps every core busy, with one thread to each worker that has a job."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import Any, Protocol, Self, TypeVar

from answertree.host.engines.watch import Watch
from answertree.teaching.jobs import Driver, Failure, Job, Rounds, Setup

T = TypeVar("T")


class Worker(Protocol):
    def run(self, request: Any) -> Any | Failure:
        """Do one job from the setup's memory, whatever became of the job before."""

    def close(self) -> None: ...


class Pool:
    """Workers start when there is a job for them, and last until another setup needs the room."""

    def __init__(self, hire: Callable[[Setup, Watch], Worker], size: int) -> None:
        self._hire, self._size = hire, size
        self._watch = Watch()
        self._threads = ThreadPoolExecutor(size)
        self._idle: list[tuple[Setup, Worker]] = []  # the longest idle first
        self._hired: list[Setup] = []
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._watch.close()
        self._threads.shutdown(cancel_futures=True)
        for _setup, worker in self._idle:
            worker.close()

    @property
    def layers(self) -> frozenset[str] | None:
        """The confinement that every native child has had; None if there has been none."""
        return self._watch.layers

    def drive(self, rounds: Rounds[T]) -> T:
        driver = Driver(rounds)
        started: dict[Future[Any], Job] = {}
        while not driver.done:
            # One waits behind each that runs, so that no worker waits for the driver.
            for job in driver.next_jobs(2 * self._size - len(started)):
                started[self._threads.submit(self._run, job)] = job
            for ended in wait(started, return_when=FIRST_COMPLETED).done:
                driver.receive(started.pop(ended), ended.result())
        return driver.result

    def _run(self, job: Job) -> Any | Failure:
        worker = self._take(job.setup)
        try:
            return worker.run(job.request)
        finally:
            with self._lock:
                self._idle.append((job.setup, worker))

    def _take(self, setup: Setup) -> Worker:
        with self._lock:
            kin = [entry for entry in self._idle if entry[0].runtime is setup.runtime]
            if ready := next((entry for entry in kin if entry[0] is setup), None):
                self._idle.remove(ready)
                return ready[1]
            if sum(each.runtime is setup.runtime for each in self._hired) >= self._size:
                self._idle.remove(kin[0])
                self._hired.remove(kin[0][0])
                kin[0][1].close()
            self._hired.append(setup)
            return self._hire(setup, self._watch)


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1
