"""One whole check of an assignment, stage by stage."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, islice

from answertree.files import Problem
from answertree.host.check.crew import Crew
from answertree.host.check.jobs import TryFixed
from answertree.host.check.mathematics import judge_formulas
from answertree.host.check.node import NodeFailed
from answertree.host.check.page_python import (
    listed_modules,
    missing_from_the_page,
    modules_in_the_page,
)
from answertree.host.check.real_pyodide import replay_in_pyodide
from answertree.host.check.replays import replay_as_newer_python, replay_with_other_hashes
from answertree.host.check.spares import Checked, Proposal, propose
from answertree.host.check.survey import Survey, survey
from answertree.host.engines.native import Failure
from answertree.teaching.checking.findings import Conclusion
from answertree.teaching.checking.scores import unused_scores
from answertree.teaching.checking.variant import Effort
from answertree.teaching.checking.verdicts import (
    few_variants,
    fixed_answer_suspects,
    unsolved,
    verdicts,
)
from answertree.teaching.source import Source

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


@dataclass(frozen=True, slots=True)
class Report:
    problems: list[ProblemReport]
    proposals: list[Proposal] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def count(self, *, faults: bool) -> int:
        return sum(v.is_fault == faults for each in self.problems for v in each.verdicts)


def check(
    source: Source,
    seeds: Sequence[int],
    *,
    students: Mapping[str, int] | None = None,
    budget: int = Effort().budget,
    node: str | None = None,
    progress: Progress = lambda stage, done: None,
) -> Report:
    """Check `seeds`. `students` maps IDs to some of them, and `node` is the path of Node."""
    assignment = source.assignment
    modules = modules_in_the_page(source)
    notes: list[str] = []
    with Crew(assignment, warm_up_seed=seeds[0]) as crew:
        surveys = survey(
            crew,
            assignment.problems,
            seeds,
            budget=budget,
            every_seed=students is not None,
            advance=lambda done: progress("Trying variants", done),
        )
        progress("Comparing variants", 0)
        _try_fixed_answers(surveys, crew)
        progress("Varying the hash seed", 0)
        replay_with_other_hashes(assignment, surveys, crew)
        progress("Trying the page's KaTeX and Python", 0)
        judge_formulas(surveys, node)
        replay_as_newer_python(surveys, crew)
        for one in surveys:
            one.findings += missing_from_the_page(one.problem, seeds[0], modules)
            one.findings += unused_scores(one.problem, seeds[0])
            one.findings += few_variants(one.problem, one.examined)
            one.findings += unsolved(one.problem, one.examined)
        if node:
            try:
                replay_in_pyodide(surveys, node, absent=listed_modules(source))
            except NodeFailed as error:
                notes.append(
                    f"Node could not run the page's Python, so that step was left out: {error}"
                )
        checked = _judged(surveys)

        def check_spares(spares: Sequence[int]) -> Checked:
            progress("Looking for sound variants", 0)
            crew.hangs.clear()
            more = survey(crew, assignment.problems, spares, budget=budget, every_seed=True)
            judge_formulas(more, node)
            return _judged(more)

        proposals = propose(students or {}, checked, check_spares)
    return Report([_report(*each) for each in checked], proposals, notes)


def _judged(surveys: Sequence[Survey]) -> Checked:
    return [(one, verdicts(one.examined, one.findings)) for one in surveys]


def _try_fixed_answers(surveys: Sequence[Survey], crew: Crew) -> None:
    jobs = []
    for one in surveys:
        seeds = [variant.seed for variant in one.examined if variant.opens]
        others = (seed for seed in count(1) if seed not in one.by_seed)
        seeds += islice(others, max(0, _FEWEST_SEEDS_FOR_A_FIXED_ANSWER - len(seeds)))
        if suspects := fixed_answer_suspects(one.examined):
            jobs.append(TryFixed(one.index, tuple(suspects), tuple(seeds)))
    for job, found in crew.map(jobs):
        if not isinstance(found, Failure):
            surveys[job.problem].findings += found


def _report(one: Survey, found: list[Conclusion]) -> ProblemReport:
    examined = one.examined
    return ProblemReport(
        one.problem,
        found,
        seeds=len(examined),
        solved=sum(variant.solved for variant in examined),
        variants=len({variant.questions for variant in examined if variant.opens}),
        runs=sum(variant.runs for variant in examined),
    )
