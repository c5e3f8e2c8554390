"""The Grade tab's files, roster and downloads. tests/host/grade compares them with `grade`'s."""

import pytest

from answertree.teaching.errors import UserError
from tests.disk import write
from tests.teaching.desk.marker import COURSE, HOMEWORK, SETTINGS, Marker, work

AUTOMATIC = HOMEWORK | {"assignment.toml": SETTINGS.replace("manual = true\n", "")}
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Essay (11),Quiz (12)\n"
    "    Points Possible,,,,,100,0\n"
    '"Ames, Ann",501,130,ann,A,40,\n'
    '"Bell, Bo",502,131,bo,A,,\n'
)


@pytest.fixture
def marker(tmp_path):
    marker = Marker(tmp_path, AUTOMATIC)
    marker.grade({"130.json": work("130"), "131.json": work("131", "no"), "scan.pdf": "%PDF-1.7"})
    return marker


def test_every_file_is_graded_or_listed_and_a_roster_needs_no_new_run(marker):
    assert marker.ask.progress[-1] == {"done": 3, "total": 3}
    assert marker.totals() == [("130", "10"), ("131", "6")]
    [refused] = marker.view(show="refused")["list"]["rows"]
    assert refused["file"] == "scan.pdf" and "PDF" in refused["reason"]
    marker.roster("id,name\n130,Ann\n132,Cy\n")
    view = marker.view(show="flagged")
    assert view["roster"]["about"] == 'A class list of 2 students, with IDs in "id".'
    assert [view["tally"][key] for key in ("mean", "flagged", "missing", "refused")] == [
        "8",
        1,
        1,
        1,
    ]
    assert view["list"]["rows"][0]["notes"] == [{"text": "Not in the roster.", "flag": True}]
    assert [row["name"] for row in marker.view(show="missing")["list"]["rows"]] == ["Cy"]
    assert [row["id"] for row in marker.view(search=" ANN")["list"]["rows"]] == ["130"]


@pytest.mark.parametrize("kind", ["grades", "filled", "unmarked", "report", "feedback"])
def test_nothing_is_given_out_after_an_edit_until_it_is_undone_or_graded(marker, kind):
    marker.roster("id\n130\n")
    write(marker.folder, {"word.py": HOMEWORK["word.py"].replace('"yes"', '"no"')})
    with pytest.raises(UserError, match="out of date: a script or a setting"):
        marker.download(kind)
    write(marker.folder, AUTOMATIC | {"notes.txt": "Nothing that is graded."})
    assert marker.download(kind).stat().st_size
    marker.add({"132.json": work("132")})
    with pytest.raises(UserError, match="files have changed"):
        marker.download(kind)


def test_a_broken_edit_is_named_and_leaves_no_old_grades_after_a_run(marker):
    write(marker.folder, {"assignment.toml": "id ="})
    assert "out of date" in marker.stops() and str(marker.root) not in marker.stops()
    with pytest.raises(UserError, match=r"assignment\.toml"):
        marker.grade()
    assert marker.view()["tally"] is None


def test_a_download_is_known_to_be_out_of_date_exactly_when_it_would_differ(marker):
    marker.roster("id\n130\n131\n")
    stamps = marker.view()["stamps"]
    assert marker("grading.download", kind="filled")["stamp"] == stamps["filled"]
    marker.grade()
    assert marker.view()["stamps"] == stamps

    def changed():
        return {kind for kind, stamp in marker.view()["stamps"].items() if stamp != stamps[kind]}

    marker.mark(0, "", "Neat.")
    assert changed() == {"report", "feedback"}
    marker.mark(0, "1")
    assert changed() == {"grades", "filled", "report", "feedback"}


