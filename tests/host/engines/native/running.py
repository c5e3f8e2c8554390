"""Drives native workers with plain functions in place of errands."""

from answertree.host.engines.native import NativeWorker, Plan
from answertree.host.engines.pool import Pool
from answertree.teaching.jobs import Job, Runtime, Setup


class NativePool(Pool):
    def __init__(self, plan: Plan, workers: int = 2) -> None:
        super().__init__(lambda _, watch: NativeWorker(plan, watch), workers)

    def map(self, items, on_result=lambda result: None):
        setup, found = Setup(Runtime.NATIVE), {}

        def job(item):
            return Job(setup, item, lambda result: on_result(found.setdefault(item, result)))

        self.drive(jobs for jobs in [map(job, items)])
        return found
