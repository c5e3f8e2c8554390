"""Keeps every core busy, with one thread to each running child."""

import os
import pickle
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from queue import SimpleQueue
from typing import Any, Generic, Self, TypeVar

from answertree.host.engines.native.plan import Failure, Layer, Limits, Plan
from answertree.host.engines.native.processes import Fork, Interpreter, Process, Template
from answertree.host.engines.native.watch import Watch

T = TypeVar("T")

# For each step. Everyone waits for one that hangs, and leaving one out costs only speed.
_WARM_UP_SECONDS = 3.0


class Pool(Generic[T]):
    """Starts warming up as soon as it is made, so make it before preparing the items."""

    def __init__(self, plan: Plan, workers: int | None = None) -> None:
        self._plan = plan if plan.fork else replace(plan, warm_up=())
        pickle.dumps(plan)  # a lambda should fail here, and not in some thread
        self._watch = Watch()
        self._template: Template | None = None
        self._starting = threading.Lock()
        self._closed = False
        self._added: deque[T] = deque()
        self._waiting: SimpleQueue[tuple[T] | None] = SimpleQueue()
        self._finished: SimpleQueue[tuple[T, Any]] = SimpleQueue()
        self._threads = [
            threading.Thread(target=self._serve, daemon=True) for _ in range(workers or cores())
        ]
        for thread in self._threads:
            thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closed = True
        self._watch.close()
        for _thread in self._threads:
            self._waiting.put(None)
        for thread in self._threads:
            thread.join()
        if self._template:
            self._template.close()

    @property
    def layers(self) -> frozenset[Layer]:
        """The confinement that every child so far has had."""
        return self._watch.layers or frozenset()

    @property
    def warming(self) -> bool:
        """While this is true the other cores are idle, and the caller may as well read ahead."""
        return self._plan.fork and not self._template

    def map(self, items: Iterable[T]) -> Iterator[tuple[T, Any | Failure]]:
        """Yield each item with its result, as they finish. Only a few are taken ahead."""
        remaining, unfinished = iter(items), 0
        while True:
            fresh = [*self._added]
            self._added.clear()
            fresh += islice(remaining, max(0, 2 * len(self._threads) - unfinished - len(fresh)))
            for item in fresh:
                self._waiting.put((item,))
            unfinished += len(fresh)
            if not unfinished:
                return
            item, result = self._finished.get()
            unfinished -= 1
            if isinstance(result, Exception):
                raise result
            yield item, result

    def add(self, item: T) -> None:
        """Give the running `map` one more item, such as what a failed child left undone."""
        self._added.append(item)

    def _serve(self) -> None:
        try:
            self._warm()
        except OSError:
            self._plan = replace(self._plan, fork=False, warm_up=())
        while (entry := self._waiting.get()) and not self._closed:
            (item,) = entry
            try:
                self._finished.put((item, self._run(item)))
            except Exception as error:
                self._finished.put((item, error))

    def _run(self, item: T) -> Any | Failure:
        data = pickle.dumps(item)
        process: Process = Fork(self._template) if self._template else Interpreter(self._plan)
        result = self._watch.follow(process, data, self._plan.limits)
        if not isinstance(result, Failure):
            process.forget()
        return result

    def _warm(self) -> None:
        with self._starting:
            while self._plan.fork and not self._template and not self._closed:
                template = Template(self._plan)
                seconds = min(self._plan.limits.seconds, _WARM_UP_SECONDS)
                limits = Limits(seconds, self._plan.limits.memory)
                result = self._watch.follow(template.process, b"", limits)
                if not isinstance(result, Failure):
                    self._template = template
                    return
                template.close()
                steps, failed = self._plan.warm_up, len(result.reports)
                if failed < len(steps):
                    steps = (*steps[:failed], *steps[failed + 1 :])
                    self._plan = replace(self._plan, warm_up=steps)
                else:  # new interpreters will fail alike, and each item's `Failure` says why
                    self._plan = replace(self._plan, fork=False, warm_up=())


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1
