"""With a pool, whose a file is goes by its ID and its sender. Here everyone has one seed."""

from dataclasses import replace

from answertree.teaching.grading.exports import older_csv
from answertree.teaching.grading.gradebook import settle
from answertree.teaching.grading.papers import read_paper
from tests.teaching.grading.making import HOMEWORK, file_of, ours
from tests.teaching.grading.test_gradebook import ROSTER, flags, moodle, work
from tests.teaching.grading.test_papers import notes
from tests.worksheet.driver import THREE_PARTS, Tab, assignment_of

POOLED = replace(HOMEWORK, pool=(131,))


def book(files, roster=None, assignment=POOLED, **claim):
    marked = [work(file, student, **{"seed": 131} | claim) for file, student in files.items()]
    return settle(assignment, marked, (), roster)


def test_classmates_who_share_a_seed_are_not_flagged():
    files = {moodle(7): "130", moodle(8): "131", "hw-132.json": "132"}
    for found in (book(files), book(files, ROSTER)):
        assert ([each.id for each in found.students], flags(found)) == (["130", "131", "132"], {})
    assert [row.split(b",")[0] for row in older_csv(found).split()[1:]] == [b"130", b"131", b"132"]


def test_a_copy_is_flagged_though_its_seed_is_the_senders_too():
    copied = {moodle(7): "130", moodle(8): "130"}
    [(student, flag)] = flags(book(copied, ROSTER)).items()
    assert student == "131" and "Its ID is not this student's: it is the work of 130" in flag
    assert [each.flagged for each in book(copied).students] == [True, True]
    assert "has the same ID" in flags(book(copied))["130"]
    assert 'it was made as "999"' in flags(book({moodle(7): "999"}, ROSTER))["130"]


def test_a_seed_that_is_not_the_ids_names_no_one_else():
    pooled = replace(HOMEWORK, pool=tuple(range(1, 51)))
    found = book({"a.json": "130"}, ROSTER, pooled, seed=pooled.seed_for("131"))
    assert 'is not the one for the ID "130", but another.' in flags(found)["130"]


def test_files_with_no_id_stay_apart_and_go_to_no_one_by_their_seed():
    found = book({"a.json": "131", "b.json": "131", moodle(9): "131"}, ROSTER, has_id=False)
    assert [each.id for each in found.students] == ["132", "a.json", "b.json"]
    assert all("no student ID" in flag for flag in flags(found).values()) and len(flags(found)) == 3


def test_a_problem_pasted_in_from_a_twins_file_is_flagged():
    def noted(other):
        entries = (ours("sum", "1", seed="131"), ours("word", "yes", student=other, seed="131"))
        return notes(read_paper(file_of(*entries), POOLED))

    assert (noted("0130"), noted("132")) == ("", "FLAG Its problems carry several IDs: 130, 132.")


def test_work_that_a_change_of_pool_set_aside_is_never_a_quiet_zero():
    before, after = (assignment_of(THREE_PARTS, pool=(seed,)) for seed in (1, 2))
    tab = Tab(before).work("a", "b").reloaded(after)

    def noted():
        return notes(read_paper(file_of(*tab.download()), after))

    assert "FLAG It holds more answers to another variant of problem 1" in noted()
    tab.work("c", "d")
    assert noted() == ""


def test_a_seed_that_the_teacher_changed_is_not_blamed_on_the_student():
    replaced = book({"a.json": "130"}, assignment=replace(HOMEWORK, pool=(51,)), seed=1)
    assert "Its seed, 1, was this student's until `replace_seeds`" in flags(replaced)["130"]
    files = {f"hw-{student}.json": student for student in ("130", "131", "132")}
    [warning] = book(files, seed=9).warnings
    assert "If `pool` or `salt` has changed" in warning and book(files).warnings == ()


def test_unreadable_work_set_aside_does_not_cost_the_grade():
    entry = ours("word", "yes", setAside=[ours("sum", *["1"] * 5000)])
    assert read_paper(file_of(entry), HOMEWORK).tasks[0].answers == ("yes",)
