"""One template, and a child of it for each item."""

import io
import pickle
import zipfile
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from answertree.host.engines.native.child import report
from answertree.host.engines.native.plan import Plan
from answertree.host.engines.native.processes import Fork, Interpreter, Template
from answertree.host.engines.watch import REHEARSAL_SECONDS, Watch
from answertree.teaching.jobs import Failure, Limits, Setup
from answertree.teaching.worker import perform


def plan_for(setup: Setup, folder: Path) -> Plan:
    """The assignment's pure wheels are unpacked into `folder`, so that none need be installed."""
    for wheel in setup.needs.wheels if setup.needs else ():
        with zipfile.ZipFile(io.BytesIO(wheel.content)) as archive:
            if not any(name.endswith(".so") for name in archive.namelist()):
                archive.extractall(folder)
    work = partial(perform, report=report)
    warm_up = [partial(work, request) for request in setup.rehearsals]
    return Plan(work, setup.limits, partial(work, setup.opening), warm_up, setup.hash_seed, folder)


class NativeWorker:
    def __init__(self, plan: Plan, watch: Watch) -> None:
        self._plan = plan if plan.fork else replace(plan, warm_up=())
        pickle.dumps(plan)  # a lambda should fail here, and not as a child's crash
        self._watch = watch
        self._template: Template | None = None

    def run(self, request: object) -> Any | Failure:
        try:
            self._warm()
        except OSError:
            self._plan = replace(self._plan, fork=False, warm_up=())
        process = Fork(self._template) if self._template else Interpreter(self._plan)
        result = self._watch.follow(process, [pickle.dumps(request)], self._plan.limits)
        if not isinstance(result, Failure):
            process.forget()
        return result

    def close(self) -> None:
        if self._template:
            self._template.close()

    def _warm(self) -> None:
        while self._plan.fork and not self._template:
            template = Template(self._plan)
            seconds = min(self._plan.limits.seconds, REHEARSAL_SECONDS)
            try:
                result = self._watch.follow(
                    template.process, [], Limits(seconds, self._plan.limits.memory)
                )
            except BaseException:
                template.close()
                raise
            if not isinstance(result, Failure):
                self._template = template
                return
            template.close()
            steps, failed = self._plan.warm_up, len(result.reports)
            if failed < len(steps):
                self._plan = replace(self._plan, warm_up=(*steps[:failed], *steps[failed + 1 :]))
            else:  # new interpreters will fail alike, and each item's `Failure` says why
                self._plan = replace(self._plan, fork=False, warm_up=())
