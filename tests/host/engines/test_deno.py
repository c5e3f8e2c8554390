"""The page's Python in Deno, against files and a loopback server that each test sets up."""

import signal
import socket
import subprocess
import sys
from functools import partial

import psutil
import pytest

from answertree.files import Assignment, Problem
from answertree.host.engines import deno
from answertree.host.engines.engine import Engine
from answertree.problem import Script
from answertree.teaching.errors import UserError
from answertree.teaching.jobs import MEGABYTE, Limits
from answertree.teaching.playing import Player
from answertree.teaching.source import Source
from tests.disk import ROOT
from tests.host.engines.ending import assert_ended

# With the guard off, an answer is any program.
ANY_PROGRAM = Script("exec(input(), {})", guarded=False)


class Student:
    """Each call is another student's job, in the one worker."""

    def __init__(self, engine, limits=Limits(60)):
        source = Source(Assignment("hw", (Problem("a", ANY_PROGRAM),)), ROOT, {})
        self._engine, self._player = engine, Player(engine.place(source).setups(limits)[0], 1)

    def play(self, program):
        return self._engine.drive(self._player.play([f"exec({program!a})"]))

    def __call__(self, program):
        played = self.play(program)
        return (played.closing or played.traceback or played.message).strip().rpartition("\n")[2]


def workers():
    return {child.pid for child in psutil.Process().children() if "deno" in child.name()}


@pytest.fixture(scope="module")
def student():
    with Engine(workers=1) as engine:
        yield Student(engine)


def test_it_is_the_pages_python(student):
    assert student("import sys; print(sys.platform, sys.version_info[:2])") == "emscripten (3, 14)"


def test_it_reaches_no_file_and_no_server(student, tmp_path, monkeypatch):
    secret, canary = tmp_path / "secret.json", tmp_path / "canary"
    secret.write_text('"another student"')
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = server.getsockname()
        url = "http://{}:{}/".format(*address)
        assert "FileNotFoundError" in student(f"print(open({str(secret)!r}).read())")
        assert "FileNotFoundError" in student(f"open({str(canary)!r}, 'w')")
        student(f"import socket; socket.create_connection({address!r}, 1).send(b'hello')")
        student(f"import js; js.fetch({url!r})")
        assert "net access" in student(
            f"import js; js.WebSocket.new({url.replace('http', 'ws')!r})"
        )
        stores = "'Deno process localStorage caches Worker'.split()"
        assert student(f"import js; print([n for n in {stores} if hasattr(js, n)])") == "[]"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert not canary.exists()


def test_deno_itself_refuses_whatever_a_script_finds_its_way_to(tmp_path):
    secret, canary = tmp_path / "secret.js", tmp_path / "canary"
    secret.write_text("export default 1")
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = "http://{}:{}/a.js".format(*server.getsockname())
        deeds = [
            f"Deno.readTextFile({str(secret)!r})",
            f"import(/**/ {secret.as_uri()!r} + '')",
            f"Deno.writeTextFile({str(canary)!r}, '')",
            f"fetch({url!r})",
            f"import({url!r} + '')",
            f"new Deno.Command({sys.executable!r}, {{args: ['-V']}}).output()",
            "Deno.env.toObject()",
        ]
        tries = "".join(
            f"try {{ await {deed}; console.log('done') }} catch {{ console.log('refused') }}\n"
            for deed in deeds
        )
        process = deno.DenoProcess(deno.find_deno(), tries.encode(), None)
        assert process.output.read().split() == [b"refused"] * len(deeds)
        process.wait()
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert not canary.exists()


# What one student leaves, how the next would see it, and whether the worker can be kept.
TRACES = {
    "a name": ("import math; math.left = 1", "import math; print(hasattr(math, 'left'))", True),
    "a module": ("import colorsys", "import sys; print('colorsys' in sys.modules)", True),
    "the environment": ("import os; os.putenv('A', '1'); os.environ['A'] = '1'",
                        "import os; print('A' in os.environ)", True),
    "freed memory": (  # `read` hands over whatever was there
        "len(b'left' * 20_000_000)",
        "import io\nclass Raw(io.RawIOBase): readinto = staticmethod(len)\n"
        "print(Raw().read(80_000_000).count(b'left') > 1000)",
        True,
    ),
    "a file": ("open('/tmp/a', 'w').close()", "import os; print('a' in os.listdir('/tmp'))", False),
    "a changed file": (
        "with open('/lib/teaching.zip', 'r+b') as file: file.write(b'left')",
        "print(open('/lib/teaching.zip', 'rb').read(4) == b'left')",
        False,
    ),
    "a lost file": (
        "import os; os.remove('/lib/core.zip')",
        "import os; print(not os.path.exists('/lib/core.zip'))",
        False,
    ),
    "a file's time": (
        "import os; os.utime('/lib', (7, 7))",
        "import os; print(os.stat('/lib').st_mtime == 7)",
        False,
    ),
    "a folder": ("import os; os.chdir('/lib')", "import os; print(os.getcwd() == '/lib')", False),
    "an open file": (
        "import os; os.open('/lib/core.zip', 0)",
        "import os; print(os.open('/lib/core.zip', 0) > 5)",
        False,
    ),
    "an object": ("import js; js.left = 1", "import js; print(hasattr(js, 'left'))", False),
}  # fmt: skip


