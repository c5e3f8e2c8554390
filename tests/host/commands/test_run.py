import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest
from click.testing import CliRunner

from answertree.files import derive_seed
from answertree.host.cli import main

PROBLEM = """\
import json
print("Name a divisor of $12$.")
d = int(input())
rows = json.loads(input("A row?"))[0]  #matrix #score = 0.25
if rows != [[d, 12 // d]]:
    raise Exception("That is not it.")  #score = 0.5
"""


def write(folder: Path, code: str, name: str = "problem.py") -> str:
    (folder / name).write_text(code, encoding="utf-8")
    return str(folder / name)


def result(*arguments: str) -> dict[str, Any]:
    done = CliRunner().invoke(main, ["run", *arguments, "--json"], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    parsed: dict[str, Any] = json.loads(done.stdout)
    return parsed


def test_json_holds_the_verdict_and_the_inputs_of_a_saved_file(tmp_path: Path) -> None:
    played = result(write(tmp_path, PROBLEM), "--answer=-2", "--answer", "2 5", "--answer=more")
    inputs = played.pop("inputs")
    assert played == {
        "status": "wrong",
        "score": 0.5,
        "output": "Name a divisor of $12$.\nA row?\n",
        "message": "That is not it.",
    }
    assert [(i["id"], i["value"], i["type"], i["ready"], i["line"]) for i in inputs] == [
        (0, "-2", "", True, 3),
        (1, "[[[2,5]]]", "matrix", True, 4),
    ]


def test_waiting_work_has_the_score_it_would_be_given(tmp_path: Path) -> None:
    played = result(write(tmp_path, PROBLEM), "--answer", "2")
    assert (played["status"], played["score"]) == ("waiting", 0.25)
    assert [entry["ready"] for entry in played["inputs"]] == [True, False]


def test_a_transcript_ends_with_the_verdict(tmp_path: Path) -> None:
    done = CliRunner().invoke(main, ["run", write(tmp_path, PROBLEM), "--answer", "two"])
    assert done.stdout.splitlines() == [
        "Name a divisor of $12$.",
        "> two",
        "A whole number is needed here, such as 12 or -3.",
        "Wrong. Score: 0",
    ]


def test_an_error_shows_the_authors_traceback(tmp_path: Path) -> None:
    played = result(write(tmp_path, "\n1 / 0", "broken.py"))
    assert played["status"] == "error"
    assert 'File "broken.py", line 2' in played["message"]


def test_any_student_id_is_a_seed(tmp_path: Path) -> None:
    script = write(tmp_path, "import random\nprint(random.random())")
    by_number = result(script, "--seed", str(derive_seed("s1234567")))
    assert result(script, "--seed", " S1234567") == by_number != result(script, "--seed", "2")


def test_a_hang_is_an_error_that_names_its_answer(tmp_path: Path) -> None:
    script = write(tmp_path, "input('First?')\nwhile True: pass")
    played = result(script, "--answer", "a", "--time-limit", "1")
    assert (played["status"], played["score"], played["output"]) == ("error", 0, "First?\n")
    assert "time limit of 1 s" in played["message"]
    assert [(entry["value"], entry["ready"]) for entry in played["inputs"]] == [("a", True)]


def test_a_hang_on_the_blanks_alone_leaves_it_waiting(tmp_path: Path) -> None:
    played = result(write(tmp_path, "input()\nwhile True: pass"), "--time-limit", "1")
    assert (played["status"], played["score"]) == ("waiting", 0)


def test_the_guard_can_be_turned_off(tmp_path: Path) -> None:
    arguments = write(tmp_path, "assert eval(input()) == 1"), "--answer", "len('a')"
    assert (result(*arguments)["score"], result(*arguments, "--no-guard")["score"]) == (0, 1)


def test_one_script_of_a_folder(tmp_path: Path) -> None:
    for name in ("a.py", "b_Exercise.py", "b_Grading.py"):
        write(tmp_path, f"print({name!r})", name)
    played = result(str(tmp_path), "--problem", "b", "--script", "grading")
    assert played["output"] == "b_Grading.py\n"
    for arguments, cause in [
        ([], "--problem: a, b"),
        (["--problem", "c"], "no problem 'c'"),
        (["--problem", "a", "--script", "solution"], "no separate solution"),
        (["--problem", "a", "--seed", " "], "--seed is empty"),
    ]:
        done = CliRunner().invoke(main, ["run", str(tmp_path), *arguments])
        assert (done.exit_code, cause in done.stderr) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_is_asked_and_may_mend_a_slip(tmp_path: Path) -> None:
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"two\neven\n2\n" + b"2\n1 2; 3\n2 6\n")
    command = [sys.executable, "-m", "answertree", "run", write(tmp_path, GROUP + PROBLEM)]
    done = subprocess.run(command, stdin=terminal, capture_output=True, text=True, timeout=300)
    os.close(keyboard)
    os.close(terminal)
    assert done.stdout.count("A row?") == 1
    assert "[1] > 2  Right.\n[2] > even  Right." in done.stdout
    assert done.stdout.endswith("Correct. Score: 1\n")


GROUP = """\
from answertree.author import ask_all, blank
ask_all(f"{blank.custom(int, 2)} is {blank.choice('even', ['odd', 'even'])}")
"""


def test_a_group_takes_an_array_and_reports_each_blank(tmp_path: Path) -> None:
    played = result(write(tmp_path, GROUP), "--answer", '["two", "b"]')
    assert (played["score"], played["inputs"][0]["value"]) == (0.5, '["two","b"]')
    marks = [(each["score"], each["slip"]) for each in played["blanks"][0]]
    assert marks == [(0, True), (1, False)]


def test_a_plot_and_a_download_are_named_in_a_terminal_and_whole_in_json(tmp_path: Path) -> None:
    code = "from answertree.author import *\nprint(plot(abs, description='A V & no more.'))\n"
    script = write(tmp_path, code + "download('a.csv', '1')")
    shown = CliRunner().invoke(main, ["run", script, "--native"]).stdout
    assert shown.startswith("[Plot: A V & no more.]\n[Download: a.csv]\n")
    assert "</svg>" in result(script, "--native")["output"]
