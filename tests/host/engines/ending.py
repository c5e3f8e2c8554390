import time

import psutil


def assert_ended(processes):
    def running(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 60
    while any(map(running, processes)):
        assert time.monotonic() < deadline
        time.sleep(0.05)
