"""An assignment with the weak spots that real ones have, and ways to hand work in for it."""

import json

from click.testing import CliRunner

from answertree.host.cli import main

ROOT = """\
import json, random
from sympy import Matrix, sympify
from answertree.author import expect
n = random.randint(2, 60)
expect(str(n), f"[{n}, 1]")
expect(f"{n} + 0", "[0, 0]", score=0.5)
expect(str(n), score=0.5)
expect(str(n + 1), score=0)
print(f"What is the square root of ${n * n}$?")
if sympify(input()) != n:
    raise Exception(f"That does not square to ${n * n}$.")
print("Give that number above a 1.")
typed = input()  #matrix
if Matrix(json.loads(typed)[0]) != Matrix([n, 1]):  #score = 0.5
    raise Exception("That is another vector.")  #score = 0.5
"""
# Its guard is off, so an answer here is any Python at all.
CALCULATOR = """\
import random
from answertree.author import expect
n = random.randint(2, 999)
expect(f"2 * {n}")
expect("1", score=0)
if eval(input(f"Write twice {n}.")) != 2 * n:
    raise Exception("That is not twice it.")
"""
COLLATZ = """\
from answertree.author import expect
expect("8")
expect("4", score=0)
n, steps = int(input("Which number takes three steps to reach 1?")), 0
while n != 1:  # for ever, from 0
    n, steps = 3 * n + 1 if n % 2 else n // 2, steps + 1
assert steps == 3
"""
SETTINGS = """\
id = "hw"
time_limit = 2
[[problem]]
script = "root.py"
points = 4
[[problem]]
script = "calculator.py"
points = 5
guard = false
[[problem]]
script = "collatz.py"
"""
SCRIPTS = {"root.py": ROOT, "calculator.py": CALCULATOR, "collatz.py": COLLATZ}


def invoke(*arguments):
    return CliRunner().invoke(main, ["grade", *map(str, arguments)], catch_exceptions=False)


def grade(*arguments):
    result = invoke(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)
