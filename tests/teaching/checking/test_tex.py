import pytest

from answertree.problem import Script, run
from answertree.teaching.checking.findings import Role
from answertree.teaching.checking.tex import formulas_in, stray_command
from answertree.teaching.checking.trials import Trials

COMMANDS = {r"\frac", r"\in"}


def strays(printed):
    trials = Trials(run, Script(f"print({printed!r})"), Role.STUDENT, 1)
    trials.play(())
    prose = [formula.tex for formula in formulas_in(trials) if formula.loose]
    return [why for text in prose if (why := stray_command(text, COMMANDS))]


@pytest.mark.parametrize(
    ("printed", "command"),
    [(r"Halve it: \frac{1}{2}", r"\frac"), (r"Let $x \in A, and go on.", r"\in")],
)
def test_tex_outside_any_formula(printed, command):
    (why,) = strays(printed)
    assert why.startswith(f"{command} is outside any formula")


@pytest.mark.parametrize(
    "printed", [r"$x \in A$", r"Type <code>\frac</code>.", r"See C:\in\notes."]
)
def test_what_only_looks_like_it(printed):
    assert strays(printed) == []


def test_formulas_that_differ_only_in_their_numbers_are_judged_once():
    trials = Trials(run, Script("print('$x^2$ $x^3$ $x^y$')"), Role.STUDENT, 1)
    trials.play(())
    assert [formula.tex for formula in formulas_in(trials)] == ["x^2", "x^y"]
