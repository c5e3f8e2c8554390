import base64
import re

import pytest

from answertree.problem import Status
from tests.problem.playing import play


def offered(name, text):
    return play(f"from answertree.author import download\ndownload({name!r}, {text})")


@pytest.mark.parametrize(
    ("name", "text", "content"),
    [
        ("a.csv", "x\n$1$ <b>", b"x\n$1$ <b>"),
        ("a.csv", "é", b"\xef\xbb\xbf\xc3\xa9"),
        ("a.json", "é", b"\xc3\xa9"),
    ],
)
def test_a_download_is_a_link_that_holds_its_text(name, text, content):
    link = re.fullmatch(
        rf'<a download="{name}" href="data:text/plain;charset=utf-8;base64,(.*)">{name}</a>',
        offered(name, repr(text)).closing.html,
    )
    assert base64.b64decode(link[1]) == content


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("../a.csv", "''", "plain file name"),
        ("a.csv", "[1, 2]", "not a list"),
        ("a.csv", "'1' * 600_000", "600000 bytes"),
    ],
)
def test_a_mistaken_download_is_the_authors_error(name, text, complaint):
    result = offered(name, text)
    assert result.status is Status.ERROR
    assert complaint in result.traceback
