import pytest

from answertree.author.needs import helpers_import


@pytest.mark.parametrize(
    ("code", "needed"),
    [
        ("from answertree.author import ask_number, close, expect", False),
        ("from answertree.author import *\nask_integer()  # not ask_matrix()", False),
        ("def equivalent(a, b): ...\nequivalent(1, 2)", False),
        ("from answertree.author import (", False),
        ("from answertree.author import blank\nblank.number(len(set(list('ab'))))", False),
        ("from answertree.author import blank\nblank.quantity('1 m')", False),
        ("from answertree.author import *\nblank.points([], on=plot(plot.vector((1, 2))))", False),
        ("from answertree.author import blank as b\nb.set([1])", True),
        ("from answertree.author.blank import interval", True),
        ("from answertree.author import *\nblank.set([1])\nsyntax of a later Python", True),
        ("from answertree.author import *\nask_vector()", True),
        ("from answertree.author import equivalent as same", True),
        ("import answertree.author as a\ndef f():\n    return a.ask_expression()", True),
        ("from answertree import author\ngetattr(author, 'ask_matrix')()", True),
    ],
)
def test_only_the_algebraic_helpers_need_sympy(code, needed):
    assert ("sympy" in helpers_import(code)) is needed
