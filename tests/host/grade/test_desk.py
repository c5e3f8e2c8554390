"""For the same files, roster and marks, the desk gives out the command's own bytes."""

import zipfile
from collections.abc import Generator

import pytest

from answertree.host.engines.engine import Engine
from tests.host.grade.course import invoke
from tests.teaching.desk.asking import Asker
from tests.teaching.desk.marker import COURSE, HOMEWORK, Marker, work
from tests.teaching.grading.zips import zip_of

SENT = {
    "ames_501_1_a.json": work("130", proof="As $2 = 2 \\cdot 1$."),
    "bell_502_2_b.json": work("131", "no"),
    "zed_900_3_c.json": work("132"),
    "yan_901_4_c.json": work("132", proof="The same ID."),
    "ames_501_5_d.json": work("130", "no", assignment="hw2"),
    "dunn_504_6_scan.pdf": "%PDF-1.7",
}
ROSTER = (
    "Student,ID,SIS User ID,SIS Login ID,Section,hw (11),hw2 (12)\r\n"
    "    Points Possible,,,,,100,20\r\n"
    "Ames,501,130,a,A,,\r\nBell,502,131,b,A,,\r\nCole,503,132,c,A,,\r\nDunn,504,133,d,A,,\r\n"
)


@pytest.mark.parametrize(
    ("files", "week"),
    [(HOMEWORK, ""), (COURSE, ""), (COURSE, "a")],
    ids=["assignment", "course", "one of a course"],
)
def test_every_download_is_the_commands_own(tmp_path, files, week):
    port = Asker(tmp_path).port
    with Engine(workers=1) as engine:

        def ask(op, /, **arguments):
            outcome = port.perform(op, **arguments)
            return engine.drive(outcome) if isinstance(outcome, Generator) else outcome

        marker = Marker(tmp_path, files, ask)
        marker.given["assignment"] = week and "hw"
        marker.roster(ROSTER)
        marker.grade({"class.zip": zip_of(SENT)})
        marker.mark(0, "4,5", "-1.5: say why $k$ is whole.")
        marker.mark(1, "2", "3")
        marker.mark(2, "75%")
        marker.type(marker.queue("word")["everyone"], "", "Everyone: mind the capitals.")
        kinds = ("grades", "filled", "unmarked", "report", "feedback", "marks")
        ours = {kind: marker.download(kind) for kind in kinds}

    theirs = tmp_path / "command"
    result = invoke(
        *(marker.folder / week, tmp_path / "in/files/class.zip", "--marks", ours["marks"]),
        *("--roster", tmp_path / "in/roster/class.csv", "-o", theirs / "grades"),
        *("--fill", theirs / "filled", "--marking-sheet", theirs / "unmarked"),
        *("--report", theirs / "report", "--feedback", theirs / "feedback"),
    )
    assert result.exit_code == 0, result.output
    for kind in kinds[:4]:
        assert ours[kind].read_bytes() == (theirs / kind).read_bytes(), kind
    assert b"Ames,501,130,a,A,85," in ours["filled"].read_bytes()
    pages = theirs / "feedback"
    written = {path.relative_to(pages).as_posix(): path for path in pages.rglob("*.html")}
    with zipfile.ZipFile(ours["feedback"]) as archive:
        assert {*archive.namelist()} == written.keys()
        assert [name for name in written if archive.read(name) != written[name].read_bytes()] == []
        assert b"<math" in archive.read("130.html" if files is HOMEWORK or week else "hw/130.html")
