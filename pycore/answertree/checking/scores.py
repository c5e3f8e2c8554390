"""`#score` comments that the runner passes over, which would cost students partial credit."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator

from answertree.checking.findings import Finding, Trouble, Weight, judge_of, script_of
from answertree.checking.syntax import parsed
from answertree.files import Problem
from answertree.problem.comments import read_score

_MEANT_AS_A_SCORE = re.compile(r"#\s*score\s*[=(]", re.IGNORECASE)
_INSIDE = "it is inside a function. Put it on the line that calls the function, or use award()."
_ALONE = "it has a line to itself. Put it at the end of the statement that fails."
_NO_NUMBER = "it must be a number, such as 0.5 or 1/3. To compute a score, use award()."


def unused_scores(problem: Problem, seed: int) -> Iterator[Finding]:
    role = judge_of(problem)
    script = script_of(problem, role)
    assert script is not None
    for line, reason in _unused(script.code):
        message = f"The #score on line {line} has no effect: {reason}"
        yield Finding(Trouble.UNUSED_SCORE, Weight.WARNING, role, seed, (), message, message)


def _unused(code: str) -> Iterator[tuple[int, str]]:
    code = code.replace("\r\n", "\n").replace("\r", "\n")
    module = parsed(code)
    if not module.body:
        return
    in_functions = _lines_of(module, ast.FunctionDef, ast.AsyncFunctionDef)
    failing = _lines_of(module, ast.Raise, ast.Assert)
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        if token.type != tokenize.COMMENT:
            continue
        line = token.start[0]
        if read_score(token.string) is None:
            if line in failing and _MEANT_AS_A_SCORE.search(token.string):
                yield line, _NO_NUMBER
        elif token.line.strip() == token.string.strip():
            # Not a statement that has been commented out, with its score.
            if line not in failing and _MEANT_AS_A_SCORE.match(token.string):
                yield line, _ALONE
        elif line in in_functions:
            yield line, _INSIDE


def _lines_of(module: ast.Module, *kinds: type[ast.stmt]) -> set[int]:
    found = (node for node in ast.walk(module) if isinstance(node, kinds))
    return {line for node in found for line in range(node.lineno, (node.end_lineno or 0) + 1)}
