"""`answertree check` as a teacher runs it."""

import ast
import json
import random
import shlex
import subprocess
import sys
import threading
import tomllib

import pytest
from click.testing import CliRunner

from answertree.host.cli import main
from answertree.host.commands.check.output import shell_line
from tests.disk import EXAMPLES
from tests.teaching.checking.problems import PLANTED, SOUND, Sample, write_assignment

SUM = 'print(f"Add {a} and {b}.")\nassert float(input()) == a + b\n'


def answertree(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def check(source, *options):
    result = answertree("check", source, "--json", *options)
    report = json.loads(result.stdout)
    assert result.exit_code == (1 if report["findings"] else 0)
    return report


def check_one(tmp_path, code, *options, settings=""):
    return check(write_assignment(tmp_path / "set", {"one": Sample("", code)}, settings), *options)


def kinds(entries):
    return [entry["kind"] for entry in entries]


def repeat(finding):
    return json.loads(answertree(*shlex.split(finding["command"])[1:], "--json").stdout)


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planted") / "Week 1's $problems"
    return check(write_assignment(folder, PLANTED, "time_limit = 1"), "--seeds=8")


@pytest.mark.parametrize("name", PLANTED)
def test_each_planted_fault_is_found_once(planted, name):
    found = [finding for finding in planted["findings"] if finding["problem"] == name]
    assert kinds(found) == [PLANTED[name].kind]


@pytest.mark.skipif(sys.platform == "win32", reason="splits the command as a POSIX shell does")
def test_run_repeats_each_finding(planted):
    for finding in planted["findings"]:
        played = repeat(finding)
        if finding["kind"] == "unstable":
            assert played["output"] != repeat(finding)["output"]
            continue
        if finding["kind"] == "hang":
            assert (played["status"], played["output"]) == ("error", "")
            continue
        assert [entry["value"] for entry in played["inputs"] if entry["ready"]] == finding[
            "answers"
        ]
        if finding["score"] is not None:
            assert played["score"] == finding["score"], finding
        if finding["kind"] == "crash":
            assert played["status"] in ("error", "wrong")
        if finding["kind"] in ("fixed-answer", "unread-answer"):
            assert played["status"] == "correct"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_a_shell_hands_over_each_word_of_a_command_as_it_is():
    words = ["--answer=$(echo no) `x` 'it' \"s\"; *", "--answer=a\nb", "--answer=", "é & ü"]
    line = shell_line([sys.executable, "-c", "import sys; print(ascii(sys.argv[1:]))", *words])
    assert subprocess.check_output(["sh", "-c", line], text=True).strip() == ascii(words)


def test_quoting_for_powershell():
    words = ["answertree", "--seed=1", "--answer=it's $x", "--answer=2.0"]
    assert shell_line(words, "win32") == "answertree --seed=1 '--answer=it''s $x' '--answer=2.0'"


@pytest.mark.parametrize("example", ["linear-algebra", "gallery"])
def test_the_examples_have_no_fault_and_no_warning(example):
    report = check(EXAMPLES / example, "--seeds=4")
    assert report["findings"] + report["warnings"] == []
    assert {problem["solved"] for problem in report["problems"]} == {4}


def test_scripts_are_parsed_in_one_thread_only(tmp_path, monkeypatch):
    threads, parse = set(), ast.parse

    def noting(*arguments, **options):
        threads.add(threading.current_thread())
        return parse(*arguments, **options)

    monkeypatch.setattr(ast, "parse", noting)
    check_one(tmp_path, "print('Two?')\nassert input() == '2'\n", "--seeds=2")
    assert threads == {threading.current_thread()}


def test_a_warning_is_shown_and_does_not_fail(tmp_path):
    write_assignment(tmp_path, {"whole": SOUND["whole_numbers_only"]})
    script = tmp_path / "whole.py"
    result = answertree("check", script, "--seeds=2")
    assert result.exit_code == 0
    assert "warning [spelling] in whole.py, seeds 1, 2\n" in result.stdout
    assert "whole.py --seed=1 --answer=120.0\n" in result.stdout.replace("'", "")
    assert result.stdout.endswith("No faults and 1 warning.\n")


def test_a_script_that_reads_the_clock_is_unstable(tmp_path):
    report = check_one(tmp_path, "import time\nprint(time.time())\n" + SUM, "--seeds=2")
    assert kinds(report["findings"]) == ["unstable"]


def test_what_only_an_older_python_allows_is_a_crash(tmp_path):
    report = check_one(tmp_path, f"a = random.randint(1, 100 / 2)\n{SUM}", "--seeds=2")
    assert kinds(report["findings"]) == ["crash"]


def test_what_differs_between_pythons_is_no_fault_since_only_one_runs_it(tmp_path):
    code = "print(sum([0.1] * 10))\na, b = list({(a + n, b * n) for n in range(9)})[0]\n" + SUM
    assert check_one(tmp_path, code, "--seeds=4", "--no-node")["findings"] == []


def test_a_listed_package_is_no_obstacle(tmp_path):
    code = "def unused():\n    import numpy\n" + SUM
    report = check_one(tmp_path, code, "--seeds=1", settings='packages = ["numpy"]')
    assert report["findings"] == []


def test_a_script_that_always_hangs_is_given_up_early(tmp_path):
    report = check_one(tmp_path, "while True: pass", "--seeds=500", settings="time_limit = 0.1")
    assert (kinds(report["findings"]), kinds(report["warnings"])) == (["hang"], ["unchecked"])
    assert len(report["findings"][0]["seeds"]) + len(report["warnings"][0]["seeds"]) == 500


def test_an_answer_that_hangs_the_script_is_a_warning_and_the_check_goes_on(tmp_path):
    code = "print(a, b)\nn = m = float(input())\nwhile n < 0: pass\nassert m == a + b"
    report = check_one(tmp_path, code, "--seeds=1", settings="time_limit = 0.5")
    assert (report["findings"], kinds(report["warnings"])) == ([], ["hang"])
    assert report["problems"][0]["solved"] == 1


def test_a_script_that_is_not_python(tmp_path):
    (finding,) = check_one(tmp_path, "print('a'", "--seeds=2")["findings"]
    assert (finding["kind"], finding["seeds"]) == ("crash", [1, 2])
    assert "line 3: “SyntaxError" in finding["message"]


def test_a_roster_gets_lines_that_mend_the_broken_variants(tmp_path):
    folder = write_assignment(tmp_path / "set", {"one": PLANTED["crash_on_some_seeds"]})
    students = [str(number) for number in range(101, 113)]
    roster = tmp_path / "class.csv"
    roster.write_text("Name,Student ID\n" + "".join(f"Student {s},{s}\n" for s in students))

    def crashes(seed):
        rng = random.Random(int(seed))
        return [rng.randint(2, 30) for _ in "ab"][1] % 5 == 0

    result = answertree("check", folder, "--roster", roster)
    assert result.exit_code == 1
    lines = result.stdout[result.stdout.index("[variants]") :].partition("\n\n")[0]
    variants = tomllib.loads(lines)["variants"]
    assert list(variants) == list(filter(crashes, students)) != []
    assert len(set(variants.values())) == len(variants)

    (folder / "assignment.toml").write_text(lines)
    report = check(folder, "--roster", roster)
    assert (report["findings"], report["problems"][0]["seeds"]) == ([], 12)


def test_no_variant_is_proposed_for_a_fault_that_every_variant_has(tmp_path):
    roster = tmp_path / "class.csv"
    roster.write_text("s1001\ns1002\ns1003\n")
    report = check_one(tmp_path, "1 / 0", "--roster", roster)
    assert (kinds(report["findings"]), report["proposals"]) == (["crash"], [])


@pytest.mark.parametrize(
    ("options", "words"),
    [(["--id-column=ID"], "give --roster too"), (["--seeds=0"], "not in the range")],
)
def test_options_that_make_no_sense(options, words):
    result = answertree("check", EXAMPLES / "gallery", *options)
    assert result.exit_code == 2
    assert words in result.stderr


def test_a_waived_kind_blocks_nothing_and_is_still_listed(tmp_path):
    code = 'print(f"Is {2 * a} even?")\nassert input() == "yes"  #radio(yes, no)\n'
    settings = '[[problem]]\nscript = "one.py"\nwaive = ["%s"]'
    options = "--seeds=4", "--native"
    other = check_one(tmp_path, code, *options, settings=settings % "spelling")
    assert (kinds(other["findings"]), other["waived"]) == (["fixed-answer"], [])
    waived = check_one(tmp_path, code, *options, settings=settings % "fixed-answer")
    assert (waived["findings"], kinds(waived["waived"])) == ([], ["fixed-answer"])
    write_assignment(tmp_path / "set", {}, settings % "fixed_answer")
    assert "Did you mean `fixed-answer`?" in answertree("check", tmp_path / "set").output


def test_words_between_two_prices_get_a_warning(tmp_path):
    report = check_one(tmp_path, f'print("Pens are 5$ each, or 20$ a box.")\n{SUM}', "--seeds=2")
    assert "mathematics" in kinds(report["warnings"]) and not report["findings"]
