"""How long a remark lives, and where."""

from tests.coach.student import SUM, Student
from tests.worksheet.driver import assignment_of


def test_a_remark_names_the_earlier_answer_as_the_student_would_write_it():
    remark = Student().work("2", "1; 0").enter(2, "[1, 1]").remark
    assert (remark["problem"], remark["depth"], remark["action"]["depth"]) == ("p1", 1, 1)
    assert remark["message"]["params"] == {"part": 2, "earlier": "[1, 0]"}
    assert remark["action"]["label"] == {"key": "coach.bring_back", "params": {"earlier": "[1, 0]"}}


def test_it_stays_while_the_student_types_or_works_elsewhere():
    student = Student(assignment_of(SUM, SUM)).enter(1, "4").enter(1, "5")
    remark = student.remark
    assert remark is not None
    assert student.do("draft", 1, text="6").enter(1, "4", problem=2).remark == remark


def test_there_is_one_for_the_whole_worksheet():
    student = Student(assignment_of(SUM, SUM)).enter(1, "4").enter(1, "5")
    first = student.remark["id"]
    student.enter(1, "4", problem=2).enter(1, "5", problem=2).coach("dismiss", id=first)
    assert student.remark["problem"] == "p2"
    assert student.coach("dismiss", id=student.remark["id"]).remark is None


def test_a_late_verdict_finds_its_own_problem():
    student = Student(assignment_of(SUM, SUM)).enter(1, "4").enter(1, "5", run=False)
    assert student.enter(1, "7", problem=2).remark["problem"] == "p1"


def test_it_goes_when_another_tab_changes_the_answer():
    student = Student(SUM).enter(1, "4").enter(1, "5")
    student.hear(student.reloaded().enter(1, "4").save())
    assert student.remark is None


def test_it_goes_when_the_coach_is_turned_off():
    student = Student(SUM).enter(1, "4").enter(1, "5")
    assert student.coach("settings", settings={"on": False, "model": None}).remark is None
    assert student.coach("settings", settings={"on": True, "model": None}).remark is None


def test_an_event_sent_twice_counts_once():
    student = Student(SUM).do("reset").enter(1, "4")
    student.send("events", events=student.log)
    assert student.enter(1, "5").remark["pattern"] == "right-work-erased"


def test_its_action_keeps_a_draft_and_still_counts_as_taken():
    student = Student(SUM).enter(1, "4").enter(1, "5").do("draft", 1, text="6").take_offer()
    assert (student.texts(), student.tried(1), student.remark) == (["4"], ["5", "6"], None)
    assert student.enter(1, "7").remark["pattern"] == "correction-erased"


def test_going_back_from_a_dead_end_loses_nothing():
    student = Student().work("2", "[1, 1]").enter(2, "[1, 2]").enter(2, "[1, 3]")
    assert (student.remark["depth"], student.remark["action"]["depth"]) == (1, 0)
    assert student.take_offer().texts() == ["2", ""]
    assert student.tried(2) == ["[1, 1]", "[1, 2]", "[1, 3]"]
