"""One whole check of an assignment, stage by stage."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, islice

from answertree.files import Assignment, Problem
from answertree.teaching.checking.browser import missing_from_the_page
from answertree.teaching.checking.crew import Crew
from answertree.teaching.checking.errands import TryFixed
from answertree.teaching.checking.findings import Conclusion, Finding, Trouble, Weight
from answertree.teaching.checking.mathematics import judge_formulas
from answertree.teaching.checking.replays import replay_with_other_hashes
from answertree.teaching.checking.scores import unused_scores
from answertree.teaching.checking.spares import (
    Checked,
    Proposal,
    Replacement,
    propose,
    replace_seeds,
)
from answertree.teaching.checking.survey import Survey, survey
from answertree.teaching.checking.variant import Effort
from answertree.teaching.checking.verdicts import (
    few_variants,
    fixed_answer_suspects,
    unsolved,
    verdicts,
)
from answertree.teaching.jobs import Failure, Rounds, Runtime
from answertree.teaching.placing import Placement
from answertree.teaching.source import Source
from answertree.teaching.source.unpacking import toml_value

DEFAULT_SEEDS = 100

# A yes-or-no answer is right on this many seeds in a row once in a thousand million.
_FEWEST_SEEDS_FOR_A_FIXED_ANSWER = 30

Progress = Callable[[str, int], object]  # the stage, and how many more variants are done


@dataclass(frozen=True, slots=True)
class ProblemReport:
    problem: Problem
    verdicts: list[Conclusion]
    seeds: int  # examined
    solved: int
    variants: int  # distinct
    runs: int
    waived: list[Conclusion]


@dataclass(frozen=True, slots=True)
class Report:
    problems: list[ProblemReport]
    proposals: list[Proposal] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    replacements: list[Replacement] = field(default_factory=list)  # for the pool
    replace_seeds: dict[int, int] = field(default_factory=dict)  # the setting that makes them

    @property
    def replacing_line(self) -> str:
        return f"replace_seeds = {toml_value(self.replace_seeds)}" if self.replace_seeds else ""

    def count(self, *, faults: bool) -> int:
        return sum(v.is_fault == faults for each in self.problems for v in each.verdicts)


def seeds_to_check(
    assignment: Assignment, count: int | None = None, students: Mapping[str, int] | None = None
) -> list[int]:
    """Return the students' seeds, or else the first `count`, or else all that a pool can give."""
    if students:
        return list(dict.fromkeys(students.values()))
    if assignment.pool and not count:
        return list(assignment.seeds)
    return list(range(1, (count or DEFAULT_SEEDS) + 1))


def check(
    source: Source,
    placement: Placement,
    seeds: Sequence[int],
    *,
    students: Mapping[str, int] | None = None,
    budget: int = Effort().budget,
    progress: Progress = lambda stage, done: None,
) -> Rounds[Report]:
    """Check `seeds`. `students` maps IDs to some of them."""
    assignment = source.assignment
    problems, seconds = assignment.problems, assignment.time_limit
    has_katex = Runtime.KATEX in placement.available
    crew = Crew(placement, seconds, warm_up_seed=seeds[0])
    surveys = yield from survey(
        crew,
        problems,
        seeds,
        budget=budget,
        every_seed=students is not None or bool(assignment.pool),
        advance=lambda done: progress("Trying variants", done),
    )
    progress("Comparing variants", 0)
    yield from _try_fixed_answers(surveys, crew)
    progress("Varying the hash seed", 0)
    yield from replay_with_other_hashes(surveys, placement, seconds, crew)
    if has_katex:
        progress("Rendering formulas", 0)
        yield from judge_formulas(surveys)
    for one in surveys:
        one.findings = [_weighed(found, one, assignment) for found in one.findings]
        one.findings += missing_from_the_page(one.problem, seeds[0], placement.modules)
        one.findings += unused_scores(one.problem, seeds[0])
        one.findings += few_variants(one.problem, one.examined)
        one.findings += unsolved(one.problem, one.examined)
    checked = _judged(surveys)

    def check_spares(spares: Sequence[int]) -> Rounds[Checked]:
        progress("Looking for sound variants", 0)
        crew.hangs.clear()
        more = yield from survey(crew, problems, spares, budget=budget, every_seed=True)
        if has_katex:
            yield from judge_formulas(more)
        return _judged(more)

    known = students or (source.variants if assignment.pool else {})
    replacements, proposals = yield from propose(assignment, known, checked, check_spares)
    notes = [*placement.notes, *([] if has_katex else ["Formulas were not checked, without Deno."])]
    reports = [_report(*each) for each in checked]
    return Report(reports, proposals, notes, replacements, replace_seeds(assignment, replacements))


def _weighed(found: Finding, one: Survey, assignment: Assignment) -> Finding:
    """A pool promises that nobody gets an unchecked variant."""
    missed = found.kind is Trouble.UNCHECKED and found.seed not in one.by_seed
    is_given = bool(assignment.pool) and found.seed in assignment.seeds
    return replace(found, weight=Weight.FAULT) if missed and is_given else found


def _judged(surveys: Sequence[Survey]) -> Checked:
    return [(one, _conclusions(one, waived=False)) for one in surveys]


def _conclusions(one: Survey, *, waived: bool) -> list[Conclusion]:
    found = verdicts(one.examined, one.findings)
    return [each for each in found if (each.example.kind in one.problem.waived) == waived]


def _try_fixed_answers(surveys: Sequence[Survey], crew: Crew) -> Rounds[None]:
    def receive(errand: TryFixed, found: list[Finding] | Failure) -> None:
        if not isinstance(found, Failure):
            surveys[errand.problem].findings += found

    jobs = []
    for one in surveys:
        seeds = [variant.seed for variant in one.examined if variant.opens]
        others = (seed for seed in count(1) if seed not in one.by_seed)
        seeds += islice(others, max(0, _FEWEST_SEEDS_FOR_A_FIXED_ANSWER - len(seeds)))
        if suspects := fixed_answer_suspects(one.examined):
            jobs.append(crew.job(TryFixed(one.index, tuple(suspects), tuple(seeds)), receive))
    yield jobs


def _report(one: Survey, found: list[Conclusion]) -> ProblemReport:
    examined = one.examined
    return ProblemReport(
        one.problem,
        found,
        seeds=len(examined),
        solved=sum(variant.solved for variant in examined),
        variants=len({variant.questions for variant in examined if variant.opens}),
        runs=sum(variant.runs for variant in examined),
        waived=_conclusions(one, waived=True),
    )
