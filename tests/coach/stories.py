"""Students at work, with each step model-labelled: `silent`, or `speak` and its pattern.

A step is a verb of `test_stories.py`; most name an answer by its number, and then some text. After
the pattern comes the path that the remark's action makes active.
"""

from dataclasses import replace

from answertree.files import Problem
from answertree.problem import Script
from tests.coach.student import CHAIN, CHOICE, FAULTY, FOLLOW_THROUGH, GRADED, RAMP, SUM
from tests.worksheet.driver import EIGEN, assignment_of

MARKED_LATER = assignment_of(Problem("p1", Script(EIGEN), marked_later=True))
TEACHER_SAID_NO = replace(assignment_of(SUM), coach=False)

NEAR_MISSES = {
    "an answer that had lost all its marks, replaced by a refused one": (RAMP, """
        enter 1 7       | silent
        enter 1 70      | silent
    """),
    "one slip for another of the same cost, with the next part still to do": (RAMP, """
        enter 1 5       | silent
        enter 2 10      | silent
        enter 1 3       | silent
    """),
    "exploring another valid eigenvalue": (EIGEN, """
        enter 1 2       | silent
        enter 2 [1, 0]  | silent
        enter 1 3       | silent
        enter 2 [0, 1]  | silent
    """),
    "another eigenvalue, and the old vector suggested for it": (EIGEN, """
        enter 1 2       | silent
        enter 2 [1, 0]  | silent
        enter 1 3       | silent
        suggested 2     | silent
        enter 2 [0, 1]  | silent
    """),
    "another eigenvalue, which brings back its own wrong vector": (EIGEN, """
        enter 1 3       | silent
        enter 2 [1, 1]  | silent
        enter 1 2       | silent
        enter 2 [1, 0]  | silent
        enter 1 3       | silent
    """),
    "back and forth between two valid eigenvalues": (EIGEN, """
        enter 1 2       | silent
        enter 1 3       | silent
        enter 1 2       | silent
        enter 1 3       | silent
    """),
    "browsing with the arrows": (SUM, """
        enter 1 5       | silent
        enter 1 4       | silent
        previous 1      | silent
        next 1          | silent
        previous 1      | silent
        next 1          | silent
        previous 1      | silent
    """),
    "looking at an earlier attempt by its button": (SUM, """
        enter 1 5       | silent
        enter 1 4       | silent
        pick 1 5        | silent
    """),
    "browsing to a wrong answer, then replacing it": (SUM, """
        enter 1 5       | silent
        enter 1 4       | silent
        previous 1      | silent
        enter 1 6       | silent
    """),
    "an arrow that commits a draft on its way": (SUM, """
        enter 1 4       | silent
        draft 1 5       | silent
        previous 1      | silent
        next 1          | silent
    """),
    "a typo in a first answer, mended at once": (SUM, """
        enter 1 44      | silent
        enter 1 4       | silent
    """),
    "a typo over right work, mended before its verdict": (SUM, """
        enter 1 4       | silent
        hurry 1 45      | silent
        enter 1 4       | silent
    """),
    "a typo over right work, being mended as its verdict comes": (SUM, """
        enter 1 4       | silent
        hurry 1 45      | silent
        draft 1 4       | silent
        enter 1 4       | silent
    """),
    "a typo that the script cannot read": (SUM, """
        enter 1 4       | silent
        enter 1 4x      | silent
        enter 1 4       | silent
    """),
    "a typo that the field cannot read": (EIGEN, """
        enter 1 2       | silent
        enter 2 [1, 0]  | silent
        enter 2 [1, 0   | silent
        enter 2 [1, 0]  | silent
    """),
    "slips in form are no dead end": (SUM, """
        enter 1 four    | silent
        enter 1 4.0     | silent
        enter 1 2+2     | silent
        enter 1 =4      | silent
    """),
    "wrong replaced by wrong": (SUM, """
        enter 1 5       | silent
        enter 1 6       | silent
    """),
    "wrong replaced by right": (SUM, """
        enter 1 5       | silent
        enter 1 6       | silent
        enter 1 4       | silent
    """),
    "wrong in new ways, and better each time": (GRADED, """
        enter 1 7       | silent
        enter 1 9       | silent
        enter 1 8       | silent
        enter 1 6       | silent
        enter 1 12      | silent
    """),
    "one right answer replaced by another": (GRADED, """
        enter 1 12      | silent
        enter 1 18      | silent
    """),
    "typing without committing": (SUM, """
        enter 1 4       | silent
        draft 1         | silent
        draft 1 5       | silent
    """),
    "the same wrong answer, entered again and again": (SUM, """
        enter 1 5       | silent
        enter 1 5       | silent
        enter 1 5       | silent
        enter 1 5       | silent
    """),
    "clearing right work": (EIGEN, """
        enter 1 2       | silent
        enter 2 [1, 0]  | silent
        enter 1         | silent
    """),
    "right work replaced before it was ever judged": (SUM, """
        hurry 1 4       | silent
        enter 1 5       | silent
    """),
    "failures spread over the parts": (CHAIN, """
        enter 1 5       | silent
        enter 1 7       | silent
        enter 1 3       | silent
        enter 2 3       | silent
        enter 2 5       | silent
        enter 2 4       | silent
        enter 3 6       | silent
        enter 3 9       | silent
    """),
    "a fault in the script": (FAULTY, """
        enter 1 4       | silent
        enter 1 5       | silent
        enter 1 6       | silent
        enter 1 7       | silent
    """),
    "a run that hangs": (SUM, """
        enter 1 4       | silent
        hurry 1 5       | silent
        timeout         | silent
    """),
    "starting the problem again": (SUM, """
        enter 1 4       | silent
        reset           | silent
        enter 1 5       | silent
    """),
}  # fmt: skip

