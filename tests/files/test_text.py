import pytest

from answertree.files import decode

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize(
    "text",
    [
        "print('√2→')\n",
        "print('²≤Ł1\u200b€Zoëµ')\n",
        "# coding: latin-1\nprint('× é')\n",
        "Name,ID\r\n李雷,130\r\n",
        "input()",
    ],
)
def test_unicode_is_read_as_it_was_written_however_odd_it_looks(text, encoding):
    assert decode(text.encode(encoding)).text == text


@pytest.mark.parametrize("text", ["print('…')\n", "Name,ID\r\nZoë,6950\r\né,131\r\n", "5 €"])
def test_a_short_file_from_windows_is_read_as_such(text):
    assert decode(text.encode("cp1252")) == (text, "cp1252", False)


@pytest.mark.parametrize("encoding", ["gbk", "shift_jis", "euc_kr"])
@pytest.mark.parametrize("student", ["13", "130"])
def test_another_code_page_keeps_its_ascii_and_gives_its_bytes_back(encoding, student):
    data = f"Name,ID\r\n山田、,{student}\r\n".encode(encoding)
    text, found, _ = decode(data)
    assert text.endswith(f",{student}\r\n")
    assert text.encode(found) == data


def test_no_bytes_are_refused():
    for data in (b"", b"\0", b"\xff\xfe\0", b"\xef\xbb\xbf", b"\xff\xfe", bytes(range(256))):
        text, encoding, _ = decode(data)
        assert data.decode(encoding).removeprefix("\ufeff") == text
