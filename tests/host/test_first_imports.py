"""The run that first imports a library, which only a new interpreter can show."""

import subprocess
import sys

import pytest

TWO_RUNS = """
import sys
from answertree.problem import Script, run
assert not {"sympy", "numpy"} & sys.modules.keys()
first, second = (run(Script(sys.argv[1]), 130, sys.argv[2:]) for _ in range(2))
assert first == second, (first, second)
print(first.status, first.notice and first.notice.key, *{"sympy", "numpy"} & sys.modules.keys())
"""


def two_runs(code: str, *answers: str) -> list[str]:
    command = [sys.executable, "-c", TWO_RUNS, code, *answers]
    done = subprocess.run(command, capture_output=True, text=True)
    assert not done.stderr
    return done.stdout.split()


def test_a_script_that_needs_no_library_loads_none() -> None:
    assert two_runs("import random; print(eval(input()))", "1 + 1") == ["correct", "None"]


def test_sympy_is_seeded_on_its_first_import() -> None:
    code = (
        "import random; from sympy import randMatrix, core\n"
        "print(random.random(), randMatrix(3), core.random.random())"
    )
    assert two_runs(code) == ["correct", "None", "sympy"]


def test_sympy_is_guarded_on_its_first_import() -> None:
    code = "answer = input()\nfrom sympy import S\nS(answer)"
    assert two_runs(code, "(1).p") == ["wrong", "problem.not_mathematics", "sympy"]


def test_numpy_is_seeded_on_its_first_import() -> None:
    pytest.importorskip("numpy")
    assert two_runs("import numpy; print(numpy.random.rand())") == ["correct", "None", "numpy"]
