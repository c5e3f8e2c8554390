"""Whose a file is, by the path that each course system gives it."""

from dataclasses import replace

import pytest

from answertree.teaching.grading.people import Member
from answertree.teaching.grading.records import Rejection
from answertree.teaching.roster import read_roster
from tests.disk import write
from tests.teaching.grading.test_gradebook import book, flags, moodle, work
from tests.teaching.roster.sheets import GROUPS

CLASS = [
    Member("130", "Student Ash", ("s130",), account="7"),
    Member("131", "Student Birch", ("s_131",), account="8"),
]
PATHS = {
    "Canvas": "all.zip/{last}student_{account}_{n}_a.json",
    "Brightspace": "all.zip/3{account}-42 - Student {last} - Oct {n}, 2026 1130 PM/a.json",
    "flat Brightspace": "3{account}-42 - {login} - {last} S- {n} October, 2026 915 AM - a.json",
    "Blackboard": "all.zip/Week_1_2_{login}_attempt_2026-10-{n:02}-23-30-00_a.json",
    "Teams": "all.zip/Submitted files/Student {last}/Week 1/Version {n}/a.json",
}


def path(system, member, n=1):
    last = member.name.split()[1]
    return PATHS[system].format(last=last, account=member.account, login=member.aliases[0], n=n)


def owners(found):
    return [(student.member and student.member.id, student.unsure) for student in found.students]


@pytest.mark.parametrize("system", PATHS)
def test_a_copy_is_its_senders_and_is_flagged(system):
    files = [work(path(system, member), "130") for member in CLASS]
    found = book(*files, roster=CLASS)
    assert owners(found) == [("130", False), ("131", False)]
    assert "the work of 130" in flags(found).pop("131")
    assert [student.flagged for student in book(*files).students] == [True, True]


@pytest.mark.parametrize("system", PATHS)
def test_the_tenth_upload_follows_the_ninth(system):
    ninth, tenth = work(path(system, CLASS[0], 9), modified=5), work(path(system, CLASS[0], 10))
    assert [student.work for student in book(tenth, ninth).students] == [tenth]


def test_brightspace_times_run_from_midnight():
    times = ["1205 AM", "915 AM", "1205 PM", "105 PM"]
    files = [work(f"1-2 - A B - Oct 9, 2026 {time}/a.json") for time in times]
    for count in range(1, 5):
        assert book(*files[:count]).students[0].work is files[count - 1]


def test_files_whose_order_is_unknown_are_flagged_if_they_differ():
    days = {"9 oct. 2026": (1, 1), "1 déc. 2026": (0, 0)}
    files = [work(f"1-2 - A B - {day} 2330/a.json", scores=pair) for day, pair in days.items()]
    assert "none is known to be the latest" in flags(book(*files))["130"]


@pytest.mark.parametrize("outer", ["", "term.zip/"])
@pytest.mark.parametrize("inner", ["{0}.json", "x_{0}_9_a.json"])
def test_a_zip_that_the_teacher_named_names_no_sender(outer, inner):
    roster = [*CLASS, Member("132", "Math", account="101")]
    files = [work(f"{outer}math_101_2026_fall.zip/{inner.format(n)}", n) for n in ("130", "131")]
    found = book(*files, roster=roster)
    assert (owners(found), flags(found)) == ([("130", False), ("131", False)], {})


def test_names_within_a_students_own_zip_do_not_hide_its_sender():
    inside = [work(f"all.zip/b_8_2_mine.zip/x_{n}_99_a.json", "130") for n in (7, 9)]
    found = book(work("all.zip/a_7_1_a.json"), *inside, roster=CLASS)
    assert found.students[0].work.file == "all.zip/a_7_1_a.json"
    assert owners(found) == [("130", False), ("131", False)]


