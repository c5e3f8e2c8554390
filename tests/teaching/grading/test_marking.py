import json
import re

import pytest

from answertree.files import Problem
from answertree.problem import Script, run
from answertree.teaching.grading.marking import mark
from answertree.teaching.grading.outcomes import notes_on
from answertree.teaching.grading.papers import Task
from answertree.teaching.grading.results import Ending, read_outcome
from answertree.teaching.grading.warming import rehearse
from tests.teaching.grading.making import HOMEWORK, WORD

SUM = HOMEWORK.problems[0]
LATER = Problem("later", Script('input("Any word?")'), marked_later=True, grading=Script(WORD))


def total(seed):
    question = run(SUM.script, seed, ()).prompts[0].question.text
    return sum(map(int, re.findall(r"\d+", question)))


def marked(*answers, problem=SUM, seed=130, digests=(), **options):
    return mark(problem, Task(0, seed, tuple(map(str, answers)), digests), run, **options)


def miss_of(outcome):
    return [(loss.part, loss.kind) for loss in outcome.losses]


def digest(script):
    return run(script, 130, ()).prompts[0].digest


def test_scores_and_the_part_where_marks_were_lost():
    right = total(130)
    assert marked(right, 2 * right)[:3] == (Ending.RIGHT, 1, 0)
    assert marked(right, 1)[:3] == (Ending.WRONG, 0.5, 2)
    assert marked(right)[:3] == (Ending.UNFINISHED, 0.5, 2)
    assert marked("abc")[:3] == (Ending.WRONG, 0, 1)


def test_one_mistake_is_one_miss_on_every_variant_whatever_is_echoed():
    assert miss_of(marked(1)) == miss_of(marked(2, seed=131))
    assert miss_of(marked(total(130), "cat")) == miss_of(marked(total(131), "dog", seed=131))
    assert miss_of(marked(1)) != miss_of(marked("abc"))


def test_an_answer_that_is_a_word_of_the_reason_does_not_split_its_miss():
    problem = Problem("p", Script('input()\nraise Exception("It is neither odd nor even.")'))
    assert miss_of(marked("odd", problem=problem)) == miss_of(marked("even", problem=problem))


def test_the_grading_script_gives_the_score():
    assert [marked(word, problem=LATER).score for word in ("yes", "no")] == [1, 0]


def test_either_scripts_question_is_the_one_that_the_student_saw():
    for script in (LATER.script, LATER.grading):
        assert not marked("yes", problem=LATER, digests=(digest(script),)).changed
    changed = marked("yes", problem=LATER, digests=(digest(SUM.script),))
    assert (changed.score, changed.changed) == (1, 1)
    (note,) = notes_on([marked(1), changed])
    assert note.flag
    assert "not the one that the student saw, in problem 2" in note.text


def test_a_scripts_own_fault_is_flagged_with_its_error():
    (note,) = notes_on([marked(1, problem=Problem("p", Script("input()\nprint(typo)")))])
    assert note.flag
    assert "NameError" in note.text


def test_feedback_shows_what_the_student_saw_and_no_later_question():
    three = Problem("p", Script('input("One?")\ninput("Two?")\ninput("Three?")\nprint("End.")'))
    outcome = marked("a", problem=three, feedback=True)
    assert [part[:2] for part in outcome.parts] == [("One?", "a"), ("Two?", "")]
    assert outcome.closing == ""
    assert marked("yes", problem=LATER, feedback=True).parts[0].question == "Any word?"


def test_an_outcome_survives_json():
    outcome = marked("abc", feedback=True)
    assert read_outcome(json.loads(json.dumps(outcome))) == outcome


@pytest.mark.parametrize(
    ("place", "value"),
    [(0, "great"), (1, 7), (1, -1), (1, float("nan")), (1, "1"), (5, {"key": 1}), (8, [[1]])],
)
def test_a_forged_outcome_scores_nothing(place, value):
    forged = json.loads(json.dumps(marked("yes", problem=LATER)))
    forged[place] = value
    assert read_outcome(forged)[:2] == (Ending.CRASH, 0)


def test_rehearsal_reaches_later_parts_without_a_solution():
    depths = []

    def watched(*arguments, **options):
        result = run(*arguments, **options)
        depths.append(len(result.prompts))
        return result

    problem = Problem("p", Script("assert int(input()) < 0\ninput()  #matrix\ninput()"))
    rehearse(problem, [1], watched, feedback=False)
    assert max(depths) == 3


def test_rehearsal_does_not_guess_where_the_author_has_given_answers():
    tried = set()

    def watched(script, seed, answers, **options):
        tried.add(tuple(answers))
        return run(script, seed, answers, **options)

    code = 'from answertree.author import expect\nexpect("8")\ninput()'
    rehearse(Problem("p", Script(code)), [1, 2], watched, feedback=False)
    assert tried == {(), ("8",)}
