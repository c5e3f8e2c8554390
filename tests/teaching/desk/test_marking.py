"""Marks as the desk stores them, and whose grade each may reach."""

import json

import pytest

from answertree.teaching.errors import UserError
from tests.disk import write
from tests.teaching.desk.marker import HOMEWORK, PROOF, SETTINGS, Marker, work
from tests.teaching.grading.making import file_of, ours

# As this version of the desk stores it. Every later one must read it.
STORED = {
    "marks/130, proof (b648d8b7c799216071c4)": '{"assignment": "hw", "student": "130", '
    '"problem": "proof", "digest": "kshrefadse", "out_of": 6, '
    '"points": "4,5", "comment": "Why?", "at": 1798223000000, "version": 1}'
}


@pytest.fixture
def marker(tmp_path):
    marker = Marker(tmp_path)
    marker.grade({"130.json": work("130"), "131.json": work("131", "no")})
    return marker


def test_a_stored_mark_of_version_1_counts_and_is_edited_in_its_place(marker):
    marker.store(STORED)
    assert marker.totals() == [("130", "8.5"), ("131", "–")]
    assert [each["waiting"] for each in marker.view()["tally"]["problems"]] == [[], [1]]
    assert marker.queue()["slots"][0]["path"] in STORED


def test_a_mark_overrides_the_script_and_the_mark_for_everyone(marker):
    marker.type(marker.queue()["everyone"], "50%")
    marker.mark(1, "6/6")
    marker.mark(1, "1", problem="word")
    assert marker.totals() == [("130", "7"), ("131", "7")]
    marker.mark(1, "", problem="word")
    assert marker.totals()[1] == ("131", "6")


def test_the_marker_sees_the_question_with_its_picture_and_what_the_script_said(tmp_path):
    proof = "print('<img src=\"dot.png\">')\n" + PROOF
    marker = Marker(tmp_path, HOMEWORK | {"proof.py": proof, "dot.png": b"PNG"})
    marker.grade({"130.json": work("130", "no", '<img src="dot.png">')})
    paper = marker.queue()["slots"][0]["paper"]
    word, proof = (marker.ask("marking.answer", paper=paper, index=index) for index in (0, 1))
    assert (word["verdict"], word["said"]) == ("Wrong", ["No."])
    [part] = proof["parts"]
    assert 'src="data:image/png;base64,UE5H"' in part["question"]
    assert part["answer"] == '<img src="dot.png">'


@pytest.mark.parametrize("points", ["7", "-1", "four", "4/5"])
def test_a_mark_that_cannot_be_read_stops_the_grades_but_not_its_own_download(marker, points):
    marker.mark(0, points, problem="word")
    with pytest.raises(UserError, match=f'The mark for 130, problem 1: "{points}" is'):
        marker.download("grades")
    assert marker.cells("marks")[1][3].lstrip("'") == points
    marker.choose("Clear its points")
    assert not marker.stops()


def test_a_mark_for_an_earlier_answer_stands_flagged_until_the_new_one_is_marked(marker):
    for turn in (1, 2):
        marker.mark(0, str(turn))
        marker.grade({f"130 ({turn}).json": work("130", proof=f"Try {turn}.")})
        [slot, _], [row, _] = marker.queue()["slots"], marker.view()["list"]["rows"]
        assert slot["stale"] and slot["earlier"] in marker.given["marks"]
        assert row["flagged"] and row["total"]["text"] == str(4 + turn)
    marker.mark(0, "")
    assert marker.totals()[0] == ("130", "–")


def test_a_mark_follows_its_student_from_a_login_to_the_rosters_id(tmp_path):
    marker = Marker(tmp_path)
    marker.grade({"ann.json": work("ann")})
    marker.mark(0, "2")
    marker.roster("student id,login\n130,ann\n")
    assert marker.totals() == [("130", "6")]
    marker.mark(0, "3")
    assert marker.totals() == [("130", "7")] and len(marker.given["marks"]) == 1


def test_a_mark_never_passes_to_another_who_used_the_same_id(tmp_path):
    marker = Marker(tmp_path)
    marker.grade({"ann_501_1_a.json": work("130"), "bo_502_2_a.json": work("130", proof="Mine.")})
    marker.mark(1, "6")
    assert marker.totals() == [("130", "–"), ("130", "10")]
    marker.given["left_out"] = [marker.queue()["slots"][1]["paper"]["key"]]
    assert marker.totals() == [("130", "–")]
    marker.given["left_out"] = []
    marker.roster("Student,ID,SIS User ID,SIS Login ID,Section\nAnn,501,130,a,A\nBo,502,131,b,A\n")
    assert marker.totals() == [("130", "–"), ("131", "–")]
    assert "given for another file with the same ID: 130" in marker.view()["warnings"][0]


