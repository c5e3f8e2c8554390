"""`#score` comments that the runner passes over, which would cost students partial credit."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator

from answertree.files import Problem
from answertree.problem.comments import read_score
from answertree.problem.program import Program, load
from answertree.teaching.checking.findings import Finding, Trouble, Weight, judge_of

_MEANT_AS_A_SCORE = re.compile(r"#\s*score\s*[=:]", re.IGNORECASE)
_INSIDE = "it is inside a function. Put it on the line that calls the function, or use award()."
_ALONE = "it has a line to itself. Put it at the end of the statement that fails."
_ON_THE_IF = "it is on the `if`. Put it on the `raise` below."
_NO_NUMBER = "it must be a number, such as 0.5 or 1/3. To compute a score, use award()."


def unused_scores(problem: Problem, seed: int) -> Iterator[Finding]:
    role = judge_of(problem)
    script = problem.grading or problem.script
    try:
        program = load(script.code)
    except SyntaxError:
        return  # reported by the run that meets it
    for line, reason in sorted({**dict(_on_an_if(program)), **dict(_unread(program))}.items()):
        message = f"The #score on line {line} has no effect: {reason}"
        yield Finding(Trouble.UNUSED_SCORE, Weight.WARNING, role, seed, (), message, message)


def _unread(program: Program) -> Iterator[tuple[int, str]]:
    in_functions = _lines_of(program.tree, ast.FunctionDef, ast.AsyncFunctionDef)
    failing = _lines_of(program.tree, ast.Raise, ast.Assert)
    for line, comment in _comments("\n".join(program.lines)):
        meant = _MEANT_AS_A_SCORE.match(comment)
        if read_score(comment) is None:
            if meant and line in failing:
                yield line, _NO_NUMBER
        elif line not in program.comments.scores:
            # Further off, it is more likely an assignment that has been commented out.
            if meant and failing & {line - 1, line + 1}:
                yield line, _ALONE
        elif line in in_functions:
            yield line, _INSIDE


def _on_an_if(program: Program) -> Iterator[tuple[int, str]]:
    scores = program.comments.scores
    for node in ast.walk(program.tree):
        if isinstance(node, ast.If) and scores.get(node.lineno):
            raising = (each for each in node.body if isinstance(each, ast.Raise))
            if any(each.lineno not in scores for each in raising):
                yield node.lineno, _ON_THE_IF


def _comments(code: str) -> Iterator[tuple[int, str]]:
    tokens = tokenize.generate_tokens(io.StringIO(code).readline) if "#" in code else ()
    return ((token.start[0], token.string) for token in tokens if token.type == tokenize.COMMENT)


def _lines_of(module: ast.Module, *kinds: type[ast.stmt]) -> set[int]:
    found = (node for node in ast.walk(module) if isinstance(node, kinds))
    return {line for node in found for line in range(node.lineno, (node.end_lineno or 0) + 1)}