@pytest.mark.parametrize(("first", "total"), [(1e9, "6"), (3e9 // 2, "10")])
def test_the_times_of_the_teachers_files_decide_which_is_the_latest(tmp_path, first, total):
    marker = Marker(tmp_path, AUTOMATIC)
    marker.add({"a.json": work("130")}, modified=first)
    marker.grade({"b.json": work("130", "no")}, modified=1.2e9)
    assert marker.totals() == [("130", total)]


def test_a_file_can_be_left_out_so_that_another_counts(marker):
    marker.grade({"131 (1).json": work("131", "yes")})
    key = marker.view()["list"]["rows"][1]["paper"]["key"]
    marker.given["left_out"] = [key]
    assert marker.totals()[1] == ("131", "6")
    left = {"file": "131 (1).json", "reason": "You left it out.", "key": key}
    assert left in marker.view(show="refused")["list"]["rows"]
    marker.grade({"131 (1).json": work("131", "yes", "Another file of the same name.")})
    assert marker.totals()[1] == ("131", "10")


def test_a_roster_that_cannot_be_read_stops_the_grades_and_offers_its_columns(marker):
    marker.roster("seat,code\n1,130\n2,131\n")
    about = marker.view()["roster"]
    assert about["fault"] == (
        "Which column of class.csv holds the student IDs? Choose it under “ID column”."
    )
    with pytest.raises(UserError, match="roster cannot be read"):
        marker.download("grades")
    marker.given["id_column"] = {label: value for value, label in about["columns"]}["code"]
    assert marker.cells("filled")[1:] == [["1", "130", "10"], ["2", "131", "6"]]
    marker.roster(b"%PDF-1.7", "list.pdf")
    assert marker.view()["roster"]["fault"].startswith("list.pdf is neither CSV nor")


def test_the_column_and_its_scale_are_asked_for_and_told_before_the_download(marker):
    marker.roster(CANVAS)
    question = "Which column of class.csv takes these grades? Choose it under “Column to fill”."
    assert marker.view()["filling"]["fault"] == question
    with pytest.raises(UserError, match="Which column"):
        marker.download("filled")
    marker.given["grade_column"] = "Essay (11)"
    filling = marker.view()["filling"]
    assert filling["summary"] == ['2 grades in "Essay (11)", scaled from 10 to its maximum, 100']
    assert filling["warnings"] == ['"Essay (11)": replaced another grade: 130.']
    marker.given["grade_column"] = "Quiz (12)"
    filling = marker.view()["filling"]
    assert filling["unscaled"] == ["Quiz (12)"] and "no maximum" in filling["warnings"][0]
    marker.given["maximums"] = {"Quiz (12)": "five"}
    assert '"five" is no maximum' in marker.view()["filling"]["fault"]
    marker.given["maximums"] = {"Quiz (12)": "5"}
    assert [row[-1] for row in marker.cells("filled")[2:]] == ["5", "3"]


def test_a_doubtful_senders_grade_is_filled_in_only_once_the_teacher_has_decided(tmp_path):
    marker = Marker(tmp_path, AUTOMATIC)
    marker.roster(CANVAS)
    marker.given["grade_column"] = "Essay (11)"
    marker.grade({"zed_900_1_a.json": work("131"), "yan_901_2_a.json": work("131", "no")})

    def papers():
        return [marker("marking.student", paper=r["paper"]) for r in marker.view()["list"]["rows"]]

    rivals = papers()
    assert [(each["unsure"], each["canConfirm"]) for each in rivals] == [(True, False)] * 2
    keys = {each["file"][:3]: each["paper"]["key"] for each in rivals}
    marker.given["confirmed"] = [*keys.values()]
    assert marker.cells("filled")[3][5] == ""
    marker.given |= {"confirmed": [], "left_out": [keys["zed"]]}
    assert [each["canConfirm"] for each in papers()] == [True]
    assert "not sure who sent the file: 131" in marker.view()["filling"]["warnings"][0]
    marker.given["confirmed"] = [keys["yan"]]
    assert marker.cells("filled")[3][5] == "60"


def test_a_script_that_needs_the_teachers_own_python_names_the_command(tmp_path):
    marker = Marker(tmp_path, HOMEWORK | {"word_Grading.py": "import scipy\ninput()\n"})
    with pytest.raises(UserError, match=r"(?s)scipy.*answertree grade"):
        marker.grade({"130.json": work("130")})


def test_a_large_class_comes_a_page_at_a_time_and_can_be_forgotten(marker):
    marker.grade({f"{number}.json": work(str(number)) for number in range(200, 260)})
    last = marker.view(page=9)["list"]
    assert (last["first"], len(last["rows"]), last["found"]) == (51, 12, 62)
    marker.ask("grading.forget")
    assert marker.view()["tally"] is None
    assert marker.ask("marking.answer", paper=last["rows"][0]["paper"], index=0) is None


def test_one_assignment_of_a_course_fills_its_own_sheet_and_leaves_the_others_marks(tmp_path):
    marker = Marker(tmp_path, COURSE)
    marker.grade({"a.json": work("130"), "b.json": work("130", "no", assignment="hw2")})
    marker.mark(0, "many")
    marker.mark(0, "3", assignment="hw2")
    marker.roster("Identifier,ID number,Status,Grade,Maximum Grade\nParticipant 7,130,In,,100\n")
    assert "under “Assignment”" in marker.view()["filling"]["fault"]
    marker.given["grade_column"] = "Grade"
    assert "whole course's total" in marker.view()["filling"]["warnings"][0]

    marker.given["assignment"] = "hw2"
    assert "out of date" in marker.stops()
    marker.grade()
    assert marker.cells("filled")[1][3] == "30"
    assert marker.download("grades").name == "b-grades.csv"
    assert [row[3] for row in marker.cells("marks")[1:]] == ["many", "3"]
    marker.grade({"c.json": work("131")})
    assert marker.view()["warnings"] == ['Most files belong to "hw". Choose it under “Assignment”.']
