"""Starts children: as new interpreters, or by asking a template to fork."""

import os
import pickle
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from typing import IO

from answertree.host.engines.native.child import FORGET, FORK, REPLY, REQUEST, WAIT
from answertree.host.engines.native.plan import Plan
from answertree.teaching.jobs import MEGABYTE

# What Python needs to start. The rest may hold the teacher's secrets.
_INHERITED = (
    *("PATH", "HOME", "USERPROFILE", "APPDATA", "SYSTEMROOT", "LD_LIBRARY_PATH"),
    *("PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE", "PYTHONNOUSERSITE", "PYTHONPYCACHEPREFIX"),
)
_FIXED = {
    "PYTHONUTF8": "1",
    "SYMPY_GROUND_TYPES": "python",  # the page has neither gmpy2 nor python-flint
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}
# The caller's path goes last, so that a student's `json.py` in the current folder hides nothing.
_BOOT = """
import sys
sys.path += [entry for entry in sys.argv[2:] if entry not in sys.path]
control = int(sys.argv[1]) if sys.argv[1] else None
del sys.argv[1:]
from answertree.host.engines.native.child import main
main(control)
"""


class _Child:
    resident_at_start = 200 * MEGABYTE  # ample for Python with sympy and numpy
    spent = True  # each has one job


class Interpreter(_Child):
    def __init__(self, plan: Plan, control: socket.socket | None = None) -> None:
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        environment |= {**_FIXED, "PYTHONHASHSEED": str(plan.hash_seed)}
        python = sys.executable
        if sys.platform == "win32":
            # A virtual environment's python.exe is a launcher, and we must watch the real one.
            environment["__PYVENV_LAUNCHER__"] = python
            python = getattr(sys, "_base_executable", python)
        self._plan = pickle.dumps(plan)
        self._process = subprocess.Popen(
            [python, "-P", "-c", _BOOT, str(control.fileno()) if control else "", *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment,
            pass_fds=[control.fileno()] if control else [],
            process_group=None if sys.platform == "win32" else 0,  # Ctrl-C is the caller's
        )
        assert self._process.stdout
        self.pid, self.output = self._process.pid, self._process.stdout

    def send(self, data: Iterable[bytes]) -> None:
        assert self._process.stdin
        with self._process.stdin as pipe:
            pipe.writelines([self._plan, *data])

    def kill(self) -> None:
        self._process.kill()

    def wait(self) -> int:
        self.kill()
        self.output.close()
        return self._process.wait()

    def forget(self) -> None:
        self.wait()


class Template:
    """A warmed interpreter that forks on request. Any thread may ask."""

    def __init__(self, plan: Plan) -> None:
        self._control, far_end = socket.socketpair()
        with far_end:
            self.process = Interpreter(plan, far_end)
        self._turn = threading.Lock()

    def ask(self, verb: bytes, pid: int = 0, *descriptors: int) -> int:
        if sys.platform == "win32":
            raise NotImplementedError("Windows cannot fork")
        with self._turn:
            if descriptors:
                socket.send_fds(self._control, [REQUEST.pack(verb, pid)], descriptors)
            else:
                self._control.sendall(REQUEST.pack(verb, pid))
            if verb == FORGET:
                return 0
            reply = self._control.recv(REPLY.size, socket.MSG_WAITALL)
        if len(reply) < REPLY.size:
            raise ConnectionError("the process that starts the others has ended")
        return int(REPLY.unpack(reply)[0])

    def close(self) -> None:
        self._control.close()
        self.process.forget()


class Fork(_Child):
    def __init__(self, template: Template) -> None:
        self._template = template
        self._socket, far_end = socket.socketpair()
        with far_end:
            self.pid = template.ask(FORK, 0, far_end.fileno())
        self.output: IO[bytes] = self._socket.makefile("rb")

    def send(self, data: Iterable[bytes]) -> None:
        self._socket.sendall(b"".join(data))

    def kill(self) -> None:
        if sys.platform == "win32":
            raise NotImplementedError("Windows cannot fork")
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses to signal a zombie
            os.kill(self.pid, signal.SIGKILL)

    def wait(self) -> int:
        return self._end(WAIT)

    def forget(self) -> None:
        self._end(FORGET)

    def _end(self, verb: bytes) -> int:
        self.kill()
        self.output.close()
        self._socket.close()
        return self._template.ask(verb, self.pid)
