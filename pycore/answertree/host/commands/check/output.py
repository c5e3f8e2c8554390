"""A report as text for a terminal, or as JSON."""

import json
import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from answertree.files import Problem
from answertree.teaching.checking import wording
from answertree.teaching.checking.findings import Conclusion, Finding, Role, script_of
from answertree.teaching.checking.session import ProblemReport, Report
from answertree.teaching.checking.spares import Proposal

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

Line = tuple[str, str]  # text, and a colour or nothing


def repeat_command(source: Path, problem: Problem, finding: Finding) -> list[str]:
    """Return the words of the command that shows a finding again."""
    if source.is_file() and source.suffix.lower() == ".toml":
        source = source.parent
    path = source.as_posix()
    words = ["answertree", "run", f"./{path}" if path.startswith("-") else path]
    if source.is_dir() or source.suffix.lower() == ".json":
        words.append(f"--problem={problem.id}")
    if finding.role is not Role.STUDENT:
        words.append(f"--script={finding.role}")
    return [*words, f"--seed={finding.seed}", *(f"--answer={text}" for text in finding.answers)]


def shell_line(words: Sequence[str], platform: str = sys.platform) -> str:
    """Quote for a POSIX shell, or on Windows for PowerShell."""
    if platform != "win32":
        return shlex.join(words)
    return " ".join(
        word
        if re.fullmatch(r"[\w=/-]+", word)
        else "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
        for word in words
    )


def variant_line(proposal: Proposal) -> str:
    # A JSON string is a TOML string too.
    return f"{json.dumps(proposal.student, ensure_ascii=False)} = {proposal.seed}"


def as_json(report: Report, source: Path) -> dict[str, Any]:
    def entries(*, faults: bool) -> list[dict[str, Any]]:
        return [
            _entry(source, each.problem, verdict)
            for each in report.problems
            for verdict in each.verdicts
            if verdict.is_fault == faults
        ]

    return {
        "findings": entries(faults=True),
        "warnings": entries(faults=False),
        "waived": [
            _entry(source, each.problem, verdict)
            for each in report.problems
            for verdict in each.waived
        ],
        "problems": [
            {
                "id": each.problem.id,
                "seeds": each.seeds,
                "variants": each.variants,
                "solved": each.solved,
                "runs": each.runs,
            }
            for each in report.problems
        ],
        "proposals": [
            {
                "student": proposal.student,
                "brokenSeed": proposal.broken_seed,
                "problems": proposal.problems,
                "seed": proposal.seed,
                "toml": None if proposal.seed is None else variant_line(proposal),
            }
            for proposal in report.proposals
        ],
        "replacements": [
            {
                "brokenSeed": each.broken_seed,
                "problems": each.problems,
                "seed": each.seed,
                "toml": None if each.seed is None else report.replacing_line,
            }
            for each in report.replacements
        ],
    }


def _entry(source: Path, problem: Problem, verdict: Conclusion) -> dict[str, Any]:
    example = verdict.example
    return {
        "problem": problem.id,
        "kind": example.kind,
        "seed": example.seed,
        "answers": example.answers,
        "message": example.message,
        "script": example.role,
        "score": example.score,
        "seeds": verdict.seeds,
        "command": shell_line(repeat_command(source, problem, example)),
    }


def as_text(report: Report, source: Path, *, has_variants: bool) -> Iterator[Line]:
    for each in report.problems:
        yield from _problem_lines(each, source)
    yield from _replacement_lines(report)
    alone = [proposal for proposal in report.proposals if not proposal.pooled]
    yield from _proposal_lines(alone, has_variants=has_variants)
    yield f"\n{wording.summary([report])}", "red" if report.count(faults=True) else "green"


def _problem_lines(each: ProblemReport, source: Path) -> Iterator[Line]:
    yield f"{each.problem.id}: {wording.tally(each)}", "" if each.verdicts else "green"
    for verdict in each.verdicts:
        example = verdict.example
        script = script_of(each.problem, example.role)
        assert script is not None
        label, colour = ("fault", "red") if verdict.is_fault else ("warning", "yellow")
        yield f"  {label} [{example.kind}] in {script.name}, {wording.seeds(verdict.seeds)}", colour
        yield f"    {_CONTROLS.sub('�', example.message)}", ""
        yield f"    {shell_line(repeat_command(source, each.problem, example))}", "cyan"


def _replacement_lines(report: Report) -> Iterator[Line]:
    if mended := [each.broken_seed for each in report.replacements if each.seed is not None]:
        seeds = wording.seeds(mended)
        yield f"\nThe pool is broken on {seeds}. This line moves only the students who", ""
        yield "have those. Put it at the top of assignment.toml, in place of any like it:\n", ""
        yield report.replacing_line, "cyan"
    if moved := [each.student for each in report.proposals if each.pooled and each.seed]:
        yield f"\nIn the roster, it moves {', '.join(moved)}.", ""
    if stranded := [each.broken_seed for each in report.replacements if each.seed is None]:
        yield f"\nNo sound variant was found for {wording.seeds(stranded)}. Mend the script.", "red"


def _proposal_lines(proposals: Sequence[Proposal], *, has_variants: bool) -> Iterator[Line]:
    if mended := [proposal for proposal in proposals if proposal.seed is not None]:
        place = "under [variants] in" if has_variants else "at the end of"
        yield f"\nThese students' variants are broken. For sound ones, put this {place}", ""
        yield f"assignment.toml{', in place of any lines they have' * has_variants}:\n", ""
        if not has_variants:
            yield "[variants]", "cyan"
        for proposal in mended:
            broken = " ".join(", ".join(proposal.problems).split())
            yield f"{variant_line(proposal)}  # seed {proposal.broken_seed} breaks {broken}", "cyan"
    if stranded := [proposal.student for proposal in proposals if proposal.seed is None]:
        yield f"\nNo sound variant was found for {', '.join(stranded)}. Mend the script.", "red"
