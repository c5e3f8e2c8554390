"""`answertree run`: plays one problem in the terminal."""

import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from answertree.files import Assignment, Problem, derive_seed
from answertree.host.commands.options import native_option
from answertree.host.commands.run import terminal
from answertree.host.engines.engine import Engine
from answertree.host.printing import warn
from answertree.problem import Script, Status
from answertree.teaching.checking.findings import Role, script_of
from answertree.teaching.errors import UserError
from answertree.teaching.jobs import Limits
from answertree.teaching.playing import Played, Player
from answertree.teaching.source import Source, load
from answertree.teaching.source.loading import load_script


@click.command("run")
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--seed",
    default="1",
    show_default=True,
    help="A number, or any text. The salt, pool and variants are not applied.",
)
@click.option(
    "--answer",
    "answers",
    metavar="TEXT",
    multiple=True,
    help="The next answer, as a student would type it. With none, a terminal asks for them.",
)
@click.option("--problem", metavar="ID", help="Which problem of a folder or a problem set.")
@click.option(
    "--script",
    "role",
    type=click.Choice([role.value for role in Role]),
    default="student",
    show_default=True,
    help="Which of that problem's scripts.",
)
@click.option("--no-guard", is_flag=True, help="Let any text reach eval and sympify.")
@click.option(
    "--time-limit",
    type=click.FloatRange(0, 86_400, min_open=True),
    metavar="SECONDS",
    help="For one run.  [default: the assignment's, or 10]",
)
@native_option
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def command(
    source: Path,
    seed: str,
    answers: tuple[str, ...],
    problem: str | None,
    role: str,
    no_guard: bool,
    time_limit: float | None,
    native: bool,
    as_json: bool,
) -> None:
    """Play one problem in the terminal.

    SOURCE is a script, or a folder or problem set with --problem.
    """
    if not seed.strip():
        raise UserError("--seed is empty. Give a number, or any text.")
    loaded = _load(source)
    warn(*_about_the_pool(loaded.assignment, seed))
    script = _script(_problem(loaded.assignment, problem), role)
    script = replace(script, guarded=script.guarded and not no_guard)
    alone = Problem(script.name, script, grading=script if role == "grading" else None)
    limits = Limits(time_limit or loaded.assignment.time_limit)
    with Engine(native=native, workers=1) as engine:
        assignment = replace(loaded.assignment, problems=(alone,))
        placement = engine.place(replace(loaded, assignment=assignment))
        warn(*placement.notes)
        player = Player(placement.setups(limits)[0], derive_seed(seed))

        def play(given: Sequence[str]) -> Played:
            return engine.drive(player.play(given))

        if not answers and not as_json and sys.stdin and sys.stdin.isatty():
            terminal.show_verdict(terminal.converse(play))
            return
        played = play(answers)
    if as_json:
        click.echo(json.dumps(_as_json(played)))
    else:
        terminal.show_transcript(played)
        terminal.show_verdict(played)
    if (unused := len(answers) - len(played.inputs)) > 0:
        click.echo(f"The script did not ask for the last {unused} of the answers.", err=True)


def _load(source: Path) -> Source:
    if source.is_dir() or source.suffix.lower() == ".json":
        return load(source)
    return load_script(source)  # whatever its name ends with


def _about_the_pool(assignment: Assignment, seed: str) -> list[str]:
    """Without a pool an ID is usually its own seed, so a teacher may well have typed one."""
    if not assignment.pool or derive_seed(seed) in assignment.seeds:
        return []
    own = assignment.seed_for(seed)
    return [f"No student gets this seed. For what the ID {seed} gets, give --seed {own}."]


def _problem(assignment: Assignment, wanted: str | None) -> Problem:
    problems = {problem.id: problem for problem in assignment.problems}
    if wanted is None and len(problems) == 1:
        return assignment.problems[0]
    if wanted is None or wanted not in problems:
        cause = f"There is no problem {wanted!r}." if wanted else "There are several problems."
        raise UserError(f"{cause} Choose one with --problem: {', '.join(problems)}.")
    return problems[wanted]


def _script(problem: Problem, role: str) -> Script:
    if chosen := script_of(problem, Role(role)):
        return chosen
    raise UserError(f"The problem {problem.id!r} has no separate {role} script.")


def _as_json(played: Played) -> dict[str, object]:
    detail = played.traceback if played.status == Status.ERROR else ""
    return {
        "status": played.status,
        "score": played.score,
        "output": "".join(map(terminal.as_lines, played.questions)) + played.closing,
        "message": detail or played.message,
        "inputs": played.inputs,
    } | ({"blanks": played.blanks} if any(played.blanks) else {})
