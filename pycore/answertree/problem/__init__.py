"""Runs a problem script on a student's answers: output, prompts, verdict and score."""

from answertree.problem.markup import formulas
from answertree.problem.program import imports, included_modules, sources
from answertree.problem.results import Case, Output, Prompt, Run, Script, Status
from answertree.problem.runner import run
from answertree.problem.running import Running, current

__all__ = [
    "Case",
    "Output",
    "Prompt",
    "Run",
    "Running",
    "Script",
    "Status",
    "current",
    "formulas",
    "imports",
    "included_modules",
    "run",
    "sources",
]
