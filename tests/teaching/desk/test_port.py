import sys
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

from answertree.teaching.desk.tasks import Ending
from answertree.teaching.errors import UserError
from answertree.teaching.jobs import Cause, Failure, Limits
from answertree.teaching.playing import Player
from answertree.teaching.source import load
from tests.disk import write
from tests.teaching.desk.asking import Asker


def play(desk, answers):
    try:
        setups = desk.place(load(desk.work), command="run").setups(Limits())
        desk.progress("placed")
        return (yield from Player(setups[0], 1).play(answers))
    finally:
        desk.kept(list).append("ended")


@pytest.fixture
def ask(tmp_path, monkeypatch):
    area = SimpleNamespace(OPERATIONS={"play": play, "echo": lambda desk, text: text})
    monkeypatch.setitem(sys.modules, "answertree.teaching.desk.trial", area)
    asker = Asker(tmp_path)
    write(asker.desk.work, {"sum.py": "assert input('1 + 1?') == '2'"})
    return asker


def test_an_operation_replies_at_once_or_through_its_jobs(ask):
    assert ask("trial.echo", text="é \ud800") == "é \ud800"
    assert ask("trial.play", answers=["2"])["status"] == "correct"
    assert ask.progress == ["placed"]


def test_a_cancelled_task_cleans_up(ask):
    task = ask.send("trial.play", answers=["2"])["task"]
    assert len(ask.send("task.step", task=task, endings=[], room=1)["jobs"]) == 1
    assert ask.desk.kept(list) == []
    ask("task.cancel", task=task)
    assert ask.desk.kept(list) == ["ended"]


def test_a_script_that_needs_the_native_python_is_sent_to_the_command(ask):
    write(ask.desk.work, {"sum.py": "import scipy\ninput()"})
    with pytest.raises(UserError, match=r"(?s)sum\.py: .*scipy.*`answertree run`"):
        ask("trial.play", answers=[])


@pytest.mark.parametrize("line", ["{", "7", '["result"]', "[" * 100_000], ids=lambda it: it[:9])
def test_whatever_a_worker_writes_is_only_a_failure(line):
    failure = Ending(0, line, ["1"]).result()
    assert failure == Failure(Cause.CRASH, "its result could not be read", (1,))


def test_a_package_comes_from_the_best_wheel_in_the_folder(ask):
    kit = ask.desk.kit
    endings = ["1.0-py3-none-any", "1.2-py3-none-any", "2.0rc1-py3-none-any", "3-py3-none-win32"]
    write(ask.desk.work, {f"wheels/Some_thing-{ending}.whl": "" for ending in endings})

    def fetched(need):
        return kit.fetch_wheel(Requirement(need), kit.platform, kit.python_version).name

    assert fetched("some-thing") == "Some_thing-1.2-py3-none-any.whl"
    assert fetched("some-thing>1.5") == "Some_thing-2.0rc1-py3-none-any.whl"
    with pytest.raises(UserError, match=r"(?s)cannot fetch some-thing>=3.*win32\.whl will not do"):
        fetched("some-thing>=3")
