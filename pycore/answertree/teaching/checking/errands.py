"""What a worker does for `check`. `RESULT` is the type that each errand's JSON is read back as."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from answertree.files import Problem
from answertree.problem import Run, Script, run
from answertree.teaching.checking.findings import Finding, Role, script_of
from answertree.teaching.checking.trials import Answers, RunScript, Stopped, Trials
from answertree.teaching.checking.variant import Effort, Examined, examine
from answertree.teaching.checking.verdicts import fixed_answer
from answertree.teaching.jobs import Reporter

Transcript = tuple[str, ...]


class Stop(NamedTuple):
    """A run that ended an earlier worker, and so must not be made again."""

    role: Role
    seed: int
    answers: Answers
    how: str


class Showing(NamedTuple):
    role: Role
    seed: int
    answers: Answers


@dataclass(frozen=True, slots=True)
class Examine:
    RESULT = list[Examined]

    problem: int
    seeds: tuple[int, ...]
    effort: Effort
    stops: tuple[Stop, ...] = ()

    def do(self, problems: tuple[Problem, ...], report: Reporter) -> list[Examined]:
        problem = problems[self.problem]
        watched = _watched(problem, self.stops, report)

        def one(seed: int) -> Examined:
            hanging = [(stop.role, stop.answers) for stop in self.stops if stop.seed == seed]
            return examine(problem, seed, watched, self.effort, hanging)

        return [one(seed) for seed in self.seeds]


@dataclass(frozen=True, slots=True)
class Replay:
    RESULT = list[Transcript]

    problem: int
    showings: tuple[Showing, ...]
    stops: tuple[Stop, ...] = ()

    def do(self, problems: tuple[Problem, ...], report: Reporter) -> list[Transcript]:
        problem = problems[self.problem]
        watched = _watched(problem, self.stops, report)

        def transcript(role: Role, seed: int, answers: Answers) -> Transcript:
            script = script_of(problem, role)
            assert script is not None
            return Trials(watched, script, role, seed).play(answers).transcript

        return [transcript(*showing) for showing in self.showings]


@dataclass(frozen=True, slots=True)
class TryFixed:
    RESULT = list[Finding]

    problem: int
    suspects: tuple[Answers, ...]
    seeds: tuple[int, ...]
    stops: tuple[Stop, ...] = ()

    def do(self, problems: tuple[Problem, ...], report: Reporter) -> list[Finding]:
        problem = problems[self.problem]
        watched = _watched(problem, self.stops, report)
        found = fixed_answer(problem, self.suspects, self.seeds, watched)
        return [found] if found else []


def _watched(problem: Problem, stops: Sequence[Stop], report: Reporter) -> RunScript:
    roles = {script_of(problem, role): role for role in Role}
    fatal = {stop[:3]: stop.how for stop in stops}

    def watched(script: Script, seed: int, answers: Sequence[str], **options: Any) -> Run:
        if how := fatal.get((roles[script], seed, tuple(answers))):
            raise Stopped(how)
        report([roles[script], seed, answers])  # so that the driver knows which run hung
        result = run(script, seed, answers, **options)
        report(None)
        return result

    return watched
