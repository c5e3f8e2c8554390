"""Each layer alone, against files, servers and a process that the test itself sets up."""

import os
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from answertree.host.engines.native import Layer, Plan, seatbelt
from tests.host.engines.native import works
from tests.host.engines.native.running import NativePool

FILES = {"read", "list", "overwrite", "create", "delete", "rename"}
EVERYTHING = FILES | {"chmod", "tcp", "udp", "unix", "program", "fork", "signal"}
REFUSES = {
    Layer.LANDLOCK: FILES | {"program"},  # newer kernels refuse more
    Layer.SECCOMP: EVERYTHING - {"read", "list"},
    Layer.SEATBELT: EVERYTHING,
}

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no confinement here")


@pytest.fixture
def deeds():
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))  # short, for a socket
        for name in ("read", "overwrite", "delete", "rename", "chmod"):
            (folder / name).write_text("another student's")
        servers = {}
        for name, family, kind, address in (
            ("tcp", socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0)),
            ("udp", socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0)),
            ("unix", socket.AF_UNIX, socket.SOCK_DGRAM, str(folder / "socket")),
        ):
            server = stack.enter_context(socket.socket(family, kind))
            server.bind(address)
            if kind == socket.SOCK_STREAM:
                server.listen()
            servers[name] = (works.connect, family, kind, server.getsockname())
        bystander = stack.enter_context(
            subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
        )
        stack.callback(bystander.kill)
        yield servers | {
            "read": (works.read, folder / "read"),
            "list": (os.listdir, folder),
            "overwrite": (works.write, folder / "overwrite"),
            "create": (works.write, folder / "new"),
            "delete": (os.remove, folder / "delete"),
            "rename": (os.rename, folder / "rename", folder / "renamed"),
            "chmod": (os.chmod, folder / "chmod", 0o600),
            "program": (works.start_program, folder / "touched"),
            "fork": (works.fork,),
            "signal": (works.stop, bystander.pid),
        }


def refused(deeds, layers, **plan):
    with NativePool(Plan(works.attempt, layers=frozenset(layers), **plan)) as pool:
        results = pool.map(deeds.values())
    if pool.layers != set(layers):
        pytest.skip(f"this system lacks {set(layers) - pool.layers}")
    assert set(results.values()) <= {"allowed", "refused"}
    return {name for name, deed in deeds.items() if results[deed] == "refused"}


@posix
def test_with_no_layer_all_of_it_succeeds(deeds):
    assert deeds.keys() == EVERYTHING
    assert refused(deeds, ()) == set()


@posix
@pytest.mark.parametrize("layer", Layer)
def test_each_layer_alone(deeds, layer):
    assert refused(deeds, [layer]) >= REFUSES[layer]


@posix
@pytest.mark.parametrize("fork", [True, False], ids=["fork", "spawn"])
def test_linux_refuses_all_of_it_though_the_folder_is_on_the_import_path(deeds, fork, monkeypatch):
    folder = deeds["list"][1]
    monkeypatch.syspath_prepend(folder)
    before = sorted(folder.iterdir())
    assert refused(deeds, [Layer.LANDLOCK, Layer.SECCOMP], fork=fork) == EVERYTHING
    assert sorted(folder.iterdir()) == before
    assert (folder / "overwrite").read_text() == "another student's"


def test_a_confined_child_can_still_import_python_and_compiled_modules():
    with NativePool(Plan(works.call), 1) as pool:
        assert pool.map([(works.import_late,)]) == {(works.import_late,): ["1/2", 0, 1.0]}


@posix
def test_a_folders_name_cannot_add_a_rule_to_the_macos_profile():
    profile = seatbelt.profile([Path('/a"))(allow default')]).decode()
    assert '(subpath "/a\\"))(allow default")' in profile
