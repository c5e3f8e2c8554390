"""Other variants of a problem, to practise on.

A practice variant is a worksheet of its own, on a page of its own, so nothing done there can reach
the student's file or score. This module only chooses one, and tells its right answers.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import TypedDict

from answertree.fields.group import joined
from answertree.problem import Prompt, Script, Status, run
from answertree.problem.blanks import shown
from answertree.worksheet.sheet import Worksheet

_VARIANTS_TRIED = 8
_DEEPEST = 12


class RightAnswer(TypedDict):
    answer: int  # from 1, as is `blank`
    blank: int
    html: str  # "" if it is held back


def next_variant(sheet: Worksheet, problem: str, start: int) -> int | None:
    """Return a variant unlike the student's own and the one on show; None if there is none."""
    script, assignment = sheet.exercises[problem].problem.script, sheet.assignment

    def seed(variant: int) -> int:
        return replace(assignment, practising=variant).seed_for(sheet.student)

    def questions(seed: int) -> tuple[list[Hashable], bool]:
        prompts, whole = _walk(script, seed)
        return [*map(_essence, prompts)], whole

    known = {seed(0), sheet.seed}
    seen = [*map(questions, known)]
    others = [each for each in range(start, start + _VARIANTS_TRIED) if seed(each) not in known]
    for variant in others:
        if (found := questions(seed(variant))) not in seen and found[0]:
            return variant
    # Where only an answer leads on, the variants may yet differ further in.
    return None if all(whole for _, whole in seen) else next(iter(others), None)


def right_answers(sheet: Worksheet, problem: str) -> list[RightAnswer]:
    """Return the right answers to the blanks on show, but none that gives a graded one away.

    One that agrees with the graded variant by chance is told: to hold it back would be the sign.
    """
    exercise, assignment = sheet.exercises[problem], sheet.assignment
    if not (assignment.practising and assignment.practice_answers and exercise.standing.run):
        return []

    def questions(variant: int) -> Sequence[Prompt]:
        seed = replace(assignment, practising=variant).seed_for(sheet.student)
        return _walk(exercise.problem.script, seed, exercise.work.tree.path)[0]

    prompts, graded = exercise.standing.run.prompts, questions(0)
    rights = _rights(prompts)
    unvarying = {place for place, _ in rights.items() & _rights(graded).items()}
    for variant in range(1, _VARIANTS_TRIED + 1):
        others = _rights(questions(variant)) if unvarying else {}
        unvarying -= {place for place, html in others.items() if html != rights.get(place)}
    asked_there = {*map(_essence, graded)}

    def is_held(answer: int, blank: int) -> bool:
        return (answer, blank) in unvarying or _essence(prompts[answer - 1]) in asked_there

    return [
        {"answer": answer, "blank": blank, "html": "" if is_held(answer, blank) else html}
        for (answer, blank), html in rights.items()
    ]


def _rights(prompts: Sequence[Prompt]) -> dict[tuple[int, int], str]:
    return {
        (answer, number): shown(blank, blank.right).html
        for answer, prompt in enumerate(prompts, 1)
        for number, blank in enumerate(prompt.blanks, 1)
        if blank.right
    }


def _walk(script: Script, seed: int, guesses: Sequence[str] = ()) -> tuple[Sequence[Prompt], bool]:
    """Return the questions that known answers and `guesses` lead to, and whether that is all."""
    answers: list[str] = []
    while (result := run(script, seed, answers)).status is Status.WAITING and len(
        answers
    ) < _DEEPEST:
        rights = [blank.right for blank in result.prompts[-1].blanks]
        if rights and all(rights):
            answers.append(joined(rights))
        elif len(answers) < len(guesses):
            answers.append(guesses[len(answers)])
        else:
            break
    return result.prompts, result.status is Status.CORRECT


def _essence(prompt: Prompt) -> Hashable:
    """What makes two questions the same one. The order of their options does not."""
    blanks = ((frozenset(blank.options), shown(blank, blank.right).html) for blank in prompt.blanks)
    options = frozenset(() if prompt.blanks else prompt.field.parameters)
    return prompt.question.html, options, tuple(blanks)
