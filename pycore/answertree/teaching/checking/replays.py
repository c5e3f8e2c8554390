"""Plays examined variants again under other hash seeds."""

from collections.abc import Iterable, Iterator, Sequence

from answertree.teaching.checking.crew import Crew
from answertree.teaching.checking.errands import Replay, Showing, Transcript
from answertree.teaching.checking.findings import Finding, Role, Trouble, Weight, script_of
from answertree.teaching.checking.stability import HASH_ORDER, UNSTABLE, difference, makes_sets
from answertree.teaching.checking.survey import Survey
from answertree.teaching.checking.variant import Examined
from answertree.teaching.jobs import Failure, Job, Rounds
from answertree.teaching.placing import Placement

# Each hash seed costs a new interpreter, and leaves a set of two in its order half the time.
_HASH_SEEDS = 2
_HASH_SEEDS_FOR_SETS = 8
_SEEDS_EACH = 10


def replay_with_other_hashes(
    surveys: Sequence[Survey], placement: Placement, seconds: float, crew: Crew
) -> Rounds[None]:
    expected = [_transcripts(one.examined) for one in surveys]
    counts = [_hash_seeds_for(one) for one in surveys]
    changed: dict[int, dict[Showing, str]] = {}

    def changes(errand: Replay, got: Sequence[Transcript] | Failure) -> dict[Showing, str]:
        pairs = () if isinstance(got, Failure) else zip(errand.showings, got, strict=True)
        differences = ((s, difference(expected[errand.problem][s], lines)) for s, lines in pairs)
        return {showing: change for showing, change in differences if change}

    def note(errand: Replay, got: Sequence[Transcript] | Failure) -> None:
        if found := changes(errand, got):
            changed[errand.problem] = found | changed.get(errand.problem, {})

    def under(hash_seed: int) -> Iterator[Job]:
        # Only theirs, so that an interpreter loads sympy only if one of them needs it.
        chosen = [one for one in surveys if hash_seed <= counts[one.index]]
        only = [one.index for one in chosen]
        other = Crew(placement, seconds, only=only, hash_seed=hash_seed)
        for one in chosen:
            opened = [variant for variant in one.examined if variant.opens]
            start = (hash_seed - 1) * _SEEDS_EACH % max(1, len(opened))
            if showings := _transcripts((opened[start:] + opened[:start])[:_SEEDS_EACH]):
                yield other.job(Replay(one.index, tuple(showings)), note)

    def blame(errand: Replay, got: Sequence[Transcript] | Failure) -> None:
        kind, words, found = Trouble.UNSTABLE, UNSTABLE, changes(errand, got)
        if not found:
            kind, words, found = Trouble.HASH_ORDER, HASH_ORDER, changed[errand.problem]
        surveys[errand.problem].findings += [
            Finding(kind, Weight.FAULT, *showing, words.format(change))
            for showing, change in sorted(found.items())
        ]

    yield (job for seed in range(1, max(counts, default=0) + 1) for job in under(seed))
    # A script that reads the clock differs too, so see whether our own hash seed still agrees.
    yield (crew.job(Replay(index, tuple(found)), blame) for index, found in changed.items())


def _transcripts(variants: Iterable[Examined]) -> dict[Showing, Transcript]:
    return {
        Showing(role, variant.seed, variant.answers): transcript
        for variant in variants
        for role, transcript in variant.transcripts
    }


def _hash_seeds_for(one: Survey) -> int:
    findings = [*one.findings, *(found for each in one.examined for found in each.findings)]
    if any(found.kind is Trouble.UNSTABLE for found in findings):
        return 0  # a difference would mean nothing new
    scripts = (script_of(one.problem, role) for role in (Role.STUDENT, Role.GRADING))
    sets = any(makes_sets(script.code) for script in scripts if script)
    return _HASH_SEEDS_FOR_SETS if sets else _HASH_SEEDS
