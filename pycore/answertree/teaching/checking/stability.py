"""One seed must be one problem: in the page and in the grader, today and next week."""

import ast
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from answertree.problem.syntax import names_in, parsed
from answertree.teaching.checking.findings import Finding, Trouble, Weight, quote
from answertree.teaching.checking.trials import Trial, Trials

_CONTEXT = 20
_MAKE_SETS = {"set", "frozenset", "hash", "free_symbols", "atoms"}
UNSTABLE = (
    "Two runs of one seed differ: {}. Take all chance from `random`, and do not seed it yourself."
)
HASH_ORDER = (
    "With another hash seed, {}, so another Python, or a later page, may pose another problem."
    " Put `sorted` round each set."
)


def changes_between_runs(trials: Trials, trial: Trial, *, repeat: bool) -> Iterator[Finding]:
    """Compare `trial` with the opening run, which costs nothing, and perhaps with its repeat."""
    opening = trials.play(())
    if trial.stopped or opening.stopped:
        return
    change = difference(opening.transcript[:1], trial.transcript[:1])
    if not change and repeat:
        change = difference(trial.transcript, trials.play_afresh(trial.answers).transcript)
    if change:
        yield trials.finding(Trouble.UNSTABLE, Weight.FAULT, trial, UNSTABLE.format(change))


def difference(first: Sequence[str], second: Sequence[str]) -> str:
    """Quote the place where two transcripts part, or return nothing if they never do.

    >>> difference(["Add 2 and 3."], ["Add 2 and 5."])
    '“Add 2 and 3.” became “Add 2 and 5.”'
    """
    for a, b in zip_longest(first, second, fillvalue=""):
        if a != b:
            parting = next(i for i, (x, y) in enumerate(zip_longest(a, b)) if x != y)
            start = max(0, parting - _CONTEXT)
            lead = "…" if start else ""
            return f"{quote(lead + a[start:])} became {quote(lead + b[start:])}"
    return ""


def makes_sets(code: str) -> bool:
    """Say whether a script visibly makes anything whose order hangs on the hash seed."""
    module = parsed(code)
    literal = any(isinstance(node, ast.Set | ast.SetComp) for node in ast.walk(module))
    return literal or not _MAKE_SETS.isdisjoint(names_in(module))
