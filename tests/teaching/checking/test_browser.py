from dataclasses import replace

import pytest

from answertree.problem import Script
from answertree.teaching.checking.browser import Modules, obstacles

PAGE = Modules(
    standard=frozenset({"os", "ast", "threading", "urllib", "typing", "zoneinfo"}),
    packages=frozenset({"sympy", "answertree"}),
    core=frozenset({"author"}),
)


@pytest.mark.parametrize(
    ("code", "weight", "words"),
    [
        ("import os\nimport scipy.linalg", "fault", "no module scipy (line 2). If it is a package"),
        ("from answertree.host.cli import main", "fault", "no module answertree.host.cli"),
        ("from threading import Thread as T\nT()", "fault", "cannot start a thread"),
        ("import urllib.request\nurllib.request.urlopen", "fault", "cannot use the network"),
        ("__import__('scipy.stats')", "fault", "no module scipy (line 1)"),
        ("from zoneinfo import ZoneInfo\nZoneInfo('CET')", "fault", "lists tzdata"),
        ("try:\n import scipy\nexcept ImportError:\n pass", "warning", "the other path"),
    ],
)
def test_what_the_page_cannot_do(code, weight, words):
    (found,) = obstacles(Script(code), PAGE)
    assert found.weight == weight
    assert words in found.message


@pytest.mark.parametrize(
    "code",
    [
        "import os.path, sympy.abc, threading\nfrom answertree.author import expect",
        "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n import scipy",
        "subprocess = 1\nsubprocess.real",
        "import (",
    ],
)
def test_what_is_no_obstacle(code):
    assert list(obstacles(Script(code), PAGE)) == []


def test_time_zones_come_with_their_package():
    script = Script("import zoneinfo\nzoneinfo.ZoneInfo('CET')")
    assert list(obstacles(script, replace(PAGE, packages=frozenset({"tzdata"})))) == []
