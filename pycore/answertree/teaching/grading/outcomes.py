"""What the teacher is told about the outcome of a problem."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence

from answertree.files import Assignment
from answertree.messages.catalogue import english
from answertree.teaching.grading.papers import Paper, Task, numbered
from answertree.teaching.grading.records import Marked, Note, clip, figure
from answertree.teaching.grading.results import Ending, Outcome, Part

STOPPED = {
    Ending.TIME: "ran out of time",
    Ending.MEMORY: "ran out of memory",
    Ending.OUTPUT: "printed too much",
    Ending.CRASH: "crashed",
}
_LETTERS = str.maketrans("0123456789", "ghjkmnpqrs")  # so that no spreadsheet sees a number
_SAME_SCORE = 1e-6


def completed(paper: Paper, assignment: Assignment, found: Mapping[int, Outcome]) -> list[Outcome]:
    """Return an outcome for every problem, with the answers even if no script got to them."""
    outcomes = [found.get(at, Outcome(Ending.ABSENT)) for at in range(len(assignment.problems))]
    for task in paper.tasks:
        if not outcomes[task.problem].parts:
            parts = tuple(Part("", answer) for answer in task.answers)
            outcomes[task.problem] = outcomes[task.problem]._replace(parts=parts)
    return outcomes


def marked(
    number: int,
    file: str,
    modified: float,
    paper: Paper,
    assignment: Assignment,
    outcomes: Sequence[Outcome],
) -> Marked:
    pairs = zip(assignment.problems, outcomes, strict=True)
    scores = tuple(None if problem.manual else outcome.score for problem, outcome in pairs)
    tasks = {task.problem: task for task in paper.tasks}
    digests = tuple(_digest(tasks.get(at)) for at in range(len(outcomes)))
    notices = (Note(english(notice), flag=True) for notice in paper.notices)
    notes = (
        *paper.notes,
        *notices,
        *notes_on(outcomes),
        *_unlike_page(paper, assignment, outcomes),
    )
    return Marked(number, file, modified, paper.claim, scores, digests, notes)


def _digest(task: Task | None) -> str:
    """Teachers keep these in their sheets of marks, so the recipe must never change."""
    content = json.dumps([task.seed, task.answers] if task else None)
    return hashlib.sha256(content.encode()).hexdigest()[:10].translate(_LETTERS)


def _unlike_page(
    paper: Paper, assignment: Assignment, outcomes: Sequence[Outcome]
) -> Iterator[Note]:
    for index, shown in paper.shown.items():
        problem, score = assignment.problems[index], outcomes[index].score
        if not (problem.grading or problem.manual) and abs(shown - score) > _SAME_SCORE:
            theirs, ours = (
                figure(each * problem.points, problem.points) for each in (shown, score)
            )
            yield Note(
                f"The file says that the page showed {theirs} for problem {index + 1}, but it "
                f"scores {ours}. The script or the file has been edited, or ran differently there.",
                flag=True,
            )


def notes_on(outcomes: Sequence[Outcome]) -> Iterator[Note]:
    for number, outcome in enumerate(outcomes, 1):
        detail = f" ({clip(outcome.error)})" if outcome.error else ""
        if outcome.verdict in STOPPED:
            yield Note(f"Problem {number} {STOPPED[outcome.verdict]}{detail}.", flag=True)
        elif outcome.verdict is Ending.BROKEN:
            yield Note(f"The script of problem {number} failed{detail}.", flag=True)
        elif outcome.error:
            unchecked = f"Problem {number} is scored, but its questions could not be compared"
            yield Note(f"{unchecked}{detail}.", flag=True)
    if changed := [number for number, outcome in enumerate(outcomes, 1) if outcome.changed]:
        yield Note(
            f"The question is not the one that the student saw, in {numbered(changed)}. "
            "The script or the seed has changed, or the script depends on the order of a set.",
            flag=True,
        )
