"""Takes every problem through every seed, and spends effort where it is likely to pay."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from answertree.checking.findings import Finding, Role, Trouble, Weight
from answertree.checking.variant import Effort, Examined
from answertree.checking.verdicts import suspicions
from answertree.files import Problem
from answertree.host.check.crew import GENTLE, Crew, modules_of
from answertree.host.check.jobs import Examine
from answertree.host.isolation import Failure

_SCOUTS = 8  # the first seeds; what they show sets the effort for the rest
_PROBE_EVERY = 8  # later seeds of a script that uses sympy, whose runs are a hundred times dearer
_SEEDS_FOR_A_SUSPICION = 30
_HOPELESS_SHARE = 10  # the budget is divided by this once the search has failed on every scout
_STOPS_BEFORE_GENTLE = 2
_STOPS_BEFORE_GIVING_UP = 4

Advance = Callable[[int], object]


@dataclass(slots=True)
class Survey:
    """One problem's variants, and findings that belong to no single one."""

    index: int
    problem: Problem
    by_seed: dict[int, Examined] = field(default_factory=dict)
    probed: set[int] = field(default_factory=set)  # seeds
    findings: list[Finding] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)

    @property
    def examined(self) -> list[Examined]:
        return list(self.by_seed.values())


def survey(
    crew: Crew,
    problems: Sequence[Problem],
    seeds: Sequence[int],
    *,
    budget: int,
    every_seed: bool = False,
    advance: Advance = lambda steps: None,
) -> list[Survey]:
    """With `every_seed`, sit through each hang unless most seeds hang."""
    surveys = [Survey(index, problem) for index, problem in enumerate(problems)]

    def jobs(places: range, efforts: list[Callable[[int], Effort]]) -> Iterator[Examine]:
        for place in places:
            for one, effort in zip(surveys, efforts, strict=True):
                stops = crew.stops[one.index]
                mostly = stops * 2 > len(one.by_seed)
                if stops >= _STOPS_BEFORE_GIVING_UP and (mostly or not every_seed):
                    one.skipped.append(seeds[place])
                    advance(1)
                else:
                    gently = stops >= _STOPS_BEFORE_GENTLE and _an_answer_hung(one)
                    yield Examine(one.index, seeds[place], GENTLE if gently else effort(place))

    places = range(len(seeds))
    for stage in places[:_SCOUTS], places[_SCOUTS:]:
        efforts = [_effort(one, budget) for one in surveys]
        for job, result in crew.map(jobs(stage, efforts)):
            _record(surveys[job.problem], job, result)
            advance(1)
    for one in surveys:
        one.by_seed = {seed: one.by_seed[seed] for seed in seeds if seed in one.by_seed}
        message = "These seeds were left unchecked, since so many runs had hung."
        one.findings += [_unchecked(seed, message) for seed in one.skipped]
    return surveys


def _effort(one: Survey, budget: int) -> Callable[[int], Effort]:
    """Return the effort for the seed at each place, given the variants seen so far."""
    searched = [variant for variant in one.examined if variant.searched]
    if searched and not any(variant.solved for variant in searched):
        budget //= _HOPELESS_SHARE
    cheap = "sympy" not in modules_of(one.problem)
    probe_until = _SEEDS_FOR_A_SUSPICION if suspicions(one.examined) else _SCOUTS
    return lambda place: Effort(budget, cheap or place < probe_until or place % _PROBE_EVERY == 0)


def _an_answer_hung(one: Survey) -> bool:
    findings = (found for variant in one.examined for found in variant.findings)
    return any(found.kind is Trouble.HANG and found.answers for found in findings)


def _record(one: Survey, job: Examine, result: Examined | Failure) -> None:
    if isinstance(result, Failure):
        why = result.detail.strip().rpartition("\n")[2] or f"it ran out of {result.cause}"
        one.findings.append(_unchecked(job.seed, f"The check itself could not finish: {why}."))
        return
    one.by_seed[job.seed] = result
    if job.effort.probe and result.opens:
        one.probed.add(job.seed)


def _unchecked(seed: int, message: str) -> Finding:
    return Finding(Trouble.UNCHECKED, Weight.WARNING, Role.STUDENT, seed, (), message, message)
