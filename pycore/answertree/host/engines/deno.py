"""Runs the page's own Python, and its KaTeX, in Deno with no permission granted.

The program is web/runtime/jobs/deno.js. It can read no file, so all comes on its standard input, in
frames of a length and as many bytes: a heading in JSON, the parts that it names, a snapshot, and
then a verb and a request for each job. It answers in the lines of `teaching.worker.Tag`.
"""

import gzip
import json
import os
import struct
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from answertree.host.engines import snapshots
from answertree.host.engines.watch import REHEARSAL_SECONDS, Watch
from answertree.teaching.errors import UserError
from answertree.teaching.jobs import MEGABYTE, Failure, Limits, Runtime, Setup
from answertree.teaching.site import Kit
from answertree.teaching.site.machine import MachineParts, machine_parts

# With none of the --allow flags. These stop it from asking, fetching, or reading settings.
_FLAGS = "--no-prompt --no-remote --no-config --no-npm --no-lock --no-code-cache --deny-import"
_RESIDENT_AT_START = 600 * MEGABYTE  # ample for V8, Python with numpy, and the clean copy
# Kills its process group once the command has gone, however that ended.
_UNDERTAKER = "import os, sys; sys.stdin.read(); os.killpg(0, 9)"


@cache
def find_deno() -> str | None:
    """Return the program, if it is installed and this system can run it."""
    try:
        from deno import find_deno_bin

        program = str(find_deno_bin())
        trial = DenoProcess(program, b"console.log(6 * 7)", None)
    except (ImportError, FileNotFoundError, UserError):
        return None
    said = trial.output.read()
    trial.wait()
    return program if said.strip() == b"42" else None


class Deno:
    """What the workers of one command share."""

    def __init__(self, program: str, kit: Kit) -> None:
        self._program, self._kit = program, kit
        self._greetings: dict[Setup, _Greeting] = {}
        self._undertaker = None
        if sys.platform != "win32":
            self._undertaker = subprocess.Popen(
                [sys.executable, "-I", "-S", "-c", _UNDERTAKER],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                process_group=0,  # Ctrl-C is the command's
            )

    def close(self) -> None:
        """End every process, even one that no job has reached yet."""
        if self._undertaker:
            self._undertaker.communicate()

    def worker(self, setup: Setup, watch: Watch) -> "DenoWorker":
        # Each holds a snapshot, so only the latest is kept.
        greeting = self._greetings.get(setup) or _Greeting(self, self._kit, setup)
        self._greetings = {setup: greeting}
        return DenoWorker(self, setup, greeting, watch)

    def start(self, stack: int) -> "DenoProcess":
        group = self._undertaker.pid if self._undertaker else None
        return DenoProcess(self._program, self._kit.files["web/deno.js"], group, stack)


