"""What reaches the report and the feedback pages."""

import html
import json
import re

import pytest

from tests.disk import write
from tests.host.grade.course import grade
from tests.teaching.grading.making import BLANKS, SLIP, entry, file_of

ASKS = 'for n in "123":\n    input(f"Question {n}?")\n'


@pytest.fixture
def pages(tmp_path):
    def pages(script, *answers, grading=None, **keys):
        settings = '[[problem]]\nscript = "a.py"\n' + 'grading = "a_Grading.py"\n' * bool(grading)
        files = {"hw/a.py": script, "hw/assignment.toml": settings}
        files |= {"hw/a_Grading.py": grading} if grading else {}
        write(tmp_path, {**files, "130.json": file_of(entry(*answers, **keys))})
        options = ("--feedback", tmp_path / "pages", "--report", tmp_path / "r.html", "--native")
        (student,) = grade(tmp_path / "hw", tmp_path / "130.json", *options)["students"]
        written = (tmp_path / name for name in ("pages/130.html", "r.html"))
        return student, *(html.unescape(path.read_text(encoding="utf-8")) for path in written)

    return pages


def test_a_grading_script_that_stops_early_hides_no_answer_and_cuts_no_reason(pages):
    grading = 'input()\nraise Exception("Because " * 1000 + "of this.")'
    _, page, report = pages(ASKS, "first", "second", "third", grading=grading)
    assert all(text in page for text in ("first", "Question 3?", "third", "of this.", "stopped at"))
    assert "Because …" in report


def test_what_a_grading_script_says_on_the_way_reaches_the_student(pages):
    grading = SLIP.replace("award(0.5)", 'print("Also, units.")')
    student, page, report = pages(
        'input("Acceleration?")\ninput("Speed?")', "3", "6", grading=grading
    )
    assert student["scores"] == [0.7]
    assert page.index("leaves out friction") < page.index("Also, units.") < page.index("Speed?")
    assert "Part 1" in report
    assert "Part 2" not in report


def test_each_blank_has_its_answer_and_its_reason_and_no_solution_shows(pages):
    _, page, report = pages(BLANKS.replace("5,", "54321,"), json.dumps(["-1", "1 +* 2"]))
    assert all(text in page for text in ("Lower end", "Mind the sign.", "1 +* 2", "Blank 2"))
    assert "54321" not in page
    assert "Part 1, blank 1 (Lower end)" in report


def test_feedback_draws_the_students_points_and_the_report_does_not(pages):
    paper = "plot(x=(0, 4), y=(0, 4), description='Paper')"
    script = f"from answertree.author import *\nask_all(blank.points([(1, 1)], on={paper}))"
    _, page, report = pages(script, json.dumps(["(2, 3)"]))
    dots = re.compile(r"stroke-width=\S{1,6}11\b")
    assert dots.search(page)
    assert "data-plot" in report
    assert not dots.search(report)


def test_rounding_hides_no_loss_and_the_table_shows_a_flag(pages):
    student, page, report = pages("input()\nassert False  #score = 0.998", "x", shownScore=1)
    assert student["scores"] == [0.998]
    assert "the page showed 1 for problem 1, but it scores 0.998" in student["notes"][0]
    assert "0.998 / 1" in page
    assert "1 / 1" not in report
    assert "mean 99.8%" in report
    assert '<a class="flag"' in report
    assert "<details" not in report  # which would print folded


def test_the_pages_score_is_not_flagged_where_it_agrees_or_a_grading_script_explains_it(pages):
    assert not pages("input()", "x", shownScore=1)[0]["flagged"]
    student = pages("input()", "x", shownScore=1, grading="assert not input()")[0]
    assert (student["scores"], student["flagged"]) == ([0], False)


def test_grading_again_removes_our_old_pages_and_nothing_else(pages, tmp_path):
    _, page, _ = pages("input()", "x")
    write(tmp_path / "pages", {"131.html": page, "mine.html": "<main>", "notes.txt": page})
    pages("input()", "x")
    names = {path.name for path in (tmp_path / "pages").iterdir()}
    assert names == {"130.html", "mine.html", "notes.txt"}


def test_where_scripts_are_blocked_formulas_show_as_mathml_and_text_stays_text(pages, tmp_path):
    pages(r'input(r"Is $$\frac{1}{7}$$ $\nosuch$?")  #textarea', "<b>So $y^2 < 3$, for $5 or $6")
    page = (tmp_path / "pages/130.html").read_text(encoding="utf-8").partition("</main>")[0]
    shown = re.sub(r' data-\w+="[^"]*"', "", page)
    assert "<mfrac><mn>1</mn><mn>7</mn></mfrac>" in shown
    assert "<msup><mi>y</mi><mn>2</mn></msup><mo>&lt;</mo>" in shown
    assert all(text in shown for text in (r"$\nosuch$", "&#60;b&#62;So ", "for $5 or $6"))
