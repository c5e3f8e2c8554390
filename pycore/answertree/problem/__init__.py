"""Runs a problem script on a student's answers: output, prompts, verdict and score."""

from answertree.problem.markup import formulas
from answertree.problem.program import included_modules, sources
from answertree.problem.results import (
    AskedBlank,
    Case,
    MarkedBlank,
    Marks,
    Output,
    Prompt,
    Run,
    Script,
    Status,
)
from answertree.problem.runner import run
from answertree.problem.running import Halt, Running, current
from answertree.problem.syntax import imports

__all__ = [
    "AskedBlank",
    "Case",
    "Halt",
    "MarkedBlank",
    "Marks",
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
