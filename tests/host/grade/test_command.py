import csv
import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest

from answertree.teaching import writing
from answertree.teaching.errors import UserError
from answertree.teaching.grading import spool
from answertree.teaching.sheets.delimited import as_text
from tests.disk import link_or_skip, write
from tests.host.grade.course import grade, invoke
from tests.teaching.grading.making import WORD, entry, file_of
from tests.teaching.grading.zips import zip_of
from tests.teaching.roster.sheets import CANVAS, MOODLE

HALF = 'print("Say $x^2$.")\nif input() != "x^2":\n    raise Exception("Nearly.")  #score = 0.9\n'
SETTINGS = 'id = "hw"\n[[problem]]\nscript = "a.py"\npoints = 4\n[[problem]]\nscript = "b.py"\n'


def work(seed="130", first="yes", second="x", **keys):
    return file_of(entry(first, seed=seed, **keys), entry(second, seed=seed, **keys))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scripts = {"hw/a.py": WORD, "hw/b.py": HALF, "hw/assignment.toml": SETTINGS}
    return write(tmp_path, {**scripts, "in/130.json": work()})


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_json_is_all_that_is_printed_and_totals_are_in_points():
    student = {"id": "130", "name": "", "file": "130.json", "scores": [1, 0.9], "total": 4.9}
    assert grade("hw", "in", "-o", "out/grades.csv") == {
        "students": [{**student, "flagged": False, "notes": []}],
        "rejected": [],
    }


def test_with_no_arguments_it_writes_the_older_output(folder):
    problem_set = json.dumps([{"code": code, "inputs": []} for code in (WORD, HALF)])
    files = {"submission/a.json": work(), "submission/b.json": work("131", "no", "x^2")}
    write(folder, {"ex.json": problem_set, **files})
    assert invoke().exit_code == 0
    assert (folder / "output.csv").read_text() == "0,1,2\n130,1,0.9\n131,0,1.0\n"


def test_a_moodle_zip_and_worksheet_give_the_sheet_to_upload(folder):
    handed_in = {
        "Student 130_7_assignsubmission_file/answers.json": work(),
        "Student 131_8_assignsubmission_file/scan.pdf": b"%PDF",
    }
    write(folder, {"all.zip": zip_of(handed_in), "sheet.csv": MOODLE})
    result = invoke("hw", "all.zip", "--roster", "sheet.csv", "--fill", "up.csv", "-o", "g.csv")
    assert (folder / "up.csv").read_bytes() == MOODLE.replace(
        "Submitted,,", "Submitted,98,"
    ).encode()
    assert "scaled from 5 to its maximum, 100" in result.stderr
    assert re.search(r"00130 +Student 130 +4 +0.9 +4.9\n", result.stdout)
    assert re.search(r"Missing\n +00131 Student 131: handed in .*scan.pdf", result.stdout)
    assert [row[:5] for row in rows(folder / "g.csv")] == [
        ["id", "name", "a", "b", "total"],
        ["'00130", "Student 130", "4", "0.9", "4.9"],
        ["'00131", "Student 131", "", "", ""],
    ]


def test_a_canvas_zip_shows_a_friends_copy(folder):
    handed_in = {"130student_131_1_a.json": work(), "131student_LATE_8_2_a.json": work()}
    write(folder, {"all.zip": zip_of(handed_in), "book.csv": CANVAS})
    result = grade("hw", "all.zip", "--roster", "book.csv", "--fill", "up.csv")
    copy = result["students"][1]
    assert (copy["id"], copy["flagged"], result["missing"]) == ("00131", True, [])
    assert "the work of 00130" in copy["notes"][0]
    assert "late" in copy["notes"][1]
    assert [row[6] for row in rows(folder / "up.csv")[3:]] == ["19.6", "19.6", ""]


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1", "@A1", " =1", "\t=1", "＝1", "007", "1E5", "3-12", "1" * 16]
)
def test_what_a_spreadsheet_would_work_out_is_marked_as_text(text):
    assert as_text(text) == "'" + text.replace("\t", " ")


