"""Finds other variants for the students whose own are broken."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, islice

from answertree.files import derive_seed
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


@dataclass(frozen=True, slots=True)
class Proposal:
    student: str
    broken_seed: int
    problems: tuple[str, ...]  # those that are broken on it
    seed: int | None  # None if no sound variant turned up


def propose(
    students: Mapping[str, int], checked: Checked, check: Callable[[Sequence[int]], Rounds[Checked]]
) -> Rounds[list[Proposal]]:
    """`students` maps IDs to seeds, and `check` examines further seeds."""
    everywhere = {
        _key(one, verdict)
        for one, verdicts in checked
        for verdict in verdicts
        # What every thoroughly checked seed has, the others have too.
        if len(verdict.seeds) > 1 and set(verdict.seeds) >= (one.thorough or set(one.by_seed))
    }
    broken = _broken(checked, everywhere)
    unlucky = {student: seed for student, seed in students.items() if seed in broken}
    taken = set(students.values())
    fresh = (seed for n in count() if (seed := derive_seed(f"spare {n}")) not in taken)
    untried = islice(fresh, _TRIES_FOR_EACH * len(unlucky))
    sound: list[int] = []
    while batch := list(islice(untried, len(unlucky) - len(sound))):
        results = yield from check(batch)
        spoiled = _broken(results, everywhere)
        examined = [s for s in batch if all(s in one.by_seed for one, _ in results)]
        if not examined:
            break
        sound += [seed for seed in examined if seed not in spoiled]
    spares: Iterable[int | None] = [*sound, *[None] * len(unlucky)]
    return [
        Proposal(student, seed, tuple(broken[seed]), spare)
        for (student, seed), spare in zip(unlucky.items(), spares, strict=False)
    ]


def _key(one: Survey, verdict: Conclusion) -> tuple[int, Trouble, str]:
    return one.index, verdict.example.kind, verdict.example.topic


def _broken(checked: Checked, ignored: set[tuple[int, Trouble, str]]) -> dict[int, dict[str, None]]:
    broken: dict[int, dict[str, None]] = {}
    for one, verdicts in checked:
        for verdict in verdicts:
            own = verdict.example.kind in _OF_A_VARIANT and _key(one, verdict) not in ignored
            for seed in verdict.seeds if verdict.is_fault and own else ():
                broken.setdefault(seed, {})[one.problem.id] = None
    return broken
