import os
import tracemalloc
import zipfile

import pytest

from answertree.teaching.grading.arrivals import Arrival, arrivals, estimate
from tests.disk import write
from tests.teaching.grading.zips import zip_of, zip_of_zeros


def found(*paths):
    listed = [(a.file, a.data if isinstance(a, Arrival) else a.reason) for a in arrivals(paths)]
    assert len(listed) == len(dict(listed))
    return dict(listed)


def in_zip(tmp_path, data):
    return found(write(tmp_path, {"all.zip": data}) / "all.zip")


def test_folders_and_zips_nest(tmp_path):
    inner = zip_of({"c.json": "c", "__MACOSX/._c.json": ""})
    write(tmp_path, {"a.json": "a", "x/y/b.zip": zip_of({"d\\in.zip": inner, "d/": ""})})
    assert found(tmp_path) == {
        "a.json": b"a",
        "x/y/b.zip/d/in.zip/c.json": b"c",
        "x/y/b.zip/d/in.zip/__MACOSX/._c.json": "It is a system file, not a student's.",
    }
    assert estimate([tmp_path]) == 2


def test_a_file_named_twice_is_read_once_and_namesakes_are_told_apart(tmp_path):
    write(tmp_path, {"a/1.json": "a", "b/1.json": "b"})
    a, b = tmp_path / "a", tmp_path / "b"
    assert found(a, a / "1.json", b, b) == {"a/1.json": b"a", "b/1.json": b"b"}
    assert sorted(found(a / "1.json", b / "1.json").values()) == [b"a", b"b"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs links and pipes")
def test_links_and_pipes_are_listed_and_hang_nothing(tmp_path):
    os.mkfifo(tmp_path / "pipe.zip")
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "dangling").symlink_to(tmp_path / "nowhere")
    assert estimate([tmp_path]) == 3
    assert [reason[:14] for reason in found(tmp_path).values()] == [
        "It cannot be r",
        "It is a link t",
        "It is not an o",
    ]


@pytest.mark.parametrize(
    ("bomb", "reason"),
    [
        (lambda: zip_of_zeros(1, 10_000), "10.0 GB"),
        (lambda: zip_of_zeros(1100, 9), "9 MB"),
        (lambda: zip_of_zeros(5000, 2), "unpacks to 10.0 GB"),
        (lambda: zip_of_zeros(1, 10_000, claims=100), "damaged"),
        (lambda: zip_of({"a": "x"}, zipfile.ZIP_BZIP2), "unusual method"),
        (lambda: zip_of({"b": zip_of({"c": zip_of({"d": "x"})})}), "inside 3 others"),
    ],
    ids=["one file", "many files", "many small files", "a lying header", "bzip2", "deep"],
)
def test_one_students_zip_bomb_costs_no_memory_and_no_one_elses_file(tmp_path, bomb, reason):
    data = zip_of({"bomb.zip": bomb(), "z.json": "fine"}, zipfile.ZIP_STORED)
    write(tmp_path, {"all.zip": data})
    tracemalloc.start()
    try:
        files = found(tmp_path)
        assert tracemalloc.get_traced_memory()[1] < 60_000_000
    finally:
        tracemalloc.stop()
    assert files.pop("all.zip/z.json") == b"fine"
    assert files
    assert all(reason in each for each in files.values())


def test_zips_in_one_students_zip_share_one_allowance(tmp_path):
    part = zip_of({f"{number}": bytes(1_000_000) for number in range(15)})
    files = in_zip(tmp_path, zip_of({"mine.zip": zip_of({"a.zip": part, "b.zip": part})}))
    assert "not opened" in files["all.zip/mine.zip/b.zip"]


def test_one_students_blank_pictures_cost_no_one_their_file(tmp_path):
    pictures = {f"a/{number}.bmp": bytes(2_000_000) for number in range(15)}
    files = in_zip(tmp_path, zip_of({**pictures, "a/1.json": "a", "b/2.json": "b"}))
    assert (files.pop("all.zip/a/1.json"), files.pop("all.zip/b/2.json")) == (b"a", b"b")
    assert [*files.values()] == ["At 2 MB it is far too large to be saved answers."] * 15


def test_a_damaged_or_locked_entry_costs_only_itself(tmp_path):
    data = bytearray(zip_of({"a": "locked", "b": "damaged", "c": "fine"}, zipfile.ZIP_STORED))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    files = in_zip(tmp_path, data.replace(b"damaged", b"DAMAGED"))
    assert list(files.values()) == [
        "It is locked with a password.",
        "This part of the zip is damaged.",
        b"fine",
    ]


def test_a_name_that_macos_wrote_reads_as_utf_8(tmp_path):
    data = zip_of({"Zo--.json": "x"}).replace(b"Zo--", "Zoë".encode())
    assert list(in_zip(tmp_path, data)) == ["all.zip/Zoë.json"]


def test_no_damage_to_a_zip_escapes_as_an_error(tmp_path):
    whole = zip_of({"é.json": "[]" * 20, "b.zip": zip_of({"c": "c"})})
    for place in range(len(whole)):
        for byte in (0x00, 0x21, 0xFF):
            write(tmp_path, {"all.zip": whole[:place] + bytes([byte]) + whole[place + 1 :]})
            assert list(arrivals([tmp_path]))
            assert estimate([tmp_path]) > 0


def test_an_endless_name_is_cut_short(tmp_path):
    (name,) = in_zip(tmp_path, zip_of({"1" * 60_000: "x"}))
    assert len(name) < 1100