class DenoProcess:
    resident_at_start = _RESIDENT_AT_START

    def __init__(
        self, program: str, script: bytes, group: int | None, stack: int = Limits().stack
    ) -> None:
        # Its own, since Deno keeps a few stores there that need no permission.
        self._home = tempfile.TemporaryDirectory(prefix="answertree-", ignore_cleanup_errors=True)
        Path(self._home.name, "worker.js").write_bytes(script)
        environment = {"DENO_DIR": self._home.name, "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
        environment |= {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ}
        flags = [*_FLAGS.split(), f"--v8-flags=--stack-size={stack // 1024}"]
        self._errors = Path(self._home.name, "errors.txt")
        try:
            with self._errors.open("wb") as errors:
                self._process = subprocess.Popen(
                    [program, "run", *flags, "worker.js"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=errors,
                    cwd=self._home.name,
                    env=environment,
                    process_group=group,
                )
        except OSError as error:
            self._home.cleanup()
            raise _cannot_start(f"{program}: {error.strerror}") from None
        assert self._process.stdout
        self.pid, self.output = self._process.pid, self._process.stdout
        self.spent = False
        self.last_words = ""  # on standard error, once it has ended

    def send(self, data: Iterable[bytes]) -> None:
        assert self._process.stdin
        self._process.stdin.writelines(data)
        self._process.stdin.flush()

    def kill(self) -> None:
        self._process.kill()

    def wait(self) -> int:
        self.kill()
        code = self._process.wait()
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
        self.output.close()
        with suppress(OSError), self._errors.open(errors="replace") as errors:
            self.last_words = errors.read(500).strip()
        self._home.cleanup()
        return code


class _Greeting:
    """All that a new process of one setup is sent before its first job."""

    def __init__(self, deno: Deno, kit: Kit, setup: Setup) -> None:
        self._deno, self._kit, self._setup = deno, kit, setup
        self._lock = threading.Lock()
        self._frames: list[bytes] = []
        self.rehearsals = dict.fromkeys(setup.rehearsals)  # less those that have failed

    def frames(self) -> list[bytes]:
        with self._lock:
            self._frames = self._frames or self._make()
        return self._frames

    def _make(self) -> list[bytes]:
        setup = self._setup
        if setup.runtime is Runtime.KATEX:
            return _framed(json.dumps({"role": "katex", "names": []}))
        assert setup.needs
        machine = machine_parts(setup.needs, self._kit)
        parts = _framed(*(gzip.decompress(part.body) for part in machine.parts.values()))
        name = f"{machine.memory}-{setup.hash_seed}"
        snapshot = snapshots.find(name)
        if snapshot is None:
            snapshot = self._take_snapshot([*self._heading("snapshot", machine), *parts])
            snapshots.keep(name, snapshot, hash_seed=setup.hash_seed)
        note, _, heap = snapshot.partition(b"\n")
        return [*self._heading("jobs", machine), *parts, *_framed(note), heap]

    def _heading(self, role: str, machine: MachineParts) -> list[bytes]:
        setup = self._setup
        heading: dict[str, object] = {
            "role": role,
            "plan": machine.plan,
            "names": list(machine.parts),
        }
        heading |= {"hashSeed": setup.hash_seed, "memory": setup.limits.memory}
        return _framed(json.dumps(heading))

    def _take_snapshot(self, frames: list[bytes]) -> bytes:
        process = self._deno.start(self._setup.limits.stack)
        try:
            with suppress(OSError):  # it has died already, and may have said why
                process.send(frames)
            snapshot = process.output.read()
        finally:
            code = process.wait()
        if not snapshots.is_whole(snapshot):
            said = snapshot[:2000].decode(errors="replace") if snapshot[:1] == b"[" else ""
            raise _cannot_start(said or process.last_words or f"exit code {code}")
        return snapshot


class DenoWorker:
    """One process at a time, replaced after a job that fails or spends it."""

    def __init__(self, deno: Deno, setup: Setup, greeting: _Greeting, watch: Watch) -> None:
        self._deno, self._setup, self._greeting, self._watch = deno, setup, greeting, watch
        self._process: DenoProcess | None = None

    def run(self, request: str) -> Any | Failure:
        while self._process is None:
            self._prepare()
        return self._ask("perform", request, self._setup.limits)

    def close(self) -> None:
        if self._process:
            self._process.wait()
        self._process = None

    def _prepare(self) -> None:
        """Leave a process ready for jobs, or else one rehearsal fewer to try next time."""
        setup, frames = self._setup, self._greeting.frames()
        process = self._process = self._deno.start(setup.limits.stack)
        with suppress(OSError):
            process.send(frames)
        if setup.opening and isinstance(end := self._ask("open", setup.opening, Limits()), Failure):
            raise _cannot_start(f"{end.detail or end.cause} {process.last_words}".strip())
        limits = replace(setup.limits, seconds=min(setup.limits.seconds, REHEARSAL_SECONDS))
        for request in list(self._greeting.rehearsals):
            if isinstance(self._ask("rehearse", request, limits), Failure):
                self._greeting.rehearsals.pop(request, None)
                return

    def _ask(self, verb: str, request: str, limits: Limits) -> Any | Failure:
        assert self._process
        result = self._watch.follow(self._process, _framed(verb, request), limits)
        if isinstance(result, Failure) or self._process.spent:
            self.close()
        return result


def _framed(*contents: str | bytes) -> list[bytes]:
    pieces = [each.encode() if isinstance(each, str) else each for each in contents]
    return [half for piece in pieces for half in (struct.pack("=I", len(piece)), piece)]


def _cannot_start(reason: str) -> UserError:
    return UserError(
        f"The page's Python could not be started in Deno: {reason}\n"
        "With --native, scripts run in this computer's own Python, which may mark differently."
    )
