from dataclasses import replace

import pytest

from answertree.teaching.errors import UserError
from answertree.teaching.grading.hand_marks import holds_marks, read_marks, with_marks
from tests.disk import write
from tests.teaching.grading.making import HOMEWORK
from tests.teaching.grading.test_gradebook import ROSTER, book, flags, work
from tests.teaching.roster.test_workbooks import workbook

HEAD = "id,problem,points,comment\n"


@pytest.fixture
def read(tmp_path):
    def read(content, assignments=(HOMEWORK,)):
        return read_marks([write(tmp_path, {"m.csv": content}) / "m.csv"], assignments)

    return read


@pytest.fixture
def marked(read):
    """Two students, each with half of the first problem and the second still to be marked."""
    files = [work(f"{name}.json", name, scores=(0.5, None)) for name in ("130", "131")]
    return lambda content: with_marks(book(*files, roster=ROSTER), read(content))


def totals(found):
    return [student.total for student in found.students]


def test_what_is_not_marked_leaves_no_total_and_zero_is_a_mark(marked):
    found = marked(HEAD + "130,word,0,\n131,word,,See me\n")
    assert totals(found) == [2, None]
    assert found.students[1].scores == (0.5, None)
    assert found.students[1].by_hand[1].comment == "See me"
    assert found.students[1].notes[0].text == "Awaits marking by hand: problem 2."
    assert found.students[0].notes == ()


@pytest.mark.parametrize(
    "content",
    [
        HEAD + "130,word,4.5,Good\n",
        HEAD + "1.30E+02,word,4.5E+00,Good\n",
        "ï»¿" + HEAD + "130,word,4.5,Good\n",
        HEAD + "'00130,2,4.500,Good\n",
        HEAD + 's130@example.edu,P2,"4,5",Good\n',
        HEAD + "130.0,Word.py,4.5 / 6,Good\n\nTotal,,4.5,\n",
        "Marks\n\nComments;Score;Question;Student ID\nGood;75%;2.0;130\n".encode("utf-16"),
        workbook(Notes=[["x"]], M=[HEAD.strip().split(","), [130, 2, 4.5, "Good"]]),
        workbook([("C2", "0%")], M=[HEAD.strip().split(","), [130, 2, 0.75, "Good"]]),
    ],
    ids=range(9),
)
def test_a_mark_reads_the_same_however_it_was_saved(marked, content):
    student = marked(content).students[0]
    assert (student.total, student.by_hand[1].comment) == (6.5, "Good")


def test_a_mark_overrides_a_script_and_a_students_own_mark_overrides_everyones(marked):
    found = marked(HEAD + "130,sum,1,Mine\n*,sum,4,Our fault\n*,word,6,\n")
    assert totals(found) == [7, 10]
    assert found.students[0].by_hand[0].comment == "Our fault\nMine"
    assert [absence.member.id for absence in found.missing] == ["132"]


def test_a_mark_for_an_answer_that_has_changed_is_flagged_until_it_is_marked_again(marked):
    sheet = "id,problem,points,digest\n130,word,3,old\n131,word,3,b\n"
    assert flags(marked(sheet)) == {
        "130": "The answer to problem 2 has changed since it was marked."
    }
    again = marked(sheet + "130,word,6,b\n")
    assert (totals(again), flags(again)) == ([8, 5], {})


def test_a_student_who_typed_a_star_as_their_id_is_not_everyone(read):
    files = [work(name, name, scores=(0, None)) for name in ("*", "130")]
    entries = read("id,problem,points,digest\n*,word,6,b\n*,sum,4,\n")
    assert totals(with_marks(book(*files), entries)) == [None, 10]


def test_a_mark_that_reaches_no_one_is_named(marked):
    (warning,) = marked(HEAD + "132,word,1,\n999,word,,\n").warnings
    assert warning.endswith("no graded file has the ID: 132 (m.csv, line 2).")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id,points\n130,1\n", "no row of headings"),
        (HEAD + "130,word,7,\n", 'line 2: "7" is more than "word" is worth'),
        (HEAD + "130,word,-1,\n", "not a number of points from 0 to 6"),
        (HEAD + "130,word,3/4,\n", "not a number of points"),
        (HEAD + "130,word,4/6%,\n", "not a number of points"),
        (HEAD + "130,word,04. Mai,\n", "not a number of points"),
        (HEAD + "130,word,4,5,Good\n", "more cells than there are headings"),
        (HEAD + "130,word,4,5\n", "may be the points' decimals"),
        (HEAD + "130,proof,1,\n", '"proof" is not one problem of "hw"'),
        (HEAD + ",word,1,\n", "no student ID"),
        (HEAD + "1.3E+11,word,1,\n", "rounded the ID"),
        (HEAD + "130,word,1,\n0130,2,2,\n", "line 2 and m.csv, line 3 give"),
        (HEAD + "130,word,1,\ns130@example.edu,2,2,\n", "different points"),
        (
            workbook(M=[["id", "problem", "points"], [130, 2, "=1+1"]]),
            'no value: =1[+]1" is not a number',
        ),
    ],
    ids=range(14),
)
def test_a_row_that_would_be_a_guess_is_refused(marked, content, cause):
    with pytest.raises(UserError, match=cause):
        marked(content)


def test_in_a_course_each_row_names_its_assignment(read, marked):
    weeks = (HOMEWORK, replace(HOMEWORK, id="w2", title="Week 2"))
    sheet = "assignment,id,problem,points\nweek 2,130,word,6\nhw,131,word,6\n"
    assert [entry.assignment for entry in read(sheet, weeks)] == ["w2", "hw"]
    assert totals(marked(sheet)) == [None, 8]
    for faulty in (sheet.replace("week 2", "w3"), HEAD + "130,word,6,\n"):
        with pytest.raises(UserError, match='takes one of "hw", "w2"'):
            read(faulty, weeks)


def test_a_mark_on_another_scale_is_refused(marked):
    sheet = "id,problem,points,out of\n130,word,3,{}\n"
    assert totals(marked(sheet.format('"6,00"'))) == [5, None]
    assert totals(marked("id,problem,points,out of\n130,word,50%,3\n131,word,,3\n")) == [5, None]
    with pytest.raises(UserError, match='out of 3, but "word" is worth 6'):
        marked(sheet.format(3))


@pytest.mark.parametrize("second", ["Score", "points"])
def test_two_columns_that_could_each_be_the_mark_are_refused(marked, second):
    with pytest.raises(UserError, match=f'"points" and "{second}" could each be the mark'):
        marked(f"id,problem,points,{second}\n130,word,6,2\n")


def test_an_own_mark_below_everyones_is_pointed_out(marked):
    found = marked(HEAD + "130,word,1,\n*,word,6,\n")
    assert ['below that for "*"' in str(each.notes) for each in found.students] == [True, False]


def test_marks_beside_a_total_are_kept_from_being_overwritten_and_our_grades_are_not(tmp_path):
    theirs = "id,problem,points,total\n130,word,6,6\n"
    write(tmp_path, {"m": theirs, "g": "id,name,question,points,total,file,notes\n1,,1,1,2,a,\n"})
    assert [holds_marks(tmp_path / name) for name in "mg"] == [True, False]
