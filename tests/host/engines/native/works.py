"""What the tests have children do. A child imports this module, so it must not need pytest."""

import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

from answertree.host.engines.native import report

remembered = []


def call(item):
    function, *arguments = item
    return function(*arguments)


def attempt(item):
    try:
        call(item)
    except PermissionError:
        return "refused"
    return "allowed"


def remember(value="warm"):
    remembered.append(value)
    return remembered


def surroundings():
    return {"hash": hash("answer"), "environment": dict(os.environ), "pid": os.getpid()}


def spin():
    while True:
        pass


def huge_power():
    nine = 9
    return nine**nine**nine > 0


def burn(seconds, times=1):
    for _ in range(times):
        end = time.process_time() + seconds
        while time.process_time() < end:
            pass
        report(None)
    return "done"


def hoard():
    hoarded = []
    while True:
        hoarded.append(b"x" * 10_000_000)


def chatter():
    while True:
        report("still here")


def report_then(*item):
    report("first")
    report({"second": 2})
    return call(item)


def shout():
    print("noise" * 100_000, flush=True)
    os.write(2, b"noise" * 100_000)
    return sys.stdin.read()


def scribble(data):
    for descriptor in range(3, 20):
        try:
            os.write(descriptor, data)
        except OSError:
            continue


def import_late():
    import fractions
    import zlib

    import numpy.linalg

    return [str(fractions.Fraction(2, 4)), zlib.crc32(b""), numpy.linalg.det(numpy.eye(2))]


def read(path):
    Path(path).read_bytes()


def write(path):
    Path(path).write_text("changed")


def connect(family, kind, address):
    with socket.socket(family, kind) as client:
        client.connect(address)
        client.send(b"hello")


def start_program(path):
    subprocess.run(["/bin/sh", "-c", ': > "$0"', path], check=True)


def fork():
    if os.fork() == 0:
        os._exit(0)


def stop(pid):
    os.kill(pid, signal.SIGTERM)
