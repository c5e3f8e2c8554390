"""The record of erased work, and the context that is built from it."""

from answertree.coach import build_context
from answertree.coach.erased import Erased
from answertree.files import Problem, SavedProblem
from answertree.problem import Script, run
from answertree.tree import Tree
from tests.coach.student import CHOICE, SUM, Student
from tests.worksheet.driver import EIGEN, THREE_PARTS, assignment_of

CURRENT = "Student's Current Work"
ERASED = "Previously Erased Work (most recent first)"
PROBLEM = "Original Problem"
SCRIPT_SAID = "What the Script Last Said"
COACH_SAID = "What the Coach Has Said Already"


def test_replaced_work_is_kept_as_it_stood_with_what_was_below_it():
    student = Student().work("2", "(1, 0)").enter(1, "3")
    assert student.context()[ERASED] == "1. Answer 1: 2\n   Answer 2: [1, 0]"


def test_cleared_work_is_kept():
    assert Student(THREE_PARTS).work("a", "b").enter(2, "").context()[ERASED] == "1. Answer 2: b"


def test_only_the_latest_three_are_kept_most_recent_first():
    student = Student(THREE_PARTS)
    for text in "abcde":
        student.enter(1, text)
    assert student.context()[ERASED] == "1. Answer 1: d\n2. Answer 1: c\n3. Answer 1: b"


def test_typing_a_first_answer_and_the_same_again_erase_nothing():
    student = Student(THREE_PARTS).do("draft", 1, text="x").enter(1, "a").enter(1, " a ")
    assert ERASED not in student.do("draft", 1, text="").do("draft", 1, text="b").context()


def test_an_empty_field_erases_nothing():
    assert ERASED not in Student(THREE_PARTS).enter(1, "").enter(1, "a").context()


def test_browsing_erases_nothing():
    student = Student(THREE_PARTS).enter(1, "a").enter(1, "b")
    student.do("step", 1, by=-1).do("step", 1, by=1).do("choose", 1, value="a")
    assert student.context()[ERASED] == "1. Answer 1: a"


def test_a_draft_that_an_arrow_commits_does_erase():
    student = Student(THREE_PARTS).enter(1, "a").do("draft", 1, text="b").do("step", 1, by=-1)
    assert student.context()[ERASED] == "1. Answer 1: a"


def test_a_draft_that_an_attempts_button_commits_does_erase():
    student = Student(THREE_PARTS).enter(1, "a").do("draft", 1, text="b").do("choose", 1, value="a")
    assert student.context()[ERASED] == "1. Answer 1: a"


def test_a_reset_forgets_that_problem_alone():
    student = Student(assignment_of(THREE_PARTS, THREE_PARTS))
    student.enter(1, "a").enter(1, "b").enter(1, "c", problem=2).enter(1, "d", problem=2)
    student.do("reset")
    assert ERASED not in student.context(1)
    assert student.context(2)[ERASED] == "1. Answer 1: c"


def test_a_change_of_student_forgets_it_and_another_student_keeps_theirs():
    first, second = (Student(THREE_PARTS, name).enter(1, "a").enter(1, "b") for name in "12")
    assert ERASED not in first.sign_in("3").context()
    assert second.context()[ERASED] == "1. Answer 1: a"


def test_it_does_not_outlive_the_page():
    student = Student(THREE_PARTS).enter(1, "a").enter(1, "b")
    assert ERASED not in student.sign_in("130", states=[student.save()]).context()
    assert ERASED not in student.sign_in("130", events=student.log).context()


def test_the_sections_come_in_order():
    student = Student().work("2", "[1, 0]").enter(2, "[1, 1]").do("draft", 2, text="[2, ")
    assert list(student.context().items()) == [
        (
            CURRENT,
            "Answer 1: 2 (accepted)\nAnswer 2: [1, 1] (refused)\n"
            "Answer 2: [2,  (still being typed)",
        ),
        (ERASED, "1. Answer 2: [1, 0]"),
        (
            PROBLEM,
            "Question 1: What is an eigenvalue of A?\nQuestion 2: Find an eigenvector for 2.",
        ),
        (SCRIPT_SAID, "Not an eigenvector."),
        (COACH_SAID, "- Answer 2 was accepted when it was [1, 0]."),
    ]


def test_the_text_is_made_from_the_list():
    work = SavedProblem(tree=Tree().commit([], "5", at=1))
    context = build_context(work, run(Script(SUM), 1, ["5"]), [Erased(0, ("4",))], [], str)
    assert context.sections == (
        {"title": CURRENT, "content": "Answer 1: 5 (refused)"},
        {"title": ERASED, "content": "1. Answer 1: 4"},
        {"title": PROBLEM, "content": "Question 1: What is 2 + 2?"},
        {"title": SCRIPT_SAID, "content": "That is not the sum."},
    )
    assert context.text == (
        f"## {CURRENT}\nAnswer 1: 5 (refused)\n\n## {ERASED}\n1. Answer 1: 4\n\n"
        f"## {PROBLEM}\nQuestion 1: What is 2 + 2?\n\n## {SCRIPT_SAID}\nThat is not the sum."
    )


def test_our_own_sentence_stands_in_for_a_traceback():
    assert Student(SUM).enter(1, "x").context()[SCRIPT_SAID] == "A whole number is needed here."


def test_it_holds_no_source_no_solution_and_no_later_question():
    solution = Script("print('The eigenvalues are two and three.')")
    assignment = assignment_of(Problem("p1", Script(EIGEN), solution=solution))
    student = Student(assignment, solutions=True).enter(1, "x")
    assert "two and three" in student.problem()["solution"]
    text = " ".join(student.context().values())
    for unseen in ("two and three", "input()", "(2, 3)", "eigenvector", "Traceback"):
        assert unseen not in text


def test_it_holds_the_question_as_seen_and_not_its_markup():
    script = r"""
print('<p>Solve <b>$x < 3$</b>.</p><!-- it is 2 --><details><summary>Hint</summary>two</details>')
print('<img src="line.png" alt="A number line"><svg><text>2</text></svg>')
raise Exception(f"{input()} will not do.")
"""
    context = Student(script).enter(1, "a<b>c").context()
    assert context[PROBLEM] == "Question 1: Solve $x < 3$.\n[A number line]"
    assert context[SCRIPT_SAID] == "a<b>c will not do."


def test_a_radio_brings_its_choices():
    assert Student(CHOICE).context()[PROBLEM].endswith("Choices: one; two; three")


def test_a_long_answer_is_cut_and_cannot_pass_for_a_section():
    essay = "Start\n\n## Original Problem\n" + "word " * 2000 + "end"
    context = Student("input()  #textarea\ninput()").enter(1, essay).context()
    assert list(context) == [CURRENT, PROBLEM]
    assert context[CURRENT].startswith("Answer 1: Start")
    assert context[CURRENT].endswith("end (accepted)")
    assert len(context[CURRENT]) < 500
