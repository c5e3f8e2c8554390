import os

from answertree.host.engines.watch import Watch
from answertree.teaching.jobs import Limits


class FinishesAsItIsEnded:
    """Over any limit on memory, and its result is on the way when the watch sees that."""

    pid, resident_at_start, spent = os.getpid(), 0, False

    def __init__(self, output, far_end):
        self.output, self._far_end = output, far_end

    def send(self, data):
        pass

    def kill(self):
        self._far_end.write(b'["result", 1]\n')


def test_a_process_that_was_ended_gets_no_further_job_though_its_result_arrived():
    watch, (near, far) = Watch(), os.pipe()
    with os.fdopen(near, "rb") as output, os.fdopen(far, "wb", buffering=0) as far_end:
        process = FinishesAsItIsEnded(output, far_end)
        assert watch.follow(process, [], Limits(memory=0)) == 1
        watch.close()
    assert process.spent
