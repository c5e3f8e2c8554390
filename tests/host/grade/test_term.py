"""A course, and marking by hand, through the command."""

import csv
import io

import openpyxl
import pytest

from answertree.teaching.source import load
from bench.make_class import make_file
from bench.make_term import PATHS, make_term, totals_in
from tests.disk import write
from tests.host.grade.course import SCRIPTS, grade, invoke
from tests.host.grade.course import SETTINGS as THREE_PROBLEMS
from tests.teaching.grading.making import WORD, entry, file_of, ours
from tests.teaching.grading.zips import zip_of
from tests.teaching.roster.sheets import CANVAS

SETTINGS = """\
id = "{}"
[[problem]]
script = "word.py"
points = 4
[[problem]]
script = "proof.py"
points = 6
manual = {}
"""
COURSE = '[[assignment]]\nfolder = "hw"\n[[assignment]]\nfolder = "w2"\nweight = 2\n'
PROOF = "=x, since\n- it is so"


def work(student, week="hw", proof=PROOF):
    answers = {"word": "yes", "proof": proof}
    return file_of(*(ours(*pair, student=student, assignmentId=week) for pair in answers.items()))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for week, manual in (("hw", "true"), ("w2", "false")):
        scripts = {"word.py": WORD, "proof.py": 'input("Prove it.")'}
        write(tmp_path / "c" / week, {**scripts, "assignment.toml": SETTINGS.format(week, manual)})
    files = {"in/a.json": work("00130"), "in/b.json": work("131"), "book.csv": CANVAS}
    return write(tmp_path, {"c/course.toml": COURSE, **files})


def rows(path):
    return list(csv.reader(io.StringIO(path.read_text(encoding="utf-8-sig"))))


def test_a_term_in_mixed_zips_has_every_total_right(tmp_path):
    example = write(tmp_path / "example", {**SCRIPTS, "assignment.toml": THREE_PROBLEMS})
    files = {str(n): make_file(load(example).assignment, str(n)) for n in range(130, 135)}
    expected = make_term(tmp_path / "term", example, files, len(PATHS))
    arguments = (tmp_path / "term" / name for name in ("course", "in"))
    result = grade(*arguments, "--roster", tmp_path / "term/roster.csv", "--native")
    assert totals_in(result) == expected
    assert len({totals[-1] for totals in expected.values()}) > 2
    assert (result["rejected"], [each for each in result["students"] if each["flagged"]]) == (
        [],
        [],
    )


def test_an_unmarked_problem_is_neither_right_nor_zero_in_any_output(folder):
    write(folder, {"m.csv": "id,problem,points,comment\n131,proof,3,Half of it.\n"})
    options = "--roster book.csv --fill up.csv -o g.csv --report r.html --feedback pages --native"
    result = invoke("c/hw", "in", "--marks", "m.csv", *options.split())
    assert "4   –      –\n" in result.stdout
    assert "mean 7 of 10 for the 1 with a total; 1 answer to mark" in result.stdout
    assert "since the work awaits marking: 00130" in result.stderr
    assert [row[2:5] for row in rows(folder / "g.csv")[1:]] == [["4", "", ""], ["4", "3", "7"]]
    assert [row[6] for row in rows(folder / "up.csv")[3:5]] == ["", "14"]
    waiting, marked, report = (
        (folder / name).read_text(encoding="utf-8")
        for name in ("pages/00130.html", "pages/00131.html", "r.html")
    )
    assert all(text in waiting for text in ("Awaits marking", "– / 6", "No total", "it is so"))
    assert all(text in marked for text in ("Half of it.", "3 / 6", "Marked by your teacher"))
    assert all(text in report for text in ("3 / 6", "to mark</td>", "Half of it."))


