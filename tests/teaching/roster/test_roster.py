from dataclasses import replace

import pytest

from answertree.teaching.errors import UserError
from answertree.teaching.roster import find_grade_column
from tests.teaching.grading.making import HOMEWORK
from tests.teaching.roster.sheets import CANVAS, MOODLE, filled, ids

PLAIN = "Name,Student ID\nZoë A,00130\nStudent B,131\n"


@pytest.mark.parametrize(
    "content",
    [
        PLAIN.encode("utf-8-sig"),
        PLAIN.encode("cp1252"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", "\r\r\n"),
        "sep=;\n" + PLAIN.replace(",", ";"),
        "Class list, spring\n\n" + PLAIN + ",\nTotal,2\n",
        PLAIN.replace(",", ' , "').replace("\n", '"\n'),
        PLAIN.replace("00130", "'00130").replace("131", "131.0"),
        PLAIN.replace("00130", '"=""00130"""'),
        "id,First name,Last name,STUDENT_NUMBER\n1,Zoë,A,00130\n2,Student,B,131",
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(read, content):
    members = read(content).members
    assert [(m.ids, m.name) for m in members] == [(("00130",), "Zoë A"), (("131",), "Student B")]


@pytest.mark.parametrize("content", ["130\n131", "Kennziffer\n130\n131", "A B,130\nC D,131\n"])
def test_a_list_needs_no_heading_that_we_know(read, content):
    assert ids(read(content)) == ["130", "131"]


@pytest.mark.parametrize("word", ["Mark", "Sid"])
def test_a_given_name_that_could_be_a_heading_is_a_student(read, word):
    assert ids(read(f"130,Student,A\n131,{word},B\n132,Student,C\n")) == ["130", "131", "132"]


def test_such_a_word_is_a_heading_above_the_students(read):
    assert ids(read("SID,HW1\n130,7\n131,8\n")) == ["130", "131"]


@pytest.mark.parametrize("word", ["Sum", "Mean"])
def test_a_family_name_that_could_label_a_total_is_a_student(read, word):
    roster = read(f"Last name,First name,ID\nA,Student,130\n{word},Student,131\n{word},,2\n")
    assert ids(roster) == ["130", "131"]


def test_a_course_systems_own_number_is_never_a_student_id(read):
    moodle, canvas = read(MOODLE), read(CANVAS)
    assert ids(moodle) == ids(canvas) == ["00130", "00131"]
    assert [m.account for m in (*moodle.members, *canvas.members)] == ["7", "8", "131", "8"]
    assert canvas.members[0].ids == ("00130", "s130")
    assert moodle.warnings == canvas.warnings == ()


def test_the_teacher_can_name_the_column(read):
    assert ids(read(CANVAS, "sis login id")) == ["s130", "s131"]
    assert ids(read("1,130\n2,131\n", "2")) == ["130", "131"]


def test_a_row_that_is_left_out_is_named(read):
    roster = read(PLAIN + "Student C,\nStudent B,0131\n")
    assert ids(roster) == ["00130", "131"]
    assert "line 4: no student ID" in roster.warnings[0]
    assert "lines 3 and 5" in roster.warnings[1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no students"),
        ("Student ID\n", "no students"),
        (b"PK\x03\x04", "Save As"),
        ("Seat,Code\n1,130\n2,131\n", '--id-column: "Seat", "Code"'),
        ("ID\n2.02601E+11\n", "line 2: a spreadsheet has rounded"),
        (PLAIN + "Student C,131\n", "lines 3 and 4: two students"),
    ],
)
def test_what_would_be_a_guess_is_refused(read, content, cause):
    with pytest.raises(UserError, match=cause):
        read(content)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_moodles_sheet_changes_in_one_cell_scaled_to_its_maximum(read, encoding):
    expected = MOODLE.replace("Submitted,,", "Submitted,75,")
    assert filled(read(MOODLE.encode(encoding))) == expected.encode(encoding)


def test_a_translated_sheet_keeps_its_decimal_comma(read):
    sheet = 'ID,"Vollständiger Name",Bewertung,Bestwertung\nTeilnehmer/in7,"Student 130",,"10,00"\n'
    assert filled(read(sheet)).decode() == sheet.replace(",,", ',"7,5",')


def test_canvas_gets_its_grades_in_the_assignments_column(read):
    assert filled(read(CANVAS)).decode() == CANVAS.replace("4.00,,", "4.00,15,")
    assert filled(read(CANVAS), 10, "quiz").decode() == CANVAS.replace("4.00,,", "5,,")


def test_another_assignments_grades_are_never_overwritten_by_a_guess(read):
    other = replace(HOMEWORK, id="other")
    for sheet in (CANVAS, CANVAS.replace("hw (42)", "Notes"), "ID,Grade\n130,A\n"):
        with pytest.raises(UserError, match="--grade-column"):
            filled(read(sheet), assignment=other)


def test_a_column_named_exactly_comes_before_one_that_differs_only_in_punctuation(read):
    assert find_grade_column(read("ID,HW 1.1,HW 11\n130,3,\n"), HOMEWORK, "HW 11").index == 2


@pytest.mark.parametrize("encoding", ["cp1252", "gbk", "shift_jis"])
def test_a_plain_list_gains_a_column_and_keeps_its_bytes(read, encoding):
    name = "Zoë" if encoding == "cp1252" else "学生、"
    sheet = f'ID;Name\r\n130;"{name};\nA"\r\n131\r\n'
    expected = f'ID;Name;Grade\r\n130;"{name};\nA";7,5\r\n131;;\r\n'
    assert filled(read(sheet.encode(encoding))) == expected.encode(encoding)


@pytest.mark.parametrize(
    "sheet",
    [
        CANVAS.replace("20.00", "２０.００").replace("(42)", "（42）"),
        CANVAS.replace("Points Possible", "Points\u00a0Possible").replace(",131,", ",131.0,"),
        "ID,hw (42),Section,SIS Login ID\n,20,,\n131,,A,s130\n",
    ],
    ids=["full-width", "retyped", "reordered"],
)
def test_a_gradebook_that_has_been_through_a_spreadsheet_is_still_canvas(read, sheet):
    roster = read(sheet)
    assert (roster.members[0].account, roster.warnings) == ("131", ())
    assert find_grade_column(roster, HOMEWORK, None).maximum.value == 20


def test_a_maximum_that_cannot_be_read_stops_the_filling(read):
    with pytest.raises(UserError, match=r'fill "Grade" .* "1E2" as the maximum'):
        filled(read(MOODLE.replace("100.00", "1E2")))
