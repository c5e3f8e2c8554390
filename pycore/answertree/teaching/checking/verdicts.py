"""What only many seeds together can show, and one verdict for each thing found."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from answertree.backtrack import fingerprint
from answertree.files import Problem
from answertree.problem.syntax import names_in, parsed
from answertree.teaching.checking.findings import (
    Conclusion,
    Finding,
    Role,
    Trouble,
    Weight,
    judge_of,
    script_of,
)
from answertree.teaching.checking.trials import Answers, RunScript, Trials
from answertree.teaching.checking.variant import Examined

_FEWEST_FOR_ALWAYS = 3  # seeds; on fewer, zero may be right by chance
_FAR_TOO_FEW = 3  # variants
_ENOUGH_VARIANTS = 10
_SEEDS_PER_VARIANT = 4  # with fewer seeds than this for each variant seen, more may be hiding
_DRAWS = re.compile(r"\b(?:rand\w*|choices?|sample|shuffle|uniform)\b")
_IF_ALWAYS = (Weight.FAULT_OR_WARNING, Weight.FAULT_OR_NOTHING)
# These hold even for a script that poses another problem on every run.
_SURE_WHEN_UNSTABLE = (Trouble.UNSTABLE, Trouble.BROWSER, Trouble.MATHEMATICS, Trouble.UNCHECKED)


def verdicts(examined: Sequence[Examined], more: Iterable[Finding] = ()) -> list[Conclusion]:
    """Group the findings of one problem, faults first. `examined` is in the order of its seeds."""
    findings = [*(found for variant in examined for found in variant.findings), *more]
    if any(found.kind is Trouble.UNSTABLE for found in findings):
        findings = [found for found in findings if found.kind in _SURE_WHEN_UNSTABLE]
    groups: dict[tuple[Trouble, Role, str], list[Finding]] = {}
    for found in findings:
        groups.setdefault((found.kind, found.role, found.topic), []).append(found)
    always = _always_scoring(examined)
    result = []
    for (_, _, topic), group in groups.items():
        seeds = tuple(dict.fromkeys(found.seed for found in group))
        faulty = {Weight.FAULT}
        if topic in always and len(seeds) >= _FEWEST_FOR_ALWAYS:
            faulty.update(_IF_ALWAYS)
        faults = [found for found in group if found.weight in faulty]
        warnings = [found for found in group if found.weight is not Weight.FAULT_OR_NOTHING]
        if shown := faults or warnings:
            seeds = tuple(dict.fromkeys(found.seed for found in shown))
            result.append(Conclusion(shown[0], seeds, is_fault=bool(faults)))
    return sorted(_without_echoes(result), key=lambda verdict: not verdict.is_fault)


def _without_echoes(found: list[Conclusion]) -> Iterator[Conclusion]:
    """Keep one verdict for each run that shows nonsense scoring, and none for a fixed answer."""
    shown: set[tuple[int, Answers]] = set()
    for verdict in found:
        example = verdict.example
        if verdict.is_fault and example.kind in (Trouble.NONSENSE, Trouble.FIXED_ANSWER):
            if (example.seed, example.answers) in shown:
                continue
            shown.add((example.seed, example.answers))
        yield verdict


def _always_scoring(examined: Iterable[Examined]) -> set[str]:
    """Return the topics on which zero has scored in every variant where it was tried."""
    tried: Counter[str] = Counter()
    scored: Counter[str] = Counter()
    for variant in examined:
        tried.update(set(variant.probed))
        scored.update({found.topic for found in variant.findings if found.weight in _IF_ALWAYS})
    return {topic for topic, count in scored.items() if count >= tried[topic]}


def unsolved(problem: Problem, examined: Sequence[Examined]) -> Iterator[Finding]:
    """Never a fault: the search is no mathematician."""
    for variant in examined:
        explained = any(found.weight is Weight.FAULT for found in variant.findings)
        if variant.searched and not variant.solved and not explained:
            message = (
                f"No solution was found within the budget; the search got to part {variant.reach}."
                " State one with answertree.author.expect, and all parts will be checked."
            )
            role, seed = judge_of(problem), variant.seed
            yield Finding(Trouble.UNSOLVED, Weight.WARNING, role, seed, variant.answers, message)


def few_variants(problem: Problem, examined: Sequence[Examined]) -> Iterator[Finding]:
    opened = [variant for variant in examined if variant.opens]
    distinct = len({variant.questions for variant in opened})
    if not 0 < distinct < _ENOUGH_VARIANTS or len(opened) < _SEEDS_PER_VARIANT * distinct:
        return
    meant_to_vary = bool(_DRAWS.search(" ".join(names_in(parsed(problem.script.code)))))
    # A part that the search did not reach may be the one that varies.
    seen_whole = all(variant.solved for variant in opened)
    fault = meant_to_vary and seen_whole and distinct <= _FAR_TOO_FEW
    message = (
        f"{len(opened)} seeds give only {distinct} variants, so students can share answers."
        if distinct > 1
        else f"All {len(opened)} seeds give the same questions, so students can share answers."
    )
    weight = Weight.FAULT if fault else Weight.WARNING
    yield Finding(Trouble.FEW_VARIANTS, weight, Role.STUDENT, opened[0].seed, (), message)


def fixed_answer_suspects(examined: Sequence[Examined]) -> list[Answers]:
    """Return answers that scored 1 somewhere, those that did so most often first."""
    if any(variant.accepts_anything for variant in examined):
        return []  # reported already, under its cause
    counts = Counter(answers for variant in examined for answers in set(variant.full_marks))
    return sorted(counts, key=lambda answers: (-counts[answers], answers))[:6]


def fixed_answer(
    problem: Problem, suspects: Iterable[Answers], seeds: Sequence[int], run: RunScript
) -> Finding | None:
    role = judge_of(problem)
    script = script_of(problem, role)
    assert script is not None
    judges = [Trials(run, script, role, seed) for seed in seeds]
    for answers in suspects:
        scored = []
        for judge in judges:
            trial = judge.play(answers)
            if trial.solved:
                scored.append((judge, trial))
            elif trial.run.prompts:  # a seed that cannot start is no evidence either way
                break
        else:
            distinct = len({fingerprint(trial.transcript[:-3]) for _, trial in scored})
            if distinct > 1 or (role is Role.GRADING and _varies(problem, seeds, run)):
                judge, trial = scored[0]
                message = (
                    f"The same answers score 1 on all {len(scored)} seeds tried. If that is meant,"
                    ' give this [[problem]] the line waive = ["fixed-answer"].'
                )
                return judge.finding(Trouble.FIXED_ANSWER, Weight.FAULT, trial, message)
    return None


def _varies(problem: Problem, seeds: Sequence[int], run: RunScript) -> bool:
    """Ask the student's script, since a grading script need not print the question."""
    openings = (Trials(run, problem.script, Role.STUDENT, seed).play(()) for seed in seeds)
    return len({opening.transcript for opening in openings}) > 1
