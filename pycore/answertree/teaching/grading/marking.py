"""Marks one problem. This is the part that runs scripts, so a host calls it somewhere safe."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import Protocol

from answertree.fields import Kind, editable, preview
from answertree.files import Problem
from answertree.problem import Marks, Prompt, Run, Script, Status
from answertree.problem.blanks import with_figures
from answertree.problem.judging import judged
from answertree.teaching.grading.losses import losses_in
from answertree.teaching.grading.papers import Task
from answertree.teaching.grading.results import Blank, Ending, Outcome, Part
from answertree.worksheet.plot_view import figure_with

# The page's Python has 32 bits, so a script written on 64 may trip on a sound answer.
_PAST_32_BITS = re.compile(r"OverflowError: .*(to C |index-sized|out of bounds for int32)")


class Runner(Protocol):
    def __call__(
        self, script: Script, seed: int, answers: Sequence[str], *, finish: bool = False
    ) -> Run: ...


def mark(
    problem: Problem,
    task: Task,
    run: Runner,
    *,
    feedback: bool = False,
    keep: Callable[[Outcome], None] | None = None,
) -> Outcome:
    """If the student's script must run too, first `keep` what stands should it never end."""
    if problem.manual:  # the script only says what was asked
        shown = run(problem.script, task.seed, task.answers, finish=True)
        parts = tuple(_parts(task, Run(Status.WAITING, 0), shown))
        return Outcome(Ending.BY_HAND, changed=_first_change(task, shown), parts=parts)
    script = problem.grading or problem.script
    result = run(script, task.seed, task.answers, finish=True)
    outcome = _judge(result, task)
    outcome = outcome._replace(losses=losses_in(result, outcome, task.answers, script))
    shown, changed = result, _first_change(task, result)
    lacks_questions = not any(task.digests) or len(result.prompts) < len(task.answers)
    # A file's digests are those of the student's script, or after a release the grading script's.
    if problem.grading and (changed or (feedback and lacks_questions)):
        if keep:
            keep(_with_feedback(outcome, task, result, result) if feedback else outcome)
        shown = run(problem.script, task.seed, task.answers, finish=True)
        changed = _first_change(task, result, shown)
    outcome = outcome._replace(changed=changed)
    return _with_feedback(outcome, task, result, shown) if feedback else outcome


def _first_change(task: Task, *runs: Run) -> int:
    for index, digest in enumerate(task.digests[: len(runs[-1].prompts)]):
        ours = [run.prompts[index].digest for run in runs if index < len(run.prompts)]
        if digest and digest not in ours:
            return index + 1
    return 0


def _judge(result: Run, task: Task) -> Outcome:
    asked, notice = len(result.prompts), result.notice.as_json() if result.notice else None
    if result.status is Status.CORRECT:
        return Outcome(Ending.RIGHT, result.score)
    error = result.traceback.strip().rpartition("\n")[2][:200]
    if result.notice and error.startswith("MemoryError"):
        return Outcome(Ending.MEMORY, result.score, asked)
    if result.status is Status.ERROR or _PAST_32_BITS.match(error):
        return Outcome(Ending.BROKEN, result.score, asked, notice=notice, error=error)
    last = len(judged(result, len(task.answers)))
    if asked > last:
        return Outcome(Ending.UNFINISHED, result.score, last + 1)
    return Outcome(Ending.WRONG, result.score, last, reason=result.message.html, notice=notice)


def _with_feedback(outcome: Outcome, task: Task, result: Run, shown: Run) -> Outcome:
    finished = len(result.prompts) <= len(task.answers)
    parts = tuple(_parts(task, result, shown))
    return outcome._replace(parts=parts, closing=result.closing.html if finished else "")


def _parts(task: Task, result: Run, shown: Run) -> Iterator[Part]:
    """Every answer, and the one question beyond them that the student saw."""
    prompts = (*shown.prompts, *result.prompts[len(shown.prompts) :])[: len(task.answers) + 1]
    reached = len(judged(result, len(task.answers)))
    for index, (prompt, answer) in enumerate(zip_longest(prompts, task.answers)):
        if prompt is None:
            yield Part("", answer)
            continue
        part = _part(prompt, answer or "", shown.marks_of(index))
        if index < reached:
            part = _with_reasons(part, result.marks_of(index), _aside(index + 1, result, shown))
        yield part


def _part(prompt: Prompt, answer: str, marks: Marks) -> Part:
    question = prompt.question
    if prompt.blanks:
        blanks = tuple(
            Blank(each.label, each.shown.html, figure=figure_with(asked, each.text))
            for asked, each in zip(prompt.blanks, marks.blanks, strict=False)
        )
        listed = "\n".join(f"[{n}] {each.text}" for n, each in enumerate(marks.blanks, 1))
        markup = with_figures(question.html, [asked.figure for asked in prompt.blanks])
        return Part(markup, answer and (listed or answer), text=question.text, blanks=blanks)
    text = editable(prompt.field.kind, answer)
    tex = preview(prompt.field, text) or ""
    return Part(question.html, text, tex, prompt.field.kind is Kind.CHECKBOX, question.text)


def _with_reasons(part: Part, marks: Marks, aside: str) -> Part:
    blanks, figures = [], dict(enumerate(blank.figure for blank in part.blanks))
    for at, each in enumerate(marks.blanks):
        notice = each.slip or each.notice
        said = each.message.html, notice.as_json() if notice else None
        blanks.append(Blank(each.label, each.shown.html, each.score, *said, figures.get(at, "")))
    reasons = (*(message.html for message in marks.messages), *filter(None, [aside]))
    return part._replace(blanks=tuple(blanks) or part.blanks, reasons=reasons, judged=True)


def _aside(index: int, result: Run, shown: Run) -> str:
    """Return what a grading script printed before a question, if the student's script did not."""
    if index >= min(len(result.prompts), len(shown.prompts)):
        return ""
    ours, theirs = result.prompts[index].question.html, shown.prompts[index].question.html
    return "" if ours in theirs else ours.removesuffix(theirs).strip().removesuffix("<br>")