@pytest.mark.parametrize("trace", TRACES)
def test_nothing_that_one_student_leaves_reaches_the_next(student, trace):
    leave, look, is_kept = TRACES[trace]
    student("pass")
    before = workers()
    assert student(f"{leave}\n{look}") == "True"
    assert (workers() == before) == is_kept
    assert student(look) == "False"


def test_a_pause_or_a_look_at_the_terminal_costs_no_new_worker(student):
    student("pass")
    before = workers()
    harmless = "import os, shutil, time; time.sleep(0.01); os.isatty(1); shutil.get_terminal_size()"
    assert student(f"{harmless}; print('done')") == "done"
    assert workers() == before


def test_a_forged_line_cannot_answer_for_the_next_student(student):
    forged = b'1]\n["result", {}]\n["result", {}'
    assert "crash" in student.play(f"open('/dev/report', 'r+b', 0).write({forged!r})").message
    assert student("import os; os.write(1, b'[\"result\", 1]\\n'); print('mine')") == "mine"
    assert student("print('next')") == "next"


def test_each_limit_stops_a_job_and_the_next_is_done():
    with Engine(workers=1) as engine:
        student = Student(engine, Limits(seconds=1, memory=100 * MEGABYTE, output=MEGABYTE))
        report = b'{"status": "waiting", "inputs": [{}, {}]}'
        flood = f"file = open('/dev/report', 'r+b', 0)\nwhile True: file.write({report})"
        for program, said in {
            "while True: pass": "time limit of 1 s",
            "import time; time.sleep(999)": "time limit of 1 s",
            "hoard = [bytes(10**7) for _ in range(30)]": "MemoryError",
            flood: "printed too much",
            "import os; os._exit(0)": "crash",
        }.items():
            assert said in student(program)
        assert student("print('next')") == "next"


def test_a_damaged_snapshot_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    for _ in range(2):
        with Engine(workers=1) as engine:
            assert Student(engine)("print(6 * 7)") == "42"
        for snapshot in (tmp_path / "answertree" / "snapshots").iterdir():
            whole = snapshot.read_bytes()
            snapshot.write_bytes(whole[:5000] + bytes(len(whole) - 5000))
    assert len(whole) > MEGABYTE


def test_a_deno_that_cannot_start_is_named_and_grades_nobody(monkeypatch):
    monkeypatch.setattr("answertree.host.engines.engine.find_deno", lambda: sys.executable)
    with pytest.raises(UserError, match=r"(?s)could not be started.*--native"), Engine() as engine:
        Student(engine)("pass")


@pytest.mark.skipif(sys.platform == "win32", reason="has no process groups")
def test_a_worker_ends_when_its_command_is_killed(tmp_path):
    (tmp_path / "spin.py").write_text("while True: pass")
    command = [sys.executable, "-m", "answertree", "run", "spin.py", "--time-limit=999", "--json"]
    with subprocess.Popen(command, cwd=tmp_path) as caller:
        started = []
        while caller.poll() is None and not any(map(has_spun, started)):
            started = psutil.Process(caller.pid).children()
            psutil.cpu_percent(0.2)
        caller.kill()
    assert len(started) == 2
    assert_ended(started)


@pytest.mark.skipif(sys.platform == "win32", reason="has no process groups")
def test_ctrl_c_does_not_wait_for_a_snapshot(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    (tmp_path / "spin.py").write_text("while True: pass")
    command = [sys.executable, "-m", "answertree", "run", "spin.py", "--time-limit=999", "--json"]
    hear = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background shell ignores it
    with subprocess.Popen(command, cwd=tmp_path, preexec_fn=hear) as caller:
        started = denos = []
        while caller.poll() is None and not denos:
            psutil.cpu_percent(0.1)
            started = psutil.Process(caller.pid).children()
            denos = [each for each in started if len(started) == 2 and "deno" in each.name()]
        denos[0].suspend()  # so that it never ends by itself
        caller.send_signal(signal.SIGINT)
        try:
            assert caller.wait(120) == 1
        finally:
            caller.kill()
    assert_ended(started)


def has_spun(process):
    try:
        return process.cpu_times().user > 4
    except psutil.NoSuchProcess:
        return False