def test_marks_on_the_marking_sheet_survive_a_regrade_and_are_never_overwritten(folder):
    first = grade("c/hw", "in", "--marking-sheet", "m.xlsx")["students"]
    assert [(each["scores"], each["total"]) for each in first] == [([1, None], None)] * 2
    book = openpyxl.load_workbook("m.xlsx")
    row = dict(zip(*[*book.active.values][:2], strict=True))
    assert (row["id"], row["answer"], row["question"]) == ("00130", PROOF, "Prove it.")
    book.active["D2"] = 4.5
    book.save("m.xlsx")
    refused = invoke("c/hw", "in", "--marking-sheet", "m.xlsx")
    assert (refused.exit_code, "holds marks" in refused.stderr) == (2, True)

    grade("c/hw", "in", "--marks", "m.xlsx", "--marking-sheet", "rest.csv", "--native")
    head, left = rows(folder / "rest.csv")
    assert (left[0], left[6]) == ("131", "'=x, since\n'- it is so")
    with (folder / "rest.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([head, [*left[:3], "6", *left[4:]]])
    write(folder, {"in/b (1).json": work("131", proof="Another."), "c/hw/word.py": "assert 0"})
    again = grade("c/hw", "in", "--marks", "m.xlsx", "--marks", "rest.csv", "--native")["students"]
    assert [each["total"] for each in again] == [4.5, 6]
    assert ["has changed since" in " ".join(each["notes"]) for each in again] == [False, True]


def test_a_course_has_one_gradebook_and_guesses_at_no_file(folder):
    strays = {"old.json": file_of(entry("yes")), "w9.json": work("130", "w9"), "x.pdf": b"%PDF"}
    later = zip_of({"a.json": work("130", "w2"), "c.json": work("132", "w2"), **strays})
    write(folder, {"w2.zip": later, "m.csv": "assignment,id,problem,points\nhw,131,2,1\n"})
    options = "-o g.csv --marks m.csv --marking-sheet s.csv --report r.html --feedback p --native"
    result = grade("c", "in", "w2.zip", *options.split())
    assert [(each["id"], each["totals"], each["total"]) for each in result["students"]] == [
        ("00130", {"hw": None, "w2": 10}, None),
        ("131", {"hw": 5, "w2": None}, 5),
        ("132", {"hw": None, "w2": 10}, 20),
    ]
    assert result["assignments"]["hw"]["students"][1]["scores"] == [1, pytest.approx(1 / 6)]
    reasons = [each["reason"] for each in result["rejected"]]
    assert [reason[:17] for reason in reasons] == [
        "It names no assig",
        "It belongs to the",
        "This is a PDF fil",
    ]
    assert [row[2:] for row in rows(folder / "g.csv")[:3]] == [
        ["hw", "w2", "total", "notes"],
        ["", "10", "", "hw: Awaits marking by hand: problem 2."],
        ["5", "", "5", "w2: Nothing handed in."],
    ]
    assert [row[:2] for row in rows(folder / "s.csv")] == [["assignment", "id"], ["hw", "'00130"]]
    pages = {path.relative_to(folder / "p").as_posix() for path in folder.glob("p/**/*.html")}
    assert pages >= {"132.html", "hw/131.html", "w2/132.html"}
    assert "Nothing handed in" in (folder / "p/132.html").read_text(encoding="utf-8")
    assert "old.json" in (folder / "r.html").read_text(encoding="utf-8")


def test_a_course_fills_the_columns_that_are_there_and_names_the_rest(folder):
    marks = "assignment,id,problem,points\nhw,*,proof,1\n"
    write(
        folder, {"in/c.json": work("131", "w2"), "m.csv": marks, "list.csv": "ID\n130\n131\n132\n"}
    )
    command = "c in --marks m.csv --native --fill up.csv --roster"
    result = invoke(*command.split(), "book.csv")
    assert [row[6] for row in rows(folder / "up.csv")[3:]] == ["10", "10", ""]
    assert "no column named like these assignments: w2" in result.stderr
    result = invoke(*command.split(), "list.csv")
    assert (folder / "up.csv").read_text() == "ID,hw,w2,Total\n130,5,,5\n131,5,10,25\n132,,,\n"
    assert "Graded 2 students, mean 15 of 30; 1 missing." in result.stdout


def test_missing_work_is_flagged_where_a_file_of_that_students_could_not_be_read(folder):
    damaged = {"in/w2-131.json": work("131", "w2")[:50], "in/132.pdf": b"%PDF"}
    write(folder, {**damaged, "list.csv": "ID\n130\n131\n132\n"})
    result = grade("c", "in", "--roster", "list.csv", "--report", "r.html", "--native")
    assert [each["flagged"] for each in result["students"]] == [False, True]
    assert result["students"][1]["notes"][-1].endswith("could not be graded: w2-131.json.")
    assert result["missing"] == [{"id": "132", "name": "", "files": ["132.pdf"]}]
    assert "Work is missing" in (folder / "r.html").read_text(encoding="utf-8")
    assert "131: Work is missing" in invoke("c", "in", "--roster", "list.csv", "--native").stdout


def test_a_weeks_marking_sheet_serves_the_term_and_lists_a_changed_answer_again(folder):
    grade("c/hw", "in", "--marking-sheet", "m.csv", "--native")
    head, *lines = rows(folder / "m.csv")
    with (folder / "m.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([head, *([*row[:3], "2", *row[4:]] for row in lines)])
    write(folder, {"in/b (1).json": work("131", proof="Another.")})
    result = invoke("c", "in", "--marks", "m.csv", "--marking-sheet", "again.csv", "--native")
    assert "mean 6 of 30; 1 flagged" in result.stdout
    assert [(row[1], row[7]) for row in rows(folder / "again.csv")[1:]] == [("131", "Another.")]
    assert "No one has a grade for w2, so every total counts that work as 0" in result.stderr


def test_grades_written_into_a_built_site_get_a_warning(folder):
    write(folder, {"site/answertree-files.json": "{}"})
    result = invoke("c/hw", "in", "-o", "site/g.csv", "--marking-sheet", "m.csv", "--native")
    assert result.stderr.count("is in a built site") == 1
    assert "g.csv is in a built site" in result.stderr