def test_two_anonymous_senders_of_one_id_stay_two_and_neither_is_sure():
    files = [work("anon_Xk3Pq_71_a.json"), work("LATE_anon_7bQzT_72_a.json")]
    assert [student.flagged for student in book(*files).students] == [True, True]
    found = book(*files, roster=CLASS)
    assert owners(found) == [("130", True), ("130", True)]
    assert "late" in found.students[1].notes[-1].text
    assert owners(book(files[0], roster=CLASS)) == [("130", False)]


def test_a_sender_who_is_not_in_the_roster_never_gives_a_student_their_grade():
    stranger = work(path("Teams", Member("9", "Other Person", ("x",)), 5).replace("Student", "A"))
    own, classmate = work(path("Teams", CLASS[0])), work(path("Teams", CLASS[1]), "131")
    found = book(own, stranger, roster=CLASS)
    assert [(s.work, s.flagged) for s in found.students if s.member] == [(own, False)]
    assert owners(found) == [("130", False), (None, False)]
    assert owners(book(stranger, classmate, roster=CLASS)) == [("130", True), ("131", False)]


def test_namesakes_are_told_apart_by_the_id_in_the_file():
    twins = [replace(member, name="Student Ash", account="") for member in CLASS]
    files = [work(f"{n}-2 - Student Ash - Oct 9, 2026 915 AM/a.json", n) for n in ("130", "131")]
    found = book(*files, roster=twins)
    assert (owners(found), flags(found)) == ([("130", False), ("131", False)], {})


def test_every_member_of_a_moodle_group_gets_its_grade(tmp_path):
    roster = read_roster(write(tmp_path, {"sheet.csv": GROUPS}) / "sheet.csv").members
    found = book(
        work(moodle(13, person="Team 1.1"), "131", scores=(1, 0)),
        work("all.zip/Default group_assignsubmission_file/a.json", "133"),
        roster=roster,
        rejected=[Rejection(moodle(11, "scan.pdf", "Team 11"), "PDF")],
    )
    assert [(s.id, s.total, s.notes) for s in found.students] == [
        ("130", 4, ()),
        ("131", 4, ()),
        ("133", 10, ()),
    ]
    assert [(each.member.id, len(each.unusable)) for each in found.missing] == [("132", 1)]


def test_a_moodle_number_beside_another_name_is_not_that_participants():
    roster = [replace(member, system="Moodle") for member in CLASS]
    assert owners(book(work(moodle(8, person="Team A")), roster=roster)) == [("130", True)]
    assert owners(book(work(moodle(8, person="Student Ash")), roster=roster)) == [("130", False)]
    assert owners(book(work("ash_8_1_a.json"), roster=roster)) == [("130", False)]


def test_a_moodle_number_that_agrees_with_the_file_needs_no_name():
    roster = [replace(member, system="Moodle") for member in CLASS]
    assert owners(book(work(moodle(7, person="学生")), roster=roster)) == [("130", False)]


def test_one_name_in_two_of_moodles_drop_boxes_is_one_student():
    files = [work(moodle(number, person="Student Ash")) for number in (7, 70)]
    assert owners(book(*files, roster=[Member("130")])) == [("130", False)]


def test_a_partners_work_is_a_copy_where_it_was_not_handed_in_as_the_groups():
    roster = [replace(member, group="Team A") for member in CLASS]
    assert flags(book(work(moodle(8, person="Team A-Student Birch")), roster=roster)) == {}
    assert flags(book(work(moodle(8, person="Student Birch")), roster=roster)).keys() == {"131"}


def test_a_systems_own_index_and_receipts_are_no_ones_failed_work():
    receipt = path("Blackboard", CLASS[1]).replace("_a.json", ".txt")
    rejected = [Rejection("all.zip/index.html", "HTML"), Rejection(receipt, "Not ours")]
    found = book(work(path("Brightspace", CLASS[0])), rejected=rejected, roster=CLASS)
    assert [each.clutter for each in found.rejected] == [True, True]
    assert found.missing[0].unusable == ()
    assert not book(work("a.json"), rejected=rejected[:1]).rejected[0].clutter
