"""Plays one script in child processes, so that a hang costs a child and not the command."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any

from answertree.author.needs import modules_needed
from answertree.fields import Field, Kind, Unreadable, read_stored
from answertree.files import Question, SavedInput, SavedProblem, problem_json
from answertree.host.engines.native import Cause, Failure, Limits, Plan, Pool, report
from answertree.messages.catalogue import sentence
from answertree.problem import Prompt, Run, Script, Status, run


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

    def last_field(self) -> Field:
        last = self.fields[-1]
        return Field(Kind(last["kind"]), tuple(last["parameters"]), last["form"])


class Player:
    def __init__(self, pool: Pool[Sequence[str]], seconds: float) -> None:
        self._pool = pool
        self._seconds = seconds

    def play(self, answers: Sequence[str]) -> Played:
        [(_, result)] = self._pool.map([answers])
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
        return {
            Cause.TIME: f"The script was stopped at the time limit of {self._seconds:g} s.",
            Cause.MEMORY: "The script was stopped because it used too much memory.",
            Cause.OUTPUT: "The script was stopped because it printed too much.",
            Cause.CRASH: "The script made Python crash.",
        }[failure.cause]


@contextmanager
def player(script: Script, seed: int, seconds: float) -> Iterator[Player]:
    modules = modules_needed([script])
    plan = Plan(partial(_play, script, seed), Limits(seconds), preload=sorted(modules))
    with Pool[Sequence[str]](plan, workers=1) as pool:
        yield Player(pool, seconds)


def _play(script: Script, seed: int, answers: Sequence[str]) -> dict[str, Any]:
    """Add one answer at a time, so that after a hang the last report says which one did it."""
    for count in range(len(answers) + 1):
        result = run(script, seed, answers[:count])
        if result.status is not Status.WAITING:
            return _as_json(result, answers)
        report(asdict(_played(result, answers[:count])))
    return _as_json(replace(result, score=run(script, seed, answers, finish=True).score), answers)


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
    )


def _saved_input(prompt: Prompt, typed: str | None) -> SavedInput:
    question = Question(prompt.field, prompt.line, prompt.context, prompt.digest)
    return SavedInput(_value(prompt.field, typed or ""), typed is not None, question)


def _value(asked: Field, typed: str) -> str:
    try:
        return read_stored(asked, typed)
    except Unreadable:
        return typed
