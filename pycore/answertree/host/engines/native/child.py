"""The far side: what runs in a template and in a child."""

import gc
import os
import pickle
import signal
import socket
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO, NoReturn

from answertree.host.engines.native.confinement import Confinement
from answertree.host.engines.native.plan import Plan
from answertree.teaching.wire import to_json
from answertree.teaching.worker import Tag, last_line

# To a template: one of the verbs below and a process id. Back: a process id or an exit code.
REQUEST = struct.Struct("ci")
REPLY = struct.Struct("i")
FORK, WAIT, FORGET = b"f", b"w", b"x"

_channel: int | None = None


def report(value: object) -> None:
    """Restart this child's clock, and leave `value` for the caller in case the child fails."""
    if _channel is not None:
        _send(Tag.REPORT, value)


def main(control: int | None) -> NoReturn:
    """Be a template that takes requests on the socket `control`, or else a single child."""
    global _channel
    source, _channel = os.fdopen(os.dup(0), "rb"), os.dup(1)
    with open(os.devnull, "r+b") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 0)
        os.dup2(nowhere.fileno(), 1)
    if control is None:
        _answer(lambda: _be_child(source))
    _answer(lambda: _be_template(source, socket.socket(fileno=control)))


def _be_child(source: BinaryIO) -> object:
    plan, confinement = _prepare(source)
    return _work(plan, confinement, source)


def _prepare(source: BinaryIO) -> tuple[Plan, Confinement]:
    gc.disable()  # imports make next to no garbage, and looking for it slows them by a fifth
    plan: Plan = pickle.load(source)
    if plan.packages:
        sys.path.append(str(plan.packages))
    if plan.prepare:
        plan.prepare()
    gc.freeze()
    gc.enable()
    return plan, Confinement(plan)


def _work(plan: Plan, confinement: Confinement, source: BinaryIO) -> object:
    item = pickle.load(source)
    _send(Tag.READY, confinement.close())
    return plan.work(item)


def _answer(task: Callable[[], object]) -> NoReturn:
    try:
        _write(last_line(task))
    finally:
        os._exit(0)


def _send(tag: Tag, value: object) -> None:
    _write(to_json([tag, value]))


def _write(text: str) -> None:
    assert _channel is not None
    line = memoryview(text.encode() + b"\n")
    while line:
        line = line[os.write(_channel, line) :]


def _be_template(source: BinaryIO, control: socket.socket) -> None:
    if sys.platform == "win32":
        raise NotImplementedError("Windows cannot fork")
    plan, confinement = _prepare(source)
    source.close()
    _warm_up(plan)
    forgotten: set[int] = set()
    while True:
        request, descriptors, _, _ = socket.recv_fds(control, REQUEST.size, 1)
        if not request:
            os.killpg(0, signal.SIGKILL)  # the caller has gone: so do we and all our children
        verb, pid = REQUEST.unpack(request)
        if verb == FORK:
            pid = os.fork()
            if pid == 0:
                control.close()
                _be_fork(plan, confinement, descriptors[0])
            os.close(descriptors[0])
            control.sendall(REPLY.pack(pid))
        elif verb == WAIT:
            control.sendall(REPLY.pack(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])))
        else:
            # Not reaped before now, so that the caller could not signal a reused process id.
            forgotten = {pid, *(old for old in forgotten if not os.waitpid(old, os.WNOHANG)[0])}


def _warm_up(plan: Plan) -> None:
    global _channel
    assert _channel is not None
    channel = _channel
    _send(Tag.READY, None)
    for step in plan.warm_up:
        _channel = None  # the caller counts our reports, so a step's own must not reach it
        with suppress(Exception, SystemExit):
            step()
        _channel = channel
        report(None)
    # A collection in a child would write to, and so copy, every page that holds an object.
    gc.collect()
    gc.freeze()
    _send(Tag.RESULT, None)
    os.close(channel)


def _be_fork(plan: Plan, confinement: Confinement, descriptor: int) -> NoReturn:
    global _channel
    _channel = descriptor
    _answer(lambda: _work(plan, confinement, os.fdopen(descriptor, "rb", closefd=False)))