NOT_THIS_STUDENT_NOW = {
    "an erasure replayed from the log": (SUM, """
        enter 1 4       | silent
        logged 1 5      | silent
    """),
    "an erasure in another tab's log": (SUM, """
        enter 1 4       | silent
        other-log 1 5   | silent
    """),
    "an erasure merged from another tab": (SUM, """
        enter 1 4       | silent
        other-tab 1 5   | silent
    """),
    "another tab overtakes an answer that awaits its verdict": (SUM, """
        enter 1 4       | silent
        hurry 1 5       | silent
        other-tab 1 6   | silent
    """),
    "a file whose pending events hold an erasure": (SUM, """
        file 1 4 5 6 7  | silent
    """),
    "marked later": (MARKED_LATER, """
        enter 1 2       | silent
        enter 1 5       | silent
        enter 1 2       | silent
        enter 1 5       | silent
        enter 1 6       | silent
        enter 1 7       | silent
    """),
    "the teacher's switch": (TEACHER_SAID_NO, """
        on              | silent
        enter 1 4       | silent
        enter 1 5       | silent
    """),
    "the student's switch": (SUM, """
        enter 1 4       | silent
        off             | silent
        enter 1 5       | silent
        enter 1 4       | silent
        on              | silent
        enter 1 6       | speak right-work-erased | 4
    """),
}  # fmt: skip

ERASURES = {
    "a right answer replaced by one that goes on for part marks": (RAMP, """
        enter 1 4       | silent
        enter 2 8       | silent
        enter 1 5       | speak right-work-erased | 4 > 8
    """),
    "a small slip replaced by a costlier one, and then by a refused one": (RAMP, """
        enter 1 5       | silent
        enter 1 7       | speak right-work-erased | 5
        enter 1 70      | silent
    """),
    "an accepted 4 becomes a rejected 5": (SUM, """
        enter 1 4       | silent
        enter 1 5       | speak right-work-erased | 4
        take            | silent
    """),
    "the work below comes back too": (CHAIN, """
        enter 1 3       | silent
        enter 2 4       | silent
        enter 3 9       | silent
        enter 1 5       | speak right-work-erased | 3 > 4 > 9
        take            | silent
    """),
    "a right vector erased": (EIGEN, """
        enter 1 2       | silent
        enter 2 [1, 0]  | silent
        enter 2 [1, 1]  | speak right-work-erased | 2 > [1, 0]
        take            | silent
    """),
    "the score drops": (GRADED, """
        enter 1 6       | silent
        enter 1 8       | speak right-work-erased | 6
    """),
    "the score drops though nothing is refused": (FOLLOW_THROUGH, """
        enter 1 9       | silent
        enter 1 6       | speak right-work-erased | 9
        enter 1 7       | silent
        enter 1 8       | silent
    """),
    "cleared first, and then wrong": (SUM, """
        enter 1 4       | silent
        enter 1         | silent
        enter 1 5       | speak right-work-erased | 4
    """),
    "a slip first, and then wrong": (SUM, """
        enter 1 4       | silent
        enter 1 5x      | silent
        enter 1 5       | speak right-work-erased | 4
    """),
    "the verdict comes late": (SUM, """
        enter 1 4       | silent
        hurry 1 5       | silent
        hurry 1 6       | silent
        verdict         | speak right-work-erased | 4
    """),
    "exploring, and then wrong": (EIGEN, """
        enter 1 2       | silent
        enter 1 3       | silent
        enter 1 5       | speak right-work-erased | 3
    """),
    "right work from an earlier visit": (EIGEN, """
        enter 1 2       | silent
        enter 2 [1, 0]  | silent
        reload          | silent
        enter 1 5       | speak right-work-erased | 2 > [1, 0]
    """),
    "Download commits a wrong draft": (SUM, """
        enter 1 4       | silent
        draft 1 5       | silent
        download        | speak right-work-erased | 4
    """),
    "a choice changed for the worse": (CHOICE, """
        enter 1 two     | silent
        enter 1 three   | speak right-work-erased | two
    """),
    "never the same remark twice": (SUM, """
        enter 1 4       | silent
        enter 1 5       | speak right-work-erased | 4
        dismiss         | silent
        enter 1 4       | silent
        enter 1 6       | silent
    """),
    "4, 5, 4, 5": (SUM, """
        enter 1 4       | silent
        enter 1 5       | speak right-work-erased | 4
        enter 1 4       | silent
        enter 1 5       | speak second-guessing | 4
        enter 1 4       | silent
        enter 1 5       | silent
    """),
    "5, 4, 5, 4 ends well, until it goes on": (SUM, """
        enter 1 5       | silent
        enter 1 4       | silent
        enter 1 5       | speak right-work-erased | 4
        enter 1 4       | silent
        enter 1 5       | speak second-guessing | 4
        take            | silent
    """),
    "second-guessing a vector": (EIGEN, """
        enter 1 3       | silent
        enter 2 [0, 1]  | silent
        enter 2 [1, 0]  | speak right-work-erased | 3 > [0, 1]
        enter 2 0; 1    | silent
        enter 2 (1, 0)  | speak second-guessing | 3 > [0, 1]
    """),
    "going back by arrow is not second-guessing": (SUM, """
        enter 1 4       | silent
        enter 1 5       | speak right-work-erased | 4
        previous 1      | silent
        enter 1 5       | silent
    """),
    "a correction erased, and offered once more": (SUM, """
        enter 1 4       | silent
        enter 1 5       | speak right-work-erased | 4
        take            | silent
        enter 1 6       | speak correction-erased | 4
        take            | silent
        enter 1 7       | silent
        enter 1 8       | silent
        enter 1 9       | silent
    """),
    "a correction left for another right answer": (EIGEN, """
        enter 1 2       | silent
        enter 1 5       | speak right-work-erased | 2
        take            | silent
        enter 1 3       | silent
    """),
    "a correction taken from the list of attempts": (EIGEN, """
        enter 1 2       | silent
        enter 2 [1, 0]  | silent
        enter 1 5       | speak right-work-erased | 2 > [1, 0]
        pick 1 2        | silent
        enter 1 5       | speak correction-erased | 2 > [1, 0]
    """),
}  # fmt: skip

