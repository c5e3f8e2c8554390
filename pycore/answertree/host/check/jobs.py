"""What a checking process does. Results travel as JSON, so each job also reads its own back."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from answertree.files import Problem
from answertree.host.check.newer_python import as_newer_python, may_differ_in_newer_python
from answertree.host.engines.native import report
from answertree.problem import Run, Script, run
from answertree.teaching.checking.findings import Finding, Role, Trouble, Weight, script_of
from answertree.teaching.checking.tex import Formula
from answertree.teaching.checking.trials import Answers, RunScript, Stopped, Trials
from answertree.teaching.checking.variant import Effort, Examined, examine
from answertree.teaching.checking.verdicts import fixed_answer

Transcript = tuple[str, ...]


class Stop(NamedTuple):
    """A run that ended an earlier process, and so must not be made again."""

    role: Role
    seed: int
    answers: Answers
    how: str


class Play(NamedTuple):
    role: Role
    seed: int
    answers: Answers


@dataclass(frozen=True, slots=True)
class Examine:
    problem: int
    seeds: tuple[int, ...]
    effort: Effort
    stops: tuple[Stop, ...] = ()

    def do(self, problem: Problem, run: RunScript) -> object:
        def one(seed: int) -> Examined:
            hanging = [(stop.role, stop.answers) for stop in self.stops if stop.seed == seed]
            return examine(problem, seed, run, self.effort, hanging)

        return [asdict(one(seed)) for seed in self.seeds]

    def read(self, data: Any) -> list[Examined]:
        return [_examined(entry) for entry in data]


@dataclass(frozen=True, slots=True)
class Replay:
    problem: int
    plays: tuple[Play, ...]
    newer_python: bool = False
    stops: tuple[Stop, ...] = ()

    def do(self, problem: Problem, run: RunScript) -> object:
        def transcript(play: Play) -> Transcript:
            script = script_of(problem, play.role)
            assert script is not None
            trials = Trials(run, script, play.role, play.seed)
            if not (self.newer_python and may_differ_in_newer_python(script.code)):
                return trials.play(play.answers).transcript
            with as_newer_python():
                return trials.play(play.answers).transcript

        return [transcript(play) for play in self.plays]

    def read(self, data: Any) -> list[Transcript]:
        return [tuple(lines) for lines in data]


@dataclass(frozen=True, slots=True)
class TryFixed:
    problem: int
    suspects: tuple[Answers, ...]
    seeds: tuple[int, ...]
    stops: tuple[Stop, ...] = ()

    def do(self, problem: Problem, run: RunScript) -> object:
        found = fixed_answer(problem, self.suspects, self.seeds, run)
        return [asdict(found)] if found else []

    def read(self, data: Any) -> list[Finding]:
        return [_finding(entry) for entry in data]


Job = Examine | Replay | TryFixed


def work(problems: Sequence[Problem], job: Job) -> object:
    problem = problems[job.problem]
    roles = {script_of(problem, role): role for role in Role}
    stops = {stop[:3]: stop.how for stop in job.stops}

    def watched(script: Script, seed: int, answers: Sequence[str], **options: Any) -> Run:
        if how := stops.get((roles[script], seed, tuple(answers))):
            raise Stopped(how)
        report([roles[script], seed, answers])  # so that the caller knows which run hung
        result = run(script, seed, answers, **options)
        report(None)
        return result

    return job.do(problem, watched)


def _examined(data: dict[str, Any]) -> Examined:
    typed: dict[str, Any] = {
        "findings": tuple(map(_finding, data["findings"])),
        "answers": tuple(data["answers"]),
        "transcripts": tuple((Role(role), tuple(lines)) for role, lines in data["transcripts"]),
        "probed": tuple(data["probed"]),
        "full_marks": tuple(map(tuple, data["full_marks"])),
        "formulas": tuple(Formula(**entry | _origin(entry)) for entry in data["formulas"]),
    }
    return Examined(**data | typed)


def _finding(data: dict[str, Any]) -> Finding:
    typed: dict[str, Any] = {"kind": Trouble(data["kind"]), "weight": Weight(data["weight"])}
    return Finding(**data | typed | _origin(data))


def _origin(data: dict[str, Any]) -> dict[str, Any]:
    return {"role": Role(data["role"]), "answers": tuple(data["answers"])}
