"""Takes every problem through every seed, and spends effort where it is likely to pay."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from answertree.author.needs import modules_needed
from answertree.files import Problem
from answertree.teaching.checking.crew import Crew
from answertree.teaching.checking.errands import Examine
from answertree.teaching.checking.findings import Finding, Role, Trouble, Weight
from answertree.teaching.checking.variant import Effort, Examined
from answertree.teaching.jobs import Failure, Job, Rounds
from answertree.teaching.source.including import all_scripts

_BATCH = 4  # seeds for one job, each of which costs a fresh copy of the worker's memory
_SCOUTS = 8  # the first seeds; what they show sets the effort for the rest
_THOROUGH_EVERY = 8  # of the later batches, if the script uses sympy and so runs slowly
_HOPELESS_SHARE = 10  # the budget is divided by this once the search has failed on every scout
_HANGS_BEFORE_CARE = 2
_HANGS_BEFORE_GIVING_UP = 4

Advance = Callable[[int], object]


@dataclass(slots=True)
class Survey:
    """One problem's variants, and findings that belong to no single one."""

    index: int
    problem: Problem
    by_seed: dict[int, Examined] = field(default_factory=dict)
    thorough: set[int] = field(default_factory=set)  # seeds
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
) -> Rounds[list[Survey]]:
    """With `every_seed`, sit through each hang unless most seeds hang."""
    surveys = [Survey(index, problem) for index, problem in enumerate(problems)]

    def receive(errand: Examine, result: list[Examined] | Failure) -> None:
        _record(surveys[errand.problem], errand, result)
        advance(len(errand.seeds))

    def jobs(places: range, efforts: list[Callable[[int], Effort]]) -> Iterator[Job]:
        for place in places[::_BATCH]:
            batch = tuple(seeds[place : place + _BATCH])
            for one, effort in zip(surveys, efforts, strict=True):
                hangs = crew.hangs[one.index]
                mostly = hangs * 2 > len(one.by_seed)
                if hangs >= _HANGS_BEFORE_GIVING_UP and (mostly or not every_seed):
                    one.skipped += batch
                    advance(len(batch))
                elif crew.hung_probes[one.index] >= _HANGS_BEFORE_CARE:
                    yield crew.job(Examine(one.index, batch, effort(place).careful()), receive)
                else:
                    yield crew.job(Examine(one.index, batch, effort(place)), receive)

    places = range(len(seeds))
    for stage in places[:_SCOUTS], places[_SCOUTS:]:
        yield jobs(stage, [_effort(one, budget) for one in surveys])
    for one in surveys:
        one.by_seed = {seed: one.by_seed[seed] for seed in seeds if seed in one.by_seed}
        message = "These seeds were left unchecked, since so many runs had hung."
        one.findings += [_unchecked(seed, message) for seed in one.skipped]
    return surveys


def _effort(one: Survey, budget: int) -> Callable[[int], Effort]:
    """Return the effort for the batch at each place, given the variants seen so far."""
    searched = [variant for variant in one.examined if variant.searched]
    if searched and not any(variant.solved for variant in searched):
        budget //= _HOPELESS_SHARE
    cheap = "sympy" not in modules_needed(all_scripts([one.problem]))
    return lambda place: Effort(
        budget, thorough=cheap or place < _SCOUTS or place % (_BATCH * _THOROUGH_EVERY) == 0
    )


def _record(one: Survey, errand: Examine, result: list[Examined] | Failure) -> None:
    if isinstance(result, Failure):
        why = result.last_words or f"it passed the limit on {result.cause}"
        message = f"The check itself could not finish: {why}."
        one.findings += [_unchecked(seed, message) for seed in errand.seeds]
        return
    for variant in result:
        one.by_seed[variant.seed] = variant
        if errand.effort.thorough and variant.opens:
            one.thorough.add(variant.seed)


def _unchecked(seed: int, message: str) -> Finding:
    return Finding(Trouble.UNCHECKED, Weight.WARNING, Role.STUDENT, seed, (), message, message)
