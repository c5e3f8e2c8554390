"""The examples in the package's docstrings are true."""

import doctest
import importlib
from pathlib import Path

import pytest

import answertree

PACKAGE = Path(answertree.__file__).parent
MODULES = sorted(
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in PACKAGE.rglob("*.py")
    if "_vendor" not in path.parts and ">>> " in path.read_text(encoding="utf-8")
)


@pytest.mark.parametrize("name", MODULES)
def test_each_example_gives_what_it_shows(name):
    result = doctest.testmod(importlib.import_module(name))
    assert result.attempted
    assert not result.failed
