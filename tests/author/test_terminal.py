"""The helpers with no runner, as under `python problem.py`."""

import io

import pytest

from answertree.author import ask_choice, ask_number


class Keyboard(io.StringIO):
    def isatty(self):
        return True


def test_at_a_terminal_a_slip_is_explained_and_asked_again(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", Keyboard("1,000\n1000\n"))
    assert ask_number("How many?") == 1000
    assert "could mean 1000 or 1.000" in capsys.readouterr().out


@pytest.mark.parametrize(("typed", "sentence"), [("3/0\n3\n", "by zero"), ("\n", "No answer")])
def test_a_piped_slip_ends_the_script_and_takes_no_later_answer(monkeypatch, typed, sentence):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    with pytest.raises(ValueError, match=sentence):
        ask_number()


def test_the_choices_are_listed(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("ODD\n"))
    assert ask_choice("Which?", ["even", "odd"]) == "odd"
    assert capsys.readouterr().out == "Which? (even / odd) "


def test_a_grader_that_supplies_its_own_input_is_asked():
    namespace = {"input": lambda prompt="": '[[["1/2"],[3]]]'}
    exec("from answertree.author import ask_vector\ntotal = 2 * sum(ask_vector())", namespace)
    assert namespace["total"] == 7
