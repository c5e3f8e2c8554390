"""The student's script and the grading script must pose the same problem."""

from collections.abc import Iterator
from itertools import zip_longest

from answertree import fields
from answertree.fields import Field, Kind
from answertree.problem import AskedBlank, Prompt, Status
from answertree.teaching.checking.clues import is_matrix, is_scalar, printed_values
from answertree.teaching.checking.findings import Finding, Trouble, Weight, quote
from answertree.teaching.checking.trials import Answers, Trial, Trials

_NAMES = {
    Kind.TEXT: "a line of text",
    Kind.MATRIX: "a matrix",
    Kind.TEXTAREA: "several lines of text",
    Kind.CHECKBOX: "a tick",
}


def different_inputs(student: Trials, grader: Trials, answers: Answers) -> Iterator[Finding]:
    shown, graded = student.play(answers), grader.play(answers)
    if Status.ERROR in (shown.run.status, graded.run.status):
        return
    asked = zip_longest(_asked(shown), _asked(graded))
    for part, (of_student, of_grader) in enumerate(asked, 1):
        # A script that refused an answer would perhaps have asked more.
        if (of_student is None and not shown.solved) or (of_grader is None and not graded.solved):
            break
        if of_student != of_grader:
            message = (
                f"For part {part}, the student's script asks for {of_student or 'nothing'}"
                f" and the grading script for {of_grader or 'nothing'}."
            )
            yield student.finding(Trouble.DIFFERENT_INPUTS, Weight.FAULT, shown, message, str(part))
            return
    if graded.solved and shown.run.status is Status.WRONG:
        message = (
            "The student's script refuses answers to which the grading script gives full marks"
            f" ({shown.reason})."
        )
        topic = f"line {shown.run.line}"
        yield student.finding(Trouble.DIFFERENT_INPUTS, Weight.FAULT, shown, message, topic)


def different_question(student: Trials, grader: Trials) -> Iterator[Finding]:
    """Compare what both scripts hold under one name, as when one draws in another order."""
    shown, graded = student.play(()), grader.play(())
    if not (shown.waiting and graded.waiting):
        return
    numbers, graded_numbers = (printed_values(t.transcript[0]) for t in (shown, graded))
    if numbers == graded_numbers:
        return
    for name, value in shown.held.items():
        other = graded.held.get(name)
        if not all(is_matrix(it) or is_scalar(it) for it in (value, other)):
            continue
        in_question = all(number in numbers for number in printed_values(str(value)))
        if str(value) != str(other) and in_question:
            message = (
                f"The student sees a question with {name} = {quote(str(value))},"
                f" but the grading script has {quote(str(other))}."
            )
            # If the grading script prints nothing, the name may just have another use there.
            weight = Weight.FAULT if graded_numbers else Weight.WARNING
            yield student.finding(Trouble.DIFFERENT_QUESTION, weight, shown, message)
            return


def _asked(trial: Trial) -> list[str]:
    return [_describe_group(prompt) or _describe(prompt.field) for prompt in trial.run.prompts]


def _describe_group(prompt: Prompt) -> str:
    def one(blank: AskedBlank) -> str:
        names = sorted(filter(None, blank.field.parameters)) if blank.options else ()
        return " ".join([blank.field.form, *(f"“{name}”" for name in names)])

    return f"blanks ({', '.join(map(one, prompt.blanks))})" if prompt.blanks else ""


def _describe(field: Field) -> str:
    if field.control is Kind.RADIO:
        return "one of " + ", ".join(f"“{option}”" for option in sorted(fields.options(field)))
    return _NAMES[field.control]