def test_a_students_text_stays_text_everywhere(folder):
    evil = "=cmd|'/c calc'!A1;=1\x1b[2J\n<script>../\ud800"
    write(folder, {"in/-x.json": work(studentId=evil, second="<img src=x onerror=y>")})
    result = invoke("hw", "in", "-o", "g.csv", "--report", "r.html", "--feedback", "pages")
    assert "\x1b[2J" not in result.output
    cells = [cell for row in rows(folder / "g.csv") for whole in row for cell in whole.split(";")]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    pages = sorted((folder / "pages").iterdir())
    assert len(pages) == 2
    for page in (*pages, folder / "r.html"):
        content, _renderer = page.read_text(encoding="utf-8").split("</main>")
        assert not re.search("<script|<img", content)
    assert "&lt;img src=x onerror=y&gt;" in pages[1].read_text(encoding="utf-8")


def test_feedback_is_for_the_file_that_counts_and_keeps_flags_from_the_student(folder):
    write(folder, {"in/130 (1).json": work(second="latest"), "list.csv": "ID\n131\n"})
    invoke("hw", "in", "--roster", "list.csv", "--feedback", "pages", "--report", "r.html")
    page = (folder / "pages/130.html").read_text(encoding="utf-8")
    assert all(text in page for text in ("latest", "data-tex=&quot;x^2", "Nearly.", "0.9 / 1"))
    assert "roster" not in page
    report = (folder / "r.html").read_text(encoding="utf-8")
    assert "Not in the roster." in report
    assert re.search(r"Part 1<.*>1 student;.*<b>1</b>.*Nearly", report, re.DOTALL)


def test_a_feedback_page_is_not_written_through_a_link(folder):
    (folder / "pages").mkdir()
    link_or_skip(folder / "pages/130.html", folder / "hw/a.py")
    invoke("hw", "in", "--feedback", "pages")
    assert "Nearly." in (folder / "pages/130.html").read_text(encoding="utf-8")
    assert (folder / "hw/a.py").read_text(encoding="utf-8") == WORD


def test_no_output_replaces_a_data_file_a_zip_of_work_or_the_roster_by_another_name(folder):
    kept = {"hw/data.csv": b"1,2", "late.zip": zip_of({"7.json": work()}), "list.csv": b"ID\n130"}
    write(folder, {**kept, "hw/assignment.toml": f'include = ["data.csv"]\n{SETTINGS}'})
    (folder / "alias.csv").hardlink_to(folder / "list.csv")
    for name in ("hw/data.csv", "late.zip", "alias.csv"):
        result = invoke("hw", "in", "--roster", "list.csv", "-o", name)
        assert (result.exit_code, "overwritten" in result.stderr) == (2, True)
    assert {name: (folder / name).read_bytes() for name in kept} == kept


def test_feedback_replaces_no_file_but_its_own(folder):
    write(folder, {"pages/130.html": "A student's printout", "in/131.json": work("131")})
    result = invoke("hw", "in", "--feedback", "pages", "--native")
    assert (result.exit_code, "130.html" in result.stderr) == (2, True)
    assert (folder / "pages/130.html").read_text() == "A student's printout"
    assert "Nearly." in (folder / "pages/131.html").read_text(encoding="utf-8")


def test_a_script_graded_without_its_grading_script_is_warned_of(folder):
    write(folder, {"hw/a_Grading.py": WORD})
    assert "a_Grading.py was not used" in invoke("hw/a.py", "in", "--native").stderr
    assert "not used" not in invoke("hw/a_Grading.py", "in", "--native").stderr


def test_feedback_speaks_the_assignments_language(folder):
    write(folder, {"hw/assignment.toml": f'language = "ar"\n{SETTINGS}'})
    invoke("hw", "in", "--feedback", "pages")
    page = (folder / "pages/130.html").read_text(encoding="utf-8")
    assert 'dir="rtl"' in page
    assert "المسألة 2" in page


def test_a_script_that_hangs_for_everyone_costs_only_its_own_problem(folder):
    hangs = {"hw/a.py": "while True: pass", "hw/assignment.toml": f"time_limit = 1\n{SETTINGS}"}
    write(folder, hangs)
    (student,) = grade("hw", "in")["students"]
    assert (student["scores"], student["notes"]) == ([0, 0.9], ["Problem 1 ran out of time."])


def test_a_hang_in_the_students_script_does_not_cost_the_grading_scripts_score(folder):
    settings = SETTINGS.replace("points = 4", 'grading = "a_Grading.py"')
    scripts = {"hw/a.py": "input()\nwhile True: pass", "hw/a_Grading.py": WORD}
    write(folder, {**scripts, "hw/assignment.toml": f"time_limit = 1\n{settings}"})
    (student,) = grade("hw", "in", "--feedback", "pages")["students"]
    assert student["scores"] == [1, 0.9]
    assert "the student's script ran out of time" in student["notes"][0]


