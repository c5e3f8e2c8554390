"""What only a fresh interpreter can show about the authors' helpers."""

import subprocess
import sys

from answertree import author
from answertree.author.needs import helpers_import

CALLS = {
    "ask_all": "ask_all(f'{(word := blank.text(None))}'), mark(word, True)",
    "ask_choice": "ask_choice('', [1, 2])",
    "award": "award(1)",
    "blank": "blank.text('a')",
    "close": "close(1, 1.0)",
    "deduct": "deduct(0)",
    "distribution": "distribution.normal().inv_cdf(0.9), distribution.binomial(3, 0.5).cdf(1)",
    "download": "download('a.csv', '1')",
    "expect": "expect(1, [1, 2])",
    "hint": "hint('Think.')",
    "mark": "",  # with `ask_all`
    "picture": "picture('a.png', 'A')",
    "require": "require(True, '')",
}


def test_helpers_said_not_to_need_sympy_run_in_plain_python_without_it(tmp_path):
    header = "from answertree.author import *"
    light = [name for name in author.__all__ if not helpers_import(f"{header}\n{name}")]
    calls = [CALLS.get(name, f"{name}()") for name in light]
    script = tmp_path / "problem.py"
    script.write_text("\n".join([header, *calls, "import sys", "print('sympy' in sys.modules)"]))
    done = subprocess.run(
        [sys.executable, script], input="1\n" * len(calls), capture_output=True, text=True
    )
    assert "ask_number" in light
    assert (done.stderr, done.stdout.splitlines()[-1]) == ("", "False")