@pytest.mark.parametrize(
    ("choice", "total"), [("Scale them to 12", "10"), ("Keep the points as typed", "7")]
)
def test_marks_are_not_rescaled_unasked(marker, choice, total):
    marker.mark(0, "3")
    write(marker.folder, {"assignment.toml": SETTINGS.replace("6", "12")})
    marker.grade()
    assert marker.stops() == 'You gave 1 mark out of 6, but "proof" is now worth 12.'
    marker.choose(choice)
    assert marker.totals()[0] == ("130", total) and not marker.stops()


def test_marks_of_a_renamed_problem_can_be_moved_and_a_newer_desks_are_not_guessed_at(marker):
    marker.mark(0, "3")
    [(path, text)] = marker.given["marks"].items()
    marker.store({path: json.dumps(json.loads(text) | {"version": 2})})
    assert "1 stored mark cannot be read" in marker.stops()
    marker.store({path: text})
    renamed = SETTINGS.replace("manual", 'id = "why"\nmanual')
    write(marker.folder, {"assignment.toml": renamed})
    marker.grade({"130.json": work("130").replace(b'"proof"', b'"why"')})
    assert 'no problem "proof" now, but you gave it 1 mark' in marker.stops()
    marker.choose("Move them to why")
    assert marker.totals()[0] == ("130", "7") and not marker.stops()


def test_marks_can_be_downloaded_with_no_files_and_read_into_another_desk(marker, tmp_path):
    marker.mark(0, "4", "-2 for the gap;\n=see $x$")
    marker.mark(1, "2", "3")
    marker.type(marker.queue("word")["everyone"], "4")
    before = marker.cells("marks")
    marker.ask("grading.forget")
    other = Marker(tmp_path / "other")
    other.grade({"130.json": work("130"), "131.json": work("131", "no")})
    other.store(other.read(marker.download("marks").read_bytes())["agreed"])
    assert other.totals() == [("130", "8"), ("131", "6")]
    assert other.cells("marks") == before


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_marks_come_back_from_their_sheet_whatever_ids_the_students_typed(tmp_path, suffix):
    marker, ids = Marker(tmp_path), ["#12", "12.345.678", "130.0", "none", "-"]
    marker.grade(
        {f"{n}.json": file_of(ours("proof", "So.", student=i, seed="1")) for n, i in enumerate(ids)}
    )
    for position, points in enumerate("-1234"):
        marker.mark(position, points, "Pourquoi\u00a0? می\u200cشود")
    totals, sheet = marker.totals(), marker.download("marks", suffix=suffix).read_bytes()
    marker.given["marks"] = {}
    marker.store(marker.read(sheet)["agreed"])
    assert marker.totals() == totals and [total for _, total in totals] == [*"–1234"]
    assert {row[5] for row in marker.cells("marks")[1:]} == {"Pourquoi\u00a0? می\u200cشود"}


def test_rows_under_two_ids_of_one_student_are_read_as_the_command_reads_them(marker):
    marker.roster("student id,login\n130,ann\n131,bo\n")
    with pytest.raises(UserError, match="different points"):
        marker.read("id,problem,points\nann,proof,2\n130,proof,5\n")
    marker.store(marker.read("id,problem,points,comment\n130,2,,Why?\nann,2,5,\n")["agreed"])
    assert marker.totals()[0] == ("130", "9") and marker.cells("marks")[1][5] == "Why?"


def test_a_sheet_replaces_no_mark_unasked(marker):
    marker.mark(0, "4")
    found = marker.read("id,problem,points\n130,2,5\n131,2,1\n999,2,1\n")
    assert (found["added"], found["differing"], found["who"]) == (2, 1, "130")
    marker.store(found["agreed"])
    assert marker.totals() == [("130", "8"), ("131", "1")]
    assert "no graded file has the ID: 999" in marker.view()["warnings"][0]
    marker.store(found["disputed"])
    assert marker.totals()[0] == ("130", "9")
    with pytest.raises(UserError, match=r"^theirs\.csv has no row of headings[^-]*$"):
        marker.read("Dear colleague\n")
