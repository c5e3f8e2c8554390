"""The phrases of a report, for the command and the desk."""

from collections.abc import Sequence

from answertree.teaching.checking.session import ProblemReport, Report

_SEEDS_SHOWN = 6


def summary(reports: Sequence[Report]) -> str:
    faults = sum(report.count(faults=True) for report in reports)
    warnings = sum(report.count(faults=False) for report in reports)
    return f"{_some(faults, 'fault')} and {_some(warnings, 'warning')}.".capitalize()


def tally(each: ProblemReport) -> str:
    text = f"{_some(each.seeds, 'seed')}, {_some(each.variants, 'variant')}, {each.solved} solved"
    kinds = dict.fromkeys(verdict.example.kind for verdict in each.waived)
    return f"{text}; waived: {', '.join(kinds)}" if kinds else text


def seeds(some: Sequence[int]) -> str:
    listed = ", ".join(map(str, some[:_SEEDS_SHOWN]))
    more = len(some) - _SEEDS_SHOWN
    return f"seed{'s' * (len(some) > 1)} {listed}" + (f" and {more} more" if more > 0 else "")


def _some(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'s' * (count != 1)}"