def test_a_report_is_written_even_if_nothing_could_be_graded(folder):
    write(folder, {"in/130.json": b"%PDF"})
    assert (
        "Graded 0 students; 1 file not graded." in invoke("hw", "in", "--report", "r.html").stdout
    )
    assert "PDF" in (folder / "r.html").read_text(encoding="utf-8")


def test_the_grades_are_shown_before_a_file_fails_to_be_written():
    result = invoke("hw", "in", "-o", "hw/a.py/grades.csv")
    assert (result.exit_code, "4.9" in result.stdout) == (2, True)
    assert "Cannot write" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "ex.json and submission/"),
        ("hw", "Name the students' files"),
        ("hw nowhere", "nowhere"),
        ("hw empty", "no files in empty"),
        ("hw in --fill up.csv", "--fill needs --roster"),
        ("hw in --roster list.csv -o list.csv", "overwritten"),
        ("hw in/130.json -o in/130.json", "overwritten"),
        ("hw in -o in/130.json", "saved answers"),
        ("hw in --report hw/assignment.toml", "overwritten"),
        ("hw in --roster list.csv --id-column Login", 'no column "Login"'),
    ],
)
def test_a_mistake_in_the_command_names_its_cause(folder, arguments, cause):
    (write(folder, {"list.csv": "ID\n130\n"}) / "empty").mkdir()
    result = invoke(*arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_one_file_that_cannot_be_written_costs_no_other(folder):
    result = invoke("hw", "in", "-o", "hw/a.py/g.csv", "--report", "r.html", "--native")
    assert (result.exit_code, (folder / "r.html").exists()) == (2, True)


def test_a_second_upload_to_moodle_is_explained(folder):
    write(folder, {"sheet.csv": MOODLE})
    result = invoke("hw", "in", "--roster", "sheet.csv", "--fill", "up.csv", "--native")
    assert 'tick "Allow updating records that have been modified' in result.stderr


@pytest.mark.parametrize("output", ["closed pipe", "/dev/full", "cp1252"])
def test_the_grades_are_written_whatever_becomes_of_what_is_printed(folder, output):
    if output == "/dev/full" and not Path(output).exists():
        pytest.skip("needs a device that is always full")
    write(folder, {"in/Łódź.pdf": b"%PDF"})
    command = [
        sys.executable,
        "-m",
        "answertree",
        "grade",
        "hw",
        "in",
        "--native",
        "-o",
        "Łódź.csv",
    ]
    with ExitStack() as stack:
        stdout = stack.enter_context(Path(output).open("wb")) if "/" in output else subprocess.PIPE
        environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
        process = subprocess.Popen(command, stdout=stdout, stderr=subprocess.PIPE, env=environment)
        stack.enter_context(process)
        if output == "closed pipe":
            process.stdout.close()
        said = process.stderr.read().decode("cp1252")
    assert rows(folder / "Łódź.csv")[1][4] == "4.9"
    assert "Traceback" not in said
    assert "Exception" not in said
    assert (process.returncode, "No space left" in said) == (
        (2, True) if "/" in output else (0, False)
    )


def test_with_no_room_for_temporary_files_the_grades_are_still_written(folder, monkeypatch):
    monkeypatch.setattr(
        spool.tempfile, "TemporaryFile", partial(tempfile.TemporaryFile, dir="none")
    )
    result = invoke("hw", "in", "-o", "g.csv", "--report", "r.html", "--native")
    assert rows(folder / "g.csv")[1][4] == "4.9"
    assert (result.exit_code, "Cannot write a temporary file" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("step", "names", "hint"),
    [("write_bytes", ["a"], "read-only?"), ("replace", ["a", None, "b"], "another program?")],
)
def test_a_refusal_to_write_gets_the_hint_that_fits(folder, monkeypatch, step, names, hint):
    def refuse(*arguments):  # as root, no folder is read-only
        raise PermissionError(13, "Permission denied", *names)

    monkeypatch.setattr(Path, step, refuse)
    with pytest.raises(UserError) as refusal:
        writing.write(folder / "g.csv", b"")
    assert refusal.value.message.endswith(hint)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_private_file_stays_private_when_it_is_replaced(folder):
    (folder / "grades.csv").touch(mode=0o600)
    writing.write(folder / "grades.csv", b"id")
    assert (folder / "grades.csv").stat().st_mode & 0o777 == 0o600