DEAD_ENDS = {
    "back to the eigenvalue that scored more": (EIGEN, """
        enter 1 2       | silent
        enter 2 [1, 0]  | silent
        enter 1 3       | silent
        enter 2 [1, 1]  | silent
        enter 2 [1, 2]  | silent
        enter 2 [1, 3]  | speak dead-end | 2 > [1, 0]
        take            | silent
        enter 1 7       | speak correction-erased | 2 > [1, 0]
    """),
    "back to the eigenvalue that is untried, but not back again": (EIGEN, """
        enter 1 2       | silent
        enter 1 3       | silent
        enter 2 [1, 1]  | silent
        enter 2 [1, 2]  | silent
        enter 2 [1, 3]  | speak dead-end | 2
        take            | silent
        enter 2 [1, 1]  | silent
        enter 2 [1, 2]  | silent
        enter 2 [1, 3]  | speak dead-end | 2
    """),
    "back to the only earlier answer, once": (EIGEN, """
        enter 1 5       | silent
        enter 1 2       | silent
        enter 2 [1, 1]  | silent
        enter 2 [1, 2]  | silent
        enter 2 [1, 3]  | speak dead-end | 2
        enter 2 [1, 4]  | silent
        enter 2 [1, 5]  | silent
    """),
    "two steps back": (CHAIN, """
        enter 1 2       | silent
        enter 2 6       | silent
        enter 1 4       | silent
        enter 2 3       | silent
        enter 3 8       | silent
        enter 3 12      | silent
        enter 3 15      | speak dead-end | 2 > 6
        take            | silent
        enter 3 4       | silent
    """),
    "stuck at the first question": (SUM, """
        enter 1 5       | silent
        enter 1 6       | silent
        enter 1 5       | speak dead-end |
        take            | silent
        enter 1 7       | silent
    """),
    "failures of every kind, and no progress": (GRADED, """
        enter 1 -6      | silent
        enter 1 0       | silent
        enter 1 1       | silent
        enter 1 7       | speak dead-end |
    """),
    "one kind of failure, though its message quotes each answer": (GRADED, """
        enter 1 7       | silent
        enter 1 9       | silent
        enter 1 11      | speak dead-end |
    """),
    "an offer ignored, and then a dead end": (SUM, """
        enter 1 4       | silent
        enter 1 5       | speak right-work-erased | 4
        enter 1 6       | silent
        enter 1 7       | speak dead-end | 4
        enter 1 8       | silent
    """),
}  # fmt: skip

STORIES = NEAR_MISSES | NOT_THIS_STUDENT_NOW | ERASURES | DEAD_ENDS
