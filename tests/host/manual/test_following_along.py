"""Follows each page from top to bottom in an empty folder, doing what its examples say.

A block with a name is saved as that file. An example that nothing here knows how to try fails.
"""

import doctest
import json
import os
import re
import runpy
import shlex
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from click.testing import CliRunner

from answertree.files import read_saved
from answertree.host.cli import COMMANDS, main
from answertree.problem import Script, Status, run
from answertree.teaching.errors import UserError
from answertree.teaching.source import load_any
from tests.disk import ROOT, write
from tests.host.manual.pages import PAGES, Example
from tests.host.manual.props import BESIDE, supply

# For each script, on seed 1: answers, their score, and something that the student is shown.
PLAYS = {
    "garden.py": [(['["15", "40"]'], 1, "is $75$ m²"), (['["15", "20"]'], 0.5, "$5$ m")],
    "rectangle.py": [
        (["24", "[4, 6]"], 1, "sides $4$ and $6$"),
        (["24", "[6, 4]"], 0.4, "Keep them in order."),
        (["24"], 0.4, "as a column"),
        (["10"], 0, "Multiply"),
    ],
    "stone.py": [
        (["2.35", "23"], 1, "falls $27$ m"),
        (["3", "29.4"], 0.6, "Carry on"),
        (["2.35"], 0.4, "How fast"),
    ],
    "factors.py": [
        (['["(x+4)(x-4)", "4, -4", "up"]'], 1, "x^2 - 16"),
        (['["x^2 - 16", "4, -4", "up"]'], 0.5, "x^2 - 16"),
    ],
    "product.py": [(['["4", "3/2"]'], 1, "product is 6"), (['["4", ""]'], 0, "product is 6")],
    "region.py": [([], 1, "<svg")],
    "perpendicular.py": [(["[3, -5]"], 1, "(5, 3)"), (["[1, 1]"], 0, "not zero")],
}
# These would install the project again, from inside its own tests.
INSTALLING = ("python -m venv .venv", ". .venv/bin/activate", "pip install .")
OUTPUTS = ("-o", "--fill", "--report", "--feedback", "--marking-sheet")


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if page.examples])
def test_every_example_on_the_page_works(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for example in PAGES[name].examples:
        follow(example)


def test_every_play_is_of_a_script_in_the_manual():
    examples = [example for page in PAGES.values() for example in page.examples]
    assert {each.name for each in examples if each.language == "python"} == set(PLAYS)


@pytest.mark.parametrize(
    "example",
    [
        Example("", "", "print(1)"),
        Example("text", "", "Error: none"),
        Example("python", "", "print(1)"),
        Example("python", "region.py", "print(1)"),
        Example("pycon", "", ">>> 1\n2"),
        Example("toml", "numeric/assignment.toml", "pionts = 1"),
        Example("sh", "", "answertree build week1 --sinlge-file"),
        Example("sh", "", "python -m bench.startup --ruonds 3"),
        Example("sh", "", "make"),
        Example("console", "", "$ answertree --version\n0.0"),
    ],
    ids=lambda example: f"{example.language} {example.text}",
)
def test_an_example_that_is_wrong_or_of_no_known_kind_fails(example, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises((AssertionError, UserError)):
        follow(example)


def follow(example: Example) -> None:
    if example.name and example.language != "text":
        write(Path(), {example.name: example.text})
    match example.language, example.name:
        case "text", "diagram":
            pass
        case "python", name if name in PLAYS:
            play(Script(example.text), PLAYS[name])
        case "pycon", "":
            session = doctest.DocTestParser().get_doctest(example.text, {}, "manual", None, 0)
            assert doctest.DocTestRunner().run(session) == (0, example.text.count(">>> "))
        case "toml", name if name in BESIDE:
            folder = write(Path(name).parent, BESIDE[name])
            assert not load_any(folder).notes
        case "csv", "marks.csv":
            pass  # the page goes on to grade with it, and shows the result
        case "json", "saved.json":
            [problem] = read_saved(example.text).problems
            assert [node.value for node in problem.tree.siblings([])] == ["2", "5"]
            assert problem.tree.path == ("2",)
        case "sh", "":
            for line in example.text.splitlines():
                shell(shlex.split(line, comments=True))
        case "console", "":
            compare(*example.text.removeprefix("$ ").split("\n", 1))
        case _:
            raise AssertionError(f"Nothing tries this example: {example}")


def play(script, plays):
    for answers, score, shown in plays:
        result = run(script, 1, answers, finish=True)
        assert result.status is not Status.ERROR, result.traceback
        said = (*(prompt.question for prompt in result.prompts), result.closing, result.message)
        assert result.score == pytest.approx(score), answers
        assert shown in "".join(output.text for output in said)
    for seed in range(10):
        for case in run(script, seed, []).cases:
            assert run(script, seed, case.answers).score == case.score, (seed, case)


def shell(words):
    match words:
        case ["answertree", "serve", *_] | ["answertree", "desk"]:
            serve(words[1:])
        case ["answertree", name]:
            assert name in COMMANDS  # named in passing
        case ["answertree", *arguments]:
            result = answertree(arguments)
            assert result.exit_code == 0, result.output
            for option, path in pairwise(arguments):
                assert option not in OUTPUTS or Path(path).exists()
        case ["python", "dev.py", *arguments]:
            develop(arguments)
        case ["python", "-m", module, *arguments] if module != "venv":
            takes(f"{module.replace('.', '/')}.py", arguments)
        case ["python", program, *arguments] if program.startswith("bench/"):
            takes(program, arguments)
        case _:
            assert " ".join(words) in INSTALLING


def answertree(arguments):
    supply(arguments)
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def compare(command, shown):
    program, *arguments = shlex.split(command)
    assert program == "answertree"
    printed = answertree(arguments).stdout
    if "--json" in arguments:
        assert json.loads(printed) == json.loads(shown), printed
    else:
        assert printed.split() == shown.split(), printed


def serve(arguments):
    supply(arguments)
    with subprocess.Popen(
        [sys.executable, "-m", "answertree", *arguments, "--port", "0"],
        stdout=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | {"BROWSER": "true"},
    ) as server:
        try:
            [address] = re.findall(r"http://\S+", server.stdout.readline())
            with build_opener(ProxyHandler({})).open(address) as page:
                assert b"assets/" in page.read()
        finally:
            server.terminate()


def develop(arguments):
    """Let dev.py choose its steps, and take those that neither install nor run these tests."""
    dev = runpy.run_path(ROOT / "dev.py")
    task, steps = dev[arguments[0]], []
    task.__globals__.update(
        install=lambda for_tests: None,
        install_browsers=lambda: None,
        run=lambda *step: steps.append([*map(str, step)]),
    )
    task(arguments[1:])
    _, _, module, *rest = steps[-1]
    if module == "answertree":
        shell([module, *rest])
    else:
        assert module == "pytest"
        assert all((ROOT / path).exists() for path in arguments[1:])


def takes(program, arguments):
    """A benchmark takes minutes, so see only that it is there and has these options."""
    source = (ROOT / program).read_text(encoding="utf-8")
    assert all(f'"{word}"' in source for word in arguments if word.startswith("--"))
