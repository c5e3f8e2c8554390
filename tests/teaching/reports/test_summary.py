from dataclasses import replace

import pytest

from answertree.files import Assignment, Problem
from answertree.problem import Script, run
from answertree.teaching.grading.marking import mark
from answertree.teaching.grading.papers import Task
from answertree.teaching.grading.records import HandMark
from answertree.teaching.grading.results import Ending, Outcome
from answertree.teaching.reports.summary import summarise
from tests.teaching.grading.making import BLANKS, SLIP
from tests.teaching.grading.test_gradebook import book, work


def summary_of(code, *answer_sets):
    problem = Problem("p", Script(code), points=10)
    outcomes = [mark(problem, Task(0, 1, each, ()), run, feedback=True) for each in answer_sets]
    files = [work(f"{n}", f"{n}", scores=(each.score,)) for n, each in enumerate(outcomes)]
    graded = book(*files, assignment=Assignment("hw", (problem,)))
    return summarise(graded, lambda file: [outcomes[int(file.file)]])


def reasons(place):
    return [
        (each.students, each.example.reason, each.commonest_answers) for each in place.commonest
    ]


def test_a_slip_that_is_followed_through_is_laid_to_its_own_part_with_its_reason():
    summary = summary_of(SLIP, ("3", "6"), ("3", "6"), ("5", "1"), ("2", "4"), ("2",))
    first, second = summary.problems[0].places
    assert reasons(first) == [(3, "3 leaves out friction.", [("3", 2), ("5", 1)])]
    assert reasons(second) == [(1, "Double it.", [("1", 1)]), (1, "", [])]
    assert (first.lost, second.lost) == pytest.approx((1.8, 2))
    assert first.lost + second.lost == pytest.approx(10 - summary.totals.mean)
    assert summary.costliest == [second, first]


def test_marks_lost_in_a_group_go_to_each_blank_by_its_weight():
    answers = ['["-1", "5"]', '["-1", "6"]', '["1", ""]', '["1", "5"]']
    low, high = summary_of(BLANKS, *((each,) for each in answers)).problems[0].places
    assert [(place.blank, place.lost) for place in (low, high)] == [(1, 1.25), (2, 3.75)]
    assert reasons(low) == [(2, "Mind the sign.", [("-1", 2)])]
    assert high.reasons.keys() == {"said:", "unfinished"}


def test_each_student_counts_once_and_what_awaits_marking_counts_for_nothing():
    scores = {"1": (1, 1), "2": (0.5, 0), "3": (0.5, 1), "4": (0, 0), "5": (1, None)}
    files = [work(f"{name} (1).json", name, scores=pair) for name, pair in scores.items()]
    graded = book(*files, work("1.json", "1", scores=(0, 0)))
    by_hand = replace(graded.students[3], by_hand=(HandMark(0, "No proof."), HandMark()))
    graded = replace(graded, students=(*graded.students[:3], by_hand, graded.students[4]))
    summary = summarise(graded, lambda file: [Outcome(Ending.WRONG)] * 2)
    assert (summary.totals.mean, summary.totals.median, summary.totals.waiting) == (5, 5, 1)
    assert summary.totals.bands == (1, 0, 1, 0, 0, 0, 0, 0, 1, 1)
    first, second = summary.problems
    assert (first.full, first.partial, first.zero) == (2, 2, 1)
    assert (second.mean, second.full, second.zero, second.waiting) == (0.5, 2, 2, 1)
    counts = {kind: reason.students for kind, reason in first.places[0].reasons.items()}
    assert counts == {"wrong": 2, "by_hand:No proof.": 1}
