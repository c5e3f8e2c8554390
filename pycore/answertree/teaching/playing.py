"""Plays one script in a worker, and says which answer was to blame if it is stopped."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from answertree.fields import Field, Kind, Unreadable, read_stored, record_of
from answertree.files import Problem, Question, SavedInput, SavedProblem, problem_json
from answertree.messages.catalogue import sentence
from answertree.problem import Prompt, Run, Status, run
from answertree.problem.blanks import verdict_in_words
from answertree.teaching.jobs import Cause, Failure, Job, Reporter, Rounds, Setup, request_for


@dataclass(frozen=True, slots=True)
class Played:
    """A run as it comes back from a child: plain data."""

    status: str
    score: float = 0.0
    questions: list[str] = field(default_factory=list)
    closing: str = ""
    message: str = ""
    traceback: str = ""
    inputs: list[dict[str, Any]] = field(default_factory=list)  # as in a saved file
    fields: list[dict[str, Any]] = field(default_factory=list)
    blanks: list[list[dict[str, Any]]] = field(default_factory=list)  # of each question

    def last_field(self) -> Field:
        last = self.fields[-1]
        return Field(Kind(last["kind"]), tuple(last["parameters"]), last["form"])


@dataclass(frozen=True, slots=True)
class Play:
    """The errand: play the first problem's script."""

    seed: int
    answers: tuple[str, ...]

    def do(self, problems: tuple[Problem, ...], report: Reporter) -> dict[str, Any]:
        """Add one answer at a time, so that after a hang the last report says which one did it."""
        script, seed, answers = problems[0].script, self.seed, self.answers
        for count in range(len(answers) + 1):
            result = run(script, seed, answers[:count])
            if result.status is not Status.WAITING:
                return _as_json(result, answers)
            report(asdict(_played(result, answers[:count])))
        score = run(script, seed, answers, finish=True).score
        return _as_json(replace(result, score=score), answers)


class Player:
    def __init__(self, setup: Setup, seed: int) -> None:
        self._setup, self._seed = setup, seed

    def play(self, answers: Sequence[str]) -> Rounds[Played]:
        results: list[Any] = []
        yield [Job(self._setup, request_for(Play(self._seed, tuple(answers))), results.append)]
        (result,) = results
        if not isinstance(result, Failure):
            return Played(**_in_words(result))
        reason = self._reason(result)
        if not result.reports:
            return Played(Status.ERROR, message=reason, traceback=result.detail)
        before = Played(**result.reports[-1])
        if len(before.inputs) > len(answers):
            return replace(before, message=f"With the missing answers left empty: {reason}")
        fatal = before.inputs[-1] | {
            "value": _value(before.last_field(), answers[len(before.inputs) - 1]),
            "ready": True,
        }
        inputs = [*before.inputs[:-1], fatal]
        return replace(before, status=Status.ERROR, message=reason, inputs=inputs)

    def _reason(self, failure: Failure) -> str:
        seconds = self._setup.limits.seconds
        return {
            Cause.TIME: f"The script was stopped at the time limit of {seconds:g} s.",
            Cause.MEMORY: "The script was stopped because it used too much memory.",
            Cause.OUTPUT: "The script was stopped because it printed too much.",
            Cause.CRASH: f"The script made Python crash ({failure.last_words}).",
        }[failure.cause]


def _as_json(result: Run, answers: Sequence[str]) -> dict[str, Any]:
    notice = result.notice and result.notice.as_json()
    return asdict(_played(result, answers)) | {"notice": notice}


def _in_words(result: dict[str, Any]) -> dict[str, Any]:
    if notice := result.pop("notice"):
        result["message"] = sentence("en", notice["key"], notice["params"])
    return result


def _played(result: Run, answers: Sequence[str]) -> Played:
    inputs = tuple(
        _saved_input(prompt, answers[index] if index < len(answers) else None)
        for index, prompt in enumerate(result.prompts)
    )
    return Played(
        result.status,
        result.score,
        questions=[prompt.question.text for prompt in result.prompts],
        closing=result.closing.text,
        message=result.message.text,
        traceback=result.traceback,
        inputs=problem_json(SavedProblem(inputs=inputs))["inputs"],
        fields=[asdict(prompt.field) for prompt in result.prompts],
        blanks=[_blanks(result, index) for index in range(len(result.prompts))],
    )


def _blanks(result: Run, index: int) -> list[dict[str, Any]]:
    described: list[dict[str, Any]] = [
        {"label": blank.label, "severalLines": record_of(blank.field).several_lines}
        for blank in result.prompts[index].blanks
    ]
    for entry, mark in zip(described, result.marks_of(index).blanks, strict=False):
        said = verdict_in_words(mark.text, mark.score, mark.slip, mark.notice, mark.message.text)
        entry.update(text=mark.text, score=mark.score, slip=bool(mark.slip), message=said)
    return described


def _saved_input(prompt: Prompt, typed: str | None) -> SavedInput:
    question = Question(prompt.field, prompt.line, prompt.context, prompt.digest)
    return SavedInput(_value(prompt.field, typed or ""), typed is not None, question)


def _value(asked: Field, typed: str) -> str:
    try:
        return read_stored(asked, typed)
    except Unreadable:
        return typed
