"""Finds other variants in place of broken ones: for a pool, or for one student at a time."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, islice

from answertree.files import Assignment, derive_seed, pool_seeds, variant_key
from answertree.teaching.checking.findings import Conclusion, Trouble
from answertree.teaching.checking.survey import Survey
from answertree.teaching.jobs import Rounds

# Faults that can spoil one variant and spare the next.
_OF_A_VARIANT = (
    *(Trouble.CRASH, Trouble.HANG, Trouble.SOLUTION, Trouble.CASE, Trouble.MATHEMATICS),
    *(Trouble.DIFFERENT_INPUTS, Trouble.DIFFERENT_QUESTION, Trouble.NONSENSE),
)
_TRIES_FOR_EACH = 20

Checked = Sequence[tuple[Survey, list[Conclusion]]]
Check = Callable[[Sequence[int]], Rounds[Checked]]  # examines further seeds
_Fault = tuple[int, Trouble, str]


@dataclass(frozen=True, slots=True)
class Replacement:
    broken_seed: int
    problems: tuple[str, ...]  # those that are broken on it
    seed: int | None  # None if no sound variant turned up


@dataclass(frozen=True, slots=True)
class Proposal:
    student: str
    broken_seed: int
    problems: tuple[str, ...]
    seed: int | None
    pooled: bool = False  # the pool's replacement gives them this very seed


def propose(
    assignment: Assignment, students: Mapping[str, int], checked: Checked, check: Check
) -> Rounds[tuple[list[Replacement], list[Proposal]]]:
    """`students` maps IDs to seeds."""
    everywhere = {
        _key(one, verdict)
        for one, verdicts in checked
        for verdict in verdicts
        # What every thoroughly checked seed has, the others have too.
        if len(verdict.seeds) > 1 and set(verdict.seeds) >= (one.thorough or set(one.by_seed))
    }
    broken = _broken(checked, everywhere)
    in_pool = [seed for seed in dict.fromkeys(assignment.pool) if seed in broken]
    unlucky = {student: seed for student, seed in students.items() if seed in broken}
    alone = [
        student
        for student in unlucky
        if not assignment.pool or variant_key(assignment.id, student) in assignment.variants
    ]
    wanting: list[int | str] = [*in_pool, *alone]
    taken = {*students.values(), *assignment.pool}
    sound = yield from _sound_seeds(len(wanting), taken, everywhere, check)
    spares = dict(zip(wanting, sound, strict=False))
    replacements = [Replacement(seed, tuple(broken[seed]), spares.get(seed)) for seed in in_pool]
    return replacements, [
        Proposal(student, seed, tuple(broken[seed]), spares.get(student))
        if student in alone
        else Proposal(student, seed, tuple(broken[seed]), spares.get(seed), pooled=True)
        for student, seed in unlucky.items()
    ]


def replace_seeds(assignment: Assignment, replacements: Iterable[Replacement]) -> dict[int, int]:
    """Return the whole of that setting, with what it held before; empty if nothing is to change."""
    spares = {each.broken_seed: each.seed for each in replacements if each.seed is not None}
    places = zip(pool_seeds(len(assignment.pool), assignment.salt), assignment.pool, strict=True)
    new = {first: spares[present] for first, present in places if present in spares}
    return dict(sorted((assignment.replaced_seeds | new).items())) if new else {}


def _sound_seeds(
    wanted: int, taken: set[int], ignored: set[_Fault], check: Check
) -> Rounds[list[int]]:
    fresh = (seed for n in count() if (seed := derive_seed(f"spare {n}")) not in taken)
    untried = islice(fresh, _TRIES_FOR_EACH * wanted)
    sound: list[int] = []
    while batch := list(islice(untried, wanted - len(sound))):
        results = yield from check(batch)
        spoiled = _broken(results, ignored)
        examined = [s for s in batch if all(s in one.by_seed for one, _ in results)]
        if not examined:
            break
        sound += [seed for seed in examined if seed not in spoiled]
    return sound


def _key(one: Survey, verdict: Conclusion) -> _Fault:
    return one.index, verdict.example.kind, verdict.example.topic


def _broken(checked: Checked, ignored: set[_Fault]) -> dict[int, dict[str, None]]:
    broken: dict[int, dict[str, None]] = {}
    for one, verdicts in checked:
        for verdict in verdicts:
            own = verdict.example.kind in _OF_A_VARIANT and _key(one, verdict) not in ignored
            for seed in verdict.seeds if verdict.is_fault and own else ():
                broken.setdefault(seed, {})[one.problem.id] = None
    return broken
