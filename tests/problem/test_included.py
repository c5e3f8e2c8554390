import builtins
import sys
from dataclasses import asdict
from json import dumps, loads

import pytest

from answertree.fields import Kind
from answertree.problem import Script, Status, imports, run

COMMON = """\
import random
size = random.randint(1, 10**6)
calls = []

def ask_grid():
    return input()  #matrix

def insist(answer):
    if answer != "yes":
        raise Exception(f"<b>{answer}</b> will not do.")

def as_function(text):
    return eval("lambda x: " + text)

def broken():
    return undefined
"""


def play(code, *answers, seed=1, **files):
    carried = {"_common.py": COMMON, "data/x.csv": "a,b\n1,é\n", **files}
    return run(Script(code, files=tuple(carried.items())), seed, answers)


def test_a_module_is_new_in_every_run_and_draws_from_its_seed():
    code = "import _common\n_common.calls.append(1)\nprint(_common.size, _common.calls)"
    first, again, other = (play(code, seed=seed).closing.text for seed in (1, 1, 2))
    assert first == again != other
    assert first.endswith(" [1]\n")
    assert "_common" not in sys.modules


def test_a_module_asks_refuses_and_evaluates_as_the_script_does():
    [prompt] = play("import _common\n_common.ask_grid()").prompts
    assert (prompt.field.kind, prompt.line) == (Kind.MATRIX, 2)
    refused = play("from _common import *\ninsist(input())  #score = 0.5", "<i>no")
    assert (refused.status, refused.score, refused.line) == (Status.WRONG, 0.5, 2)
    assert refused.message.html == "<b>&lt;i&gt;no</b> will not do."
    evaluating = "from _common import *\nprint(as_function(input())(3))"
    assert play(evaluating, "2*x").closing.text == "6\n"
    assert play(evaluating, "open('data/x.csv')").status is Status.WRONG


def test_a_fault_in_a_module_is_the_authors_and_names_the_modules_line():
    result = play("import _common\ninput()\n_common.broken()", "1")
    assert result.status is Status.ERROR
    assert 'File "problem.py", line 3' in result.traceback
    assert 'File "_common.py", line 16, in broken\n    return undefined' in result.traceback
    for text in ("x = 1\ny = (", "x = 1\nreturn"):
        unreadable = play("import _bad", **{"_bad.py": text})
        assert unreadable.status is Status.ERROR
        assert 'File "_bad.py", line 2' in unreadable.traceback


def test_a_module_cannot_swallow_the_wait_for_an_answer():
    patient = "def ask():\n    while True:\n        try:\n            return input()\n"
    files = {"_p.py": patient + "        except BaseException:\n            pass"}
    assert play("import _p; _p.ask()", **files).status is Status.WAITING


def test_modules_may_lie_in_folders():
    files = {"lib/a.py": "from . import b\nn = b.n + 1", "lib/b.py": "import mpmath\nn = 1"}
    assert play("from lib.a import n; print(n)", **files).closing.text == "2\n"
    assert imports(Script("import lib.a, math", files=tuple(files.items()))) == {"math", "mpmath"}


@pytest.mark.parametrize(
    "reading",
    [
        "open('data/x.csv').read()",
        "open('./data/x.csv', encoding='cp1252', newline='').read()",
        "open('data/x.csv', 'rb').read().decode()",
        "Path('data', 'x.csv').read_text()",
        "Path(__file__).with_name('x.csv').read_text()",
        "(Path(__file__).resolve().parent / 'data/x.csv').read_bytes().decode()",
    ],
)
def test_a_file_opens_however_it_is_asked_for(reading):
    before = builtins.open
    assert play(f"from pathlib import Path\nprint({reading})").closing.text == "a,b\n1,é\n\n"
    assert builtins.open is before


def test_a_file_is_not_written_and_another_name_is_not_taken_for_it():
    assert "can only be read" in play("open('data/x.csv', 'w')").traceback
    assert "FileNotFoundError" in play("open('other/data/x.csv')").traceback


def test_a_script_comes_back_whole_from_json():
    script = Script("", files=(("a.csv", "1"),))
    assert {Script(**loads(dumps(asdict(script))))} == {script}
