"""Runs a script written inline in a test."""

from textwrap import dedent

from answertree.problem import Run, Script, run


def play(code: str, *answers: str, seed: int = 1, finish: bool = False, guard: bool = True) -> Run:
    script = Script(dedent(code).removeprefix("\n"), guarded=guard)
    return run(script, seed, answers, finish=finish)


def notice(result: Run) -> str | None:
    return result.notice.key.removeprefix("problem.") if result.notice else None
