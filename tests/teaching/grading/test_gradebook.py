import itertools
from dataclasses import replace

import pytest

from answertree.teaching.grading.gradebook import settle
from answertree.teaching.grading.names import read_name
from answertree.teaching.grading.people import Member
from answertree.teaching.grading.records import Claim, Marked, Rejection
from tests.teaching.grading.making import HOMEWORK

ROSTER = [
    Member("130", "Student 130", ("s130@example.edu",), account="7"),
    Member("131", "131, Student", account="8"),
    Member("132", "Student 132", account="9"),
]
numbers = itertools.count()


def work(file, student="130", *, seed=None, has_id=True, scores=(1, 1), modified=0):
    seed = HOMEWORK.seed_for(student) if seed is None else seed
    return Marked(
        next(numbers), file, modified, Claim(student, (seed,), has_id), scores, ("a", "b"), ()
    )


def book(*files, roster=None, rejected=(), assignment=HOMEWORK):
    return settle(assignment, files, rejected, roster)


def moodle(account, name="work.json", person="Participant"):
    return f"all.zip/{person}_{account}_assignsubmission_file/{name}"


def flags(book):
    return {s.id: " ".join(n.text for n in s.notes if n.flag) for s in book.students if s.flagged}


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("130.json", ("130", 0, "", "")),
        ("a/130(3).JSON.txt", ("130", 3, "", "")),
        ("130 - Copy.json", ("130", 0, "", "")),
        ("z.zip/A B_12_assignsubmission_file/130 (1).json", ("130", 1, "A B", "12")),
        ("A B_12_assignsubmission_file_/130.json", ("130", 0, "A B", "12")),
        ("A_B_12_assignsubmission_file_my_130.json", ("my_130", 0, "A_B", "12")),
        ("ba_LATE_12_3456_130.json", ("130", 0, "ba", "12")),
        ("ba_12_3456_mine.zip/hw/130.json", ("130", 0, "ba", "12")),
        ("submissions_2026_10_05.zip/ba_12_3456_130.json", ("130", 0, "ba", "12")),
        ("week_05_10_2026/130.json", ("130", 0, "", "")),
        ("hw_2026_10_05-130.json", ("hw_2026_10_05-130", 0, "", "")),
    ],
)
def test_names_as_course_systems_and_browsers_write_them(path, expected):
    name = read_name(path)
    sender = (name.sender.person, name.sender.account) if name.sender else ("", "")
    assert (name.stem, name.copy, *sender) == expected


def test_totals_are_in_points_and_students_in_natural_order():
    found = book(work("a", "1000", scores=(0.5, 0)), work("b", "s2"), work("c", "99"))
    assert [(s.id, s.total, s.notes) for s in found.students] == [
        ("99", 10, ()),
        ("1000", 2, ()),
        ("s2", 10, ()),
    ]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        (work("130.json", modified=9), work("130 (1).json")),
        (work("130 (2).json"), work("130 (10).json")),
        (work("b/130.json", modified=1), work("a/130.json", modified=2)),
        (work("name_7_99_130 (1).json"), work("name_7_100_130.json")),
        (work("x.json", "130"), work("y.json", "0130")),
    ],
)
def test_of_one_students_files_the_latest_counts_in_any_order(earlier, later):
    for files in ((earlier, later), (later, earlier)):
        found = book(*files)
        assert [student.work for student in found.students] == [later]
        assert [rejection.file for rejection in found.rejected] == [earlier.file]
        assert "the latest counts" in found.students[0].notes[0].text


@pytest.mark.parametrize("first", ["all.zip/name_7_99_130.json", "week/130 (1).json"])
def test_other_answers_that_may_have_come_later_are_flagged_though_they_score_the_same(first):
    again = work("late/130.json", modified=9)
    assert flags(book(work(first), again, roster=ROSTER)) == {}
    rewritten = replace(again, digests=("a", "new"))
    assert "none is known" in flags(book(work(first), rewritten, roster=ROSTER))["130"]


def test_it_is_flagged_when_the_file_that_does_not_count_scored_more():
    assert flags(book(work("130.json", scores=(0, 0)), work("130 (1).json"))) == {}
    assert "total 10" in flags(book(work("130.json"), work("130 (1).json", scores=(0, 0))))["130"]


@pytest.mark.parametrize(
    "file",
    [moodle(8), "name_8_55_hw-130.json", moodle(1, person="Student 131"), "131.json", "131/a.json"],
)
def test_a_friends_copy_is_filed_under_its_sender_and_flagged(file):
    found = book(work("130.json"), work(file, "130"), roster=ROSTER)
    assert [(student.id, student.total) for student in found.students] == [("130", 10), ("131", 10)]
    assert "it is the work of 130 (Student 130)" in flags(found)["131"]
    assert found.students[0].notes == ()
    assert [absence.member.id for absence in found.missing] == ["132"]


def test_a_copy_with_its_id_edited_is_flagged_with_or_without_a_roster():
    forged = work("mine.json", "131", seed=130)
    assert "not the one for the ID" in flags(book(forged))["131"]
    assert "that of 130" in flags(book(forged, roster=ROSTER))["131"]


def test_without_a_roster_a_copy_never_replaces_the_original():
    found = book(work("130.json"), work("131.json", "130", modified=9))
    assert found.students[0].work.file == "130.json"
    assert flags(found)
    both = book(work(moodle(7)), work(moodle(8)))
    assert [student.flagged for student in both.students] == [True, True]


def test_a_file_name_does_not_take_a_file_from_a_student_who_has_their_own():
    found = book(work("131.json", "130"), work("132.json", "131"), work("a", "132"), roster=ROSTER)
    assert [student.work.claim.student for student in found.students] == ["130", "131", "132"]


def test_any_of_a_students_ids_will_do_and_leading_zeros_come_back():
    found = book(work("a", "S130@example.edu"), work("b", "00131"), roster=ROSTER)
    assert [(student.id, student.notes) for student in found.students] == [
        ("130", ()),
        ("00131", ()),
    ]


def test_an_older_file_is_found_by_its_seed_under_a_salt():
    salted = replace(HOMEWORK, salt="spring")
    seed = salted.seed_for("131")
    found = book(work("a", str(seed), has_id=False), roster=ROSTER, assignment=salted)
    assert [(student.id, student.notes) for student in found.students] == [("131", ())]


def test_a_stranger_is_graded_and_flagged_and_a_missing_students_bad_file_is_named():
    rejected = [Rejection(moodle(8, "scan.pdf"), "PDF"), Rejection("132.pdf", "PDF")]
    found = book(work("a", "999"), roster=ROSTER, rejected=rejected)
    assert flags(found) == {"999": "Not in the roster."}
    assert [absence.unusable for absence in found.missing] == [(), *((r.file,) for r in rejected)]


def test_a_roster_without_the_typed_ids_gives_one_warning_and_still_shows_copies():
    files = [work(moodle(7), "901"), work(moodle(8), "902"), work(moodle(9), "902")]
    found = book(*files, roster=ROSTER)
    assert "--id-column" in found.warnings[0]
    assert flags(found).keys() == {"131", "132"}


def test_a_renamed_assignment_is_explained():
    found = book(rejected=[Rejection("a", "Another.", assignment="week-1")])
    assert 'id = "week-1"' in found.warnings[0]
