import os
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from answertree.host.engines.native import Plan
from answertree.teaching.jobs import MEGABYTE, Cause, Failure, Limits
from tests.host.engines.ending import assert_ended
from tests.host.engines.native import works
from tests.host.engines.native.running import NativePool

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")


@pytest.fixture(params=[pytest.param(True, marks=needs_fork), False], ids=["fork", "spawn"])
def fork(request):
    return request.param


def results(*items, workers=2, **plan):
    with NativePool(Plan(works.call, **plan), workers) as pool:
        found = pool.map(items)
    return [found[item] for item in items]


def test_nothing_passes_from_one_item_to_the_next(fork):
    items = [(works.remember, number) for number in range(3)]
    assert results(*items, fork=fork, workers=1) == [[0], [1], [2]]


def test_results_are_json_and_never_objects(fork):
    pair, thing = results((divmod, 7, 2), (object,), fork=fork)
    assert pair == [3, 1]
    assert thing.cause is Cause.CRASH
    assert "not JSON serializable" in thing.detail


def test_each_way_to_fail_is_named_and_keeps_the_reports_before_it(fork):
    causes = {
        (works.spin,): Cause.TIME,
        (works.huge_power,): Cause.TIME,
        (time.sleep, 1000): Cause.TIME,
        (bytes.hex, b"x" * MEGABYTE): Cause.OUTPUT,
        (os._exit, 0): Cause.CRASH,
        (sys.exit, 0): Cause.CRASH,
        (int, "x"): Cause.CRASH,
        (works.scribble, b'["ready", []]\n'): Cause.CRASH,
        (works.scribble, b"[" * 100_000 + b"\n"): Cause.CRASH,
    }
    items = [(works.report_then, *item) for item in causes]
    limits = Limits(seconds=0.5, output=MEGABYTE)
    *failures, honest = results(*items, (abs, -1), limits=limits, fork=fork)
    assert [failure.cause for failure in failures] == list(causes.values())
    assert {repr(failure.reports) for failure in failures} == {"('first', {'second': 2})"}
    assert honest == 1


def test_a_memory_hog_is_stopped(fork):
    limits = Limits(seconds=60, memory=100 * MEGABYTE)
    assert results((works.hoard,), limits=limits, fork=fork) == [Failure(Cause.MEMORY)]


def test_each_report_restarts_the_clock_but_not_for_ever():
    limits = Limits(seconds=0.6, reports=10)
    steady, endless = results((works.burn, 0.2, 6), (works.chatter,), limits=limits)
    assert steady == "done"
    assert endless.cause is Cause.OUTPUT


@pytest.mark.skipif(sys.platform != "linux", reason="pins processes to one core")
def test_waiting_for_a_core_is_not_charged():
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(allowed)})
    try:  # eight at once on one core: each takes over twice the limit by the clock
        items = [(works.burn, 0.2 + number / 1000) for number in range(8)]
        assert results(*items, workers=8, limits=Limits(seconds=0.6)) == ["done"] * 8
    finally:
        os.sched_setaffinity(0, allowed)


def test_a_child_has_a_fixed_hash_seed_and_none_of_the_callers_secrets(fork, monkeypatch):
    monkeypatch.setenv("COURSE_TOKEN", "secret")
    monkeypatch.setenv("PYTHONHASHSEED", "5")
    (seen,) = results((works.surroundings,), fork=fork)
    (other,) = results((works.surroundings,), fork=fork, hash_seed=1)
    assert "COURSE_TOKEN" not in seen["environment"]
    assert seen["environment"]["PYTHONHASHSEED"] == "0"
    assert seen["environment"]["SYMPY_GROUND_TYPES"] == "python"
    assert seen["hash"] != other["hash"]


def test_the_standard_streams_lead_nowhere(fork, capfd):
    assert results((works.shout,), fork=fork) == [""]
    assert capfd.readouterr() == ("", "")


def test_a_module_in_the_current_folder_hides_no_library(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    assert results((abs, -1)) == [1]


@needs_fork
def test_children_start_warm_and_a_bad_warm_up_is_left_out():
    steps = [works.remember, works.spin, partial(int, "x"), partial(os._exit, 1), works.remember]
    found = results((works.remember, 1), warm_up=steps, limits=Limits(seconds=0.5))
    assert found == [["warm", "warm", 1]]


def test_leaving_early_ends_every_process(fork):
    before, started = set(psutil.Process().children(recursive=True)), set()

    def leave(result):
        started.update(set(psutil.Process().children(recursive=True)) - before)
        raise KeyboardInterrupt(result)

    plan = Plan(works.call, Limits(seconds=1000), fork=fork)
    with pytest.raises(KeyboardInterrupt, match="1"), NativePool(plan) as pool:
        pool.map([(works.spin,), (abs, -1)], leave)
    assert started
    assert_ended(started)


@needs_fork
def test_children_end_when_their_caller_is_killed():
    script = (
        "from answertree.host.engines.native import Plan\n"
        "from answertree.teaching.jobs import Limits\n"
        "from tests.host.engines.native.running import NativePool\n"
        "from tests.host.engines.native import works\n"
        "items = [(works.spin,), (abs, 1)]\n"
        "NativePool(Plan(works.call, Limits(999))).map(items, lambda _: print(flush=True))"
    )
    boot = f"import sys; sys.path += {sys.path!r}\n{script}"
    with subprocess.Popen([sys.executable, "-c", boot], stdout=subprocess.PIPE) as caller:
        caller.stdout.readline()
        started = psutil.Process(caller.pid).children(recursive=True)
        caller.kill()
    assert len(started) >= 2
    assert_ended(started)


def test_work_that_cannot_travel_fails_at_once():
    with pytest.raises(Exception, match=r"pickle|local object"):
        results(1, prepare=lambda: None)
