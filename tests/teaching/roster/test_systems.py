"""Each course system's sheet is filled at its own scale, or refused with the reason."""

from dataclasses import replace

import pytest

from answertree.teaching.errors import UserError
from answertree.teaching.roster import Filling, Grade, fill, find_course_columns
from tests.teaching.grading.making import HOMEWORK
from tests.teaching.roster.sheets import (
    BLACKBOARD,
    BRIGHTSPACE,
    CANVAS,
    MOODLE,
    filled,
    filling,
    ids,
)


def worksheet(word, maximum, grade="", marker=False):
    """In a language of which no heading is known."""
    rows = [
        f"{word}{n},Student {name},13{n},s{n}@example.edu,Sent,{',' * marker}{grade},"
        f'"{maximum}",Yes,-,-,'
        for n, name in enumerate("AB")
    ]
    return "\n".join([",".join("ĀĒĪŌŪȲǢḠǞǬǕȪ"[: 11 + marker]), *rows, ""])


@pytest.mark.parametrize("word", ["参与人", "Partecipante", "Участник ", "Uczestnik ", "ผู้เข้าร่วม"])
@pytest.mark.parametrize(
    ("maximum", "grade"),
    [("100.00", "75"), ("10,00", '"7,5"'), ("10.000", "7.5"), ("20", "15"), ("10۔00", "7۔5")],
)
def test_moodles_worksheet_is_known_by_its_shape(read, word, maximum, grade):
    sheet = worksheet(word, maximum)
    roster = read(sheet)
    assert [(m.id, m.name, m.account) for m in roster.members] == [
        ("130", "Student A", "0"),
        ("131", "Student B", "1"),
    ]
    assert filled(roster).decode() == sheet.replace("Sent,,", f"Sent,{grade},", 1)


def test_a_grade_that_all_share_is_not_taken_for_the_maximum(read):
    sheet = worksheet("Uczestnik ", "100", grade="40", marker=True)
    result = filling(read(sheet))
    assert result.data.decode() == sheet.replace(",40,", ",75,", 1)
    assert "replaced another grade: 130" in result.warnings[0]


def test_ids_with_a_letter_in_front_do_not_make_a_list_moodles(read):
    roster = read("ID,Name,Room,Quiz,Most,A,B,C\ns130,A,x,,10,a,b,c\ns131,B,y,,10,a,b,c\n")
    assert (roster.sheet.system, ids(roster)) == ("", ["s130", "s131"])


@pytest.mark.parametrize(
    ("sheet", "reason"),
    [
        (worksheet("Участник", "Poor\nGood"), "scale of words"),
        (worksheet("Uczestnik ", "Poor\nGood"), "scale of words"),
        (MOODLE.replace("Maximum Grade", "Scale").replace("100.00", "Done"), "scale of words"),
        (worksheet("Участник", ""), "no grade with its maximum"),
        (MOODLE.replace('"Maximum Grade",', "").replace("100.00,", ""), "no maximum grade"),
        (MOODLE.replace("100.00", "0.00"), '"0.00" as the maximum'),
        (MOODLE.replace("100.00", "50.00", 1), "different maximums"),
        (CANVAS.replace("20.00", ""), "its maximum is not there"),
        (CANVAS.replace("20.00", "1.000"), '"1.000" as the maximum'),
        (BRIGHTSPACE.replace("Numeric", "PassFail"), "numeric grade item"),
        ("OrgDefinedId,hw Points Grade\n#130,\n", "MaxPoints"),
        (BLACKBOARD.replace("1,000 Score", "10 Percentage"), 'as "Percentage"'),
        (BLACKBOARD.replace("1,000 Score", "10 Letter"), 'as "Letter"'),
        ("ID,Assignment: hw (Percentage)\n130,-\n", 'as "Real"'),
    ],
)
def test_a_scale_that_is_in_doubt_stops_the_filling(read, sheet, reason):
    with pytest.raises(UserError, match=reason):
        filled(read(sheet))


def test_a_gradebook_that_states_no_maximum_is_filled_with_a_warning(read):
    (warning,) = filling(read("ID,Assignment: hw (Real)\n130,-\n")).warnings
    assert "see that it is 10" in warning


