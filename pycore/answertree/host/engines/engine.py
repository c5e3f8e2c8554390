"""The commands' pool: each setup gets the workers that its runtime asks for."""

import tempfile
from contextlib import ExitStack
from pathlib import Path

import psutil

from answertree.host.engines.deno import Deno, find_deno
from answertree.host.engines.native import NativeWorker, plan_for
from answertree.host.engines.pool import Pool, Worker, cores
from answertree.host.engines.watch import Watch
from answertree.host.kit import shipped_kit
from answertree.teaching.jobs import MEGABYTE, Runtime, Setup
from answertree.teaching.placing import Placement, place
from answertree.teaching.source import Source

_MEMORY_TO_A_WORKER = 500 * MEGABYTE


class Engine(Pool):
    """With `native`, or where there is no Deno, every script runs in the teacher's own Python."""

    def __init__(self, *, native: bool = False, workers: int | None = None) -> None:
        room = psutil.virtual_memory().available // _MEMORY_TO_A_WORKER
        super().__init__(self._worker_for, workers or max(1, min(cores(), room)))
        self._kit = shipped_kit()
        self._cleanup = ExitStack()
        program = find_deno()
        self._deno = Deno(program, self._kit) if program else None
        self._runtimes = {Runtime.NATIVE}
        if self._deno:
            self._runtimes |= {Runtime.KATEX} if native else {Runtime.KATEX, Runtime.PAGE}

    def __exit__(self, *error: object) -> None:
        with self._cleanup:
            if self._deno:  # first, or Ctrl-C would wait for a snapshot
                self._deno.close()
            super().__exit__(*error)

    def place(self, source: Source, *, solutions: bool = True) -> Placement:
        """Decide where each problem runs. Without `solutions`, those scripts will not be run."""
        return place(source, self._kit, frozenset(self._runtimes), solutions=solutions)

    def _worker_for(self, setup: Setup, watch: Watch) -> Worker:
        if setup.runtime is Runtime.NATIVE:
            folder = self._cleanup.enter_context(tempfile.TemporaryDirectory())
            return NativeWorker(plan_for(setup, Path(folder)), watch)
        assert self._deno
        return self._deno.worker(setup, watch)
