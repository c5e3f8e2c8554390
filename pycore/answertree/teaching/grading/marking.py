"""Marks one problem. This is the part that runs scripts, so a host calls it somewhere safe."""

import re
from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol

from answertree.fields import Kind, editable, preview
from answertree.files import Problem
from answertree.messages import MessageJson
from answertree.problem import Prompt, Run, Script, Status
from answertree.teaching.grading.papers import Task

_LONGEST_REASON = 4000
_VARYING = re.compile(r"\$\$.*?\$\$|\$.*?\$|[-\d./]*\d", re.DOTALL)


class Runner(Protocol):
    def __call__(
        self, script: Script, seed: int, answers: Sequence[str], *, finish: bool = False
    ) -> Run: ...


class Ending(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    UNFINISHED = "unfinished"
    BROKEN = "broken"  # the script's fault
    ABSENT = "absent"  # not in the file
    # The run was stopped:
    TIME = "time"
    MEMORY = "memory"
    OUTPUT = "output"
    CRASH = "crash"


class Part(NamedTuple):
    question: str  # HTML, not yet sanitised
    answer: str  # as it stood in the field
    tex: str = ""  # the answer as mathematics, where the field reads it so
    checkbox: bool = False


class Outcome(NamedTuple):
    """A tuple of plain values, so that it crosses from a child process as JSON."""

    verdict: Ending
    score: float = 0.0
    part: int = 0  # where the marks were lost, from 1
    kind: str = ""  # the same for all who went wrong in the same way
    reason: str = ""  # the script's, as HTML that is not yet sanitised
    notice: MessageJson | None = None  # ours, where the script gave none
    error: str = ""  # for the teacher, when a script failed or was stopped
    changed: int = 0  # the first part whose question is not the one that the student saw
    parts: tuple[Part, ...] = ()  # these two only for feedback
    closing: str = ""


def mark(
    problem: Problem,
    task: Task,
    run: Runner,
    *,
    feedback: bool = False,
    keep: Callable[[Outcome], None] | None = None,
) -> Outcome:
    """If the student's script must run too, first `keep` what stands should it never end."""
    script = problem.grading or problem.script
    result = run(script, task.seed, task.answers, finish=True)
    outcome = _judge(result, task, script)
    shown, changed = result, _first_change(task, result)
    # A file's digests are those of the student's script, or after a release the grading script's.
    if problem.grading and (changed or (feedback and not any(task.digests))):
        if keep:
            keep(_with_feedback(outcome, task, result, result) if feedback else outcome)
        shown = run(problem.script, task.seed, task.answers, finish=True)
        changed = _first_change(task, result, shown)
    outcome = outcome._replace(changed=changed)
    return _with_feedback(outcome, task, result, shown) if feedback else outcome


def _with_feedback(outcome: Outcome, task: Task, result: Run, shown: Run) -> Outcome:
    # The student saw one question beyond their last answer, and no more.
    asked = (*shown.prompts, *result.prompts[len(shown.prompts) :])[: len(result.prompts)]
    parts = tuple(map(_part, asked, (*task.answers, "")))
    finished = len(result.prompts) <= len(task.answers)
    return outcome._replace(parts=parts, closing=result.closing.html if finished else "")


def _first_change(task: Task, *runs: Run) -> int:
    for index, digest in enumerate(task.digests[: len(runs[-1].prompts)]):
        ours = [run.prompts[index].digest for run in runs if index < len(run.prompts)]
        if digest and digest not in ours:
            return index + 1
    return 0


def _judge(result: Run, task: Task, script: Script) -> Outcome:
    asked, notice = len(result.prompts), result.notice.as_json() if result.notice else None
    if result.status is Status.CORRECT:
        return Outcome(Ending.RIGHT, result.score)
    error = result.traceback.strip().rpartition("\n")[2][:200]
    if result.notice and error.startswith("MemoryError"):
        return Outcome(Ending.MEMORY, result.score, asked)
    if result.status is Status.ERROR:
        return Outcome(Ending.BROKEN, result.score, asked, notice=notice, error=error)
    if asked > len(task.answers):
        return Outcome(Ending.UNFINISHED, result.score, len(task.answers) + 1)
    if result.notice:
        return Outcome(Ending.WRONG, result.score, asked, result.notice.key, notice=notice)
    text, html = result.message.text[:_LONGEST_REASON], result.message.html[:_LONGEST_REASON]
    for answer in task.answers[:asked]:
        if answer not in script.code:  # so it is an echo, and no word of the script's own
            text = text.replace(answer, "#")
    return Outcome(Ending.WRONG, result.score, asked, _VARYING.sub("#", text)[:80], html)


def _part(prompt: Prompt, answer: str) -> Part:
    text = editable(prompt.field.kind, answer)
    tex = preview(prompt.field, text) or ""
    return Part(prompt.question.html, text, tex, prompt.field.kind is Kind.CHECKBOX)