@pytest.mark.parametrize("cell", ["EX", "N/A"])
def test_canvas_keeps_an_excused_or_unassigned_cell(read, cell):
    sheet = CANVAS.replace("4.00,,", f"4.00,{cell},")
    result = filling(read(sheet))
    assert result.data.decode() == sheet
    assert f'left as "{cell}", though work was handed in: 00130' in result.warnings[0]


def test_canvas_with_names_in_two_columns_has_no_test_student(read):
    sheet = (
        "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,hw (42)\n"
        '    Points Possible,,,,,,"1,000.00"\n'
        "A,Student,7,130,s130,S,\nStudent,Test,9,,0f3a,S,\n"
        f"Prueba,Estudiante,10,,{'0f' * 20},S,\n"
    )
    roster = read(sheet)
    assert [(m.id, m.name) for m in roster.members] == [("130", "Student A")]
    assert filled(roster).decode() == sheet.replace("s130,S,", "s130,S,750")


def test_brightspace_ids_are_no_comments_and_its_heading_gives_the_scale(read):
    roster = read(BRIGHTSPACE)
    assert [member.ids for member in roster.members] == [("00130", "s130"), ("00131", "s_131")]
    assert filled(roster, 4).decode() == BRIGHTSPACE.replace("Student,,", "Student,5,", 1)


def test_blackboard_is_filled_in_its_own_encoding_and_never_in_a_calculated_column(read):
    roster = read(BLACKBOARD.encode("utf-16"))
    expected = BLACKBOARD.replace("Needs Grading", "750").encode("utf-16")
    assert filled(roster) == filled(roster, assignment=replace(HOMEWORK, id="other")) == expected
    with pytest.raises(UserError, match="worked out by Blackboard"):
        filled(roster, column="5")


def test_a_course_fills_each_assignments_column_or_the_total(read):
    weeks = [HOMEWORK, replace(HOMEWORK, id="w2", title="Quiz"), replace(HOMEWORK, id="w3")]

    def chosen(sheet, wanted=None, weeks=weeks):
        found = find_course_columns(read(sheet), weeks, wanted)
        return [(each.assignment, each.index, each.is_new) for each in found]

    assert chosen(CANVAS) == [("hw", 6, False), ("w2", 5, False)]
    assert chosen(MOODLE, "Grade") == [(None, 5, False)]
    assert chosen("ID,w2\n130,\n") == [
        ("hw", 2, True),
        ("w2", 1, False),
        ("w3", 3, True),
        (None, 4, True),
    ]
    with pytest.raises(UserError, match="the course's total"):
        chosen(MOODLE)
    with pytest.raises(UserError, match='no one column for "w4"'):
        chosen(CANVAS, weeks=[*weeks, replace(HOMEWORK, id="w4", title="Quiz")])


@pytest.mark.parametrize(
    "sheet",
    [
        "OrgDefinedId,Name\n130,A\n131,B\n",
        "ID,Name,Quiz,Year,A,B,C\nMat130,A,,2026,a,b,c\nMat131,B,,2026,a,b,c\n",
    ],
)
def test_a_plain_list_that_is_a_little_like_a_course_systems_gains_a_column(read, sheet):
    head, first, _ = filled(read(sheet)).decode().splitlines()
    assert (head.endswith(",Grade"), first.endswith(",7.5")) == (True, True)


def test_extra_credit_in_canvas_takes_the_points_as_they_are(read):
    sheet = CANVAS.replace("20.00", "0.00")
    result = filling(read(sheet))
    assert result.data.decode() == sheet.replace("4.00,,", "4.00,7.5,")
    assert "nothing was scaled" in result.warnings[0]


def test_a_hashed_login_does_not_make_a_student_canvass_test_student(read):
    assert ids(read(CANVAS.replace("s130", "0f" * 20))) == ["00130", "00131"]


def test_a_courses_total_is_not_filled_for_a_student_who_is_excused_from_a_part(read):
    sheet = "ID,hw,Total\n130,Excused,\n131,,\n"
    roster = read(sheet)
    (total,) = find_course_columns(roster, [HOMEWORK], "Total")
    grades = [Grade(member.id, member, 5) for member in roster.members]
    result = fill(roster, roster.path, [Filling(total, grades, 10)])
    assert result.data.decode() == sheet.replace("131,,", "131,,5")
    assert result.warnings[0].endswith("work is excused: 130.")
