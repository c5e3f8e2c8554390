"""Plays examined variants again elsewhere: under other hash seeds, and as the page's Python."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from answertree.files import Assignment
from answertree.host.check.crew import Crew, modules_of
from answertree.host.check.jobs import Play, Replay, Transcript
from answertree.host.check.newer_python import may_differ_in_newer_python
from answertree.host.check.survey import Survey
from answertree.host.engines.native import Failure, cores
from answertree.teaching.checking.findings import Finding, Role, Trouble, Weight, script_of
from answertree.teaching.checking.stability import HASH_ORDER, UNSTABLE, difference, makes_sets
from answertree.teaching.checking.variant import Examined

# Each hash seed costs a new interpreter, and leaves a set of two in its order half the time.
_HASH_SEEDS = 2
_HASH_SEEDS_FOR_SETS = 8
_SEEDS_EACH = 10
IN_THE_PAGE = "The page's Python gives another result: {}."


def plays_of(variants: Iterable[Examined]) -> dict[Play, Transcript]:
    return {
        Play(role, variant.seed, variant.answers): transcript
        for variant in variants
        for role, transcript in variant.transcripts
    }


def changes(
    expected: dict[Play, Transcript], plays: Sequence[Play], got: Sequence[Transcript] | Failure
) -> Iterator[tuple[Play, str]]:
    for play, transcript in () if isinstance(got, Failure) else zip(plays, got, strict=True):
        if change := difference(expected[play], transcript):
            yield play, change


def is_steady(one: Survey) -> bool:
    """Say whether a difference in a replay would mean anything new."""
    findings = [*one.findings, *(found for each in one.examined for found in each.findings)]
    return not any(found.kind in (Trouble.UNSTABLE, Trouble.HASH_ORDER) for found in findings)


def fault(kind: Trouble, play: Play, message: str) -> Finding:
    return Finding(kind, Weight.FAULT, play.role, play.seed, play.answers, message)


def replay_with_other_hashes(assignment: Assignment, surveys: Sequence[Survey], crew: Crew) -> None:
    # Scripts are read here, since Python 3.11's parser fails when two threads use it at once.
    counts = [_hash_seeds_for(one) for one in surveys]
    modules = [modules_of(one.problem) for one in surveys]

    def replay(hash_seed: int) -> list[tuple[int, Play, str]]:
        chosen = [one for one in surveys if hash_seed <= counts[one.index]]
        # Only theirs, so that an interpreter loads sympy only if one of them needs it.
        preload = set().union(*(modules[one.index] for one in chosen))
        return _under_hash_seed(assignment, chosen, preload, hash_seed)

    with ThreadPoolExecutor(cores()) as threads:
        results = list(threads.map(replay, range(1, max(counts, default=0) + 1)))
    changed: dict[int, dict[Play, str]] = {}
    for index, play, change in (entry for result in results for entry in result):
        changed.setdefault(index, {}).setdefault(play, change)
    # A script that reads the clock differs too, so see whether our own hash seed still agrees.
    for job, got in crew.map(Replay(index, tuple(plays)) for index, plays in changed.items()):
        one = surveys[job.problem]
        if unstable := list(changes(plays_of(one.examined), job.plays, got)):
            one.findings += [fault(Trouble.UNSTABLE, p, UNSTABLE.format(c)) for p, c in unstable]
        else:
            for play, change in changed[job.problem].items():
                one.findings.append(fault(Trouble.HASH_ORDER, play, HASH_ORDER.format(change)))


def _hash_seeds_for(one: Survey) -> int:
    if not is_steady(one):
        return 0
    scripts = (script_of(one.problem, role) for role in (Role.STUDENT, Role.GRADING))
    sets = any(makes_sets(script.code) for script in scripts if script)
    return _HASH_SEEDS_FOR_SETS if sets else _HASH_SEEDS


def _under_hash_seed(
    assignment: Assignment, chosen: Sequence[Survey], preload: set[str], hash_seed: int
) -> list[tuple[int, Play, str]]:
    expected = []
    for one in chosen:
        opened = [variant for variant in one.examined if variant.opens]
        start = (hash_seed - 1) * _SEEDS_EACH % max(1, len(opened))
        expected.append(plays_of((opened[start:] + opened[:start])[:_SEEDS_EACH]))
    jobs = [Replay(index, tuple(plays)) for index, plays in enumerate(expected) if plays]
    if not jobs:
        return []
    part = replace(assignment, problems=tuple(one.problem for one in chosen))
    with Crew(part, hash_seed=hash_seed, workers=1, preload=preload) as crew:
        return [
            (chosen[job.problem].index, play, change)
            for job, got in crew.map(jobs)
            for play, change in changes(expected[job.problem], job.plays, got)
        ]


def replay_as_newer_python(surveys: Sequence[Survey], crew: Crew) -> None:
    jobs = []
    for one in surveys:
        if is_steady(one) and may_differ_in_newer_python(one.problem.script.code):
            plays = tuple(play for play in plays_of(one.examined) if play.role is Role.STUDENT)
            jobs.append(Replay(one.index, plays, newer_python=True))
    for job, got in crew.map(jobs):
        one = surveys[job.problem]
        for play, change in changes(plays_of(one.examined), job.plays, got):
            one.findings.append(fault(Trouble.BROWSER, play, IN_THE_PAGE.format(change)))
