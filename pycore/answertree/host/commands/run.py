"""`answertree run`: plays one problem in the terminal."""

import html
import json
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from answertree.fields import Field, Kind, Unreadable, editable, group, options, read
from answertree.files import Assignment, Problem, derive_seed
from answertree.host.commands.options import native_option
from answertree.host.engines.engine import Engine
from answertree.host.printing import printable, warn
from answertree.messages.catalogue import english
from answertree.problem import Script, Status
from answertree.teaching.errors import UserError
from answertree.teaching.jobs import Limits
from answertree.teaching.playing import Played, Player
from answertree.teaching.source import Source, load
from answertree.teaching.source.loading import load_script

Blanks = list[dict[str, Any]]

_PLOT = re.compile(r'<svg data-plot[^>]*? aria-label="([^"]*)".*?</svg>')
_DOWNLOAD = re.compile(r'<a download="([^"]*)" href="data:.*?</a>')
_VERDICTS = {
    Status.CORRECT: ("Correct", "green"),
    Status.WRONG: ("Wrong", "red"),
    Status.WAITING: ("Waiting for an answer", "yellow"),
    Status.ERROR: ("Error in the script", "magenta"),
}
_HINTS = {
    Kind.MATRIX: "a matrix, such as 1 2; 3 4",
    Kind.TEXTAREA: "several lines; end with an empty one",
    Kind.CHECKBOX: "yes or no",
}


@click.command("run")
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@click.option("--seed", default="1", show_default=True, help="A number, or any student ID.")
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
    type=click.Choice(["student", "grading", "solution"]),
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
        raise UserError("--seed is empty. Give a number or a student's ID.")
    loaded = _load(source)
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
            _show_verdict(_converse(play))
            return
        played = play(answers)
    if as_json:
        click.echo(json.dumps(_as_json(played)))
    else:
        _show_transcript(played)
        _show_verdict(played)
    if (unused := len(answers) - len(played.inputs)) > 0:
        click.echo(f"The script did not ask for the last {unused} of the answers.", err=True)


def _load(source: Path) -> Source:
    if source.is_dir() or source.suffix.lower() == ".json":
        return load(source)
    return load_script(source)  # whatever its name ends with


def _problem(assignment: Assignment, wanted: str | None) -> Problem:
    problems = {problem.id: problem for problem in assignment.problems}
    if wanted is None and len(problems) == 1:
        return assignment.problems[0]
    if wanted is None or wanted not in problems:
        cause = f"There is no problem {wanted!r}." if wanted else "There are several problems."
        raise UserError(f"{cause} Choose one with --problem: {', '.join(problems)}.")
    return problems[wanted]


def _script(problem: Problem, role: str) -> Script:
    script = {"student": problem.script, "grading": problem.grading, "solution": problem.solution}
    if chosen := script[role]:
        return chosen
    raise UserError(f"The problem {problem.id!r} has no separate {role} script.")


def _as_json(played: Played) -> dict[str, object]:
    detail = played.traceback if played.status == Status.ERROR else ""
    return {
        "status": played.status,
        "score": played.score,
        "output": "".join(map(_as_lines, played.questions)) + played.closing,
        "message": detail or played.message,
        "inputs": played.inputs,
    } | ({"blanks": played.blanks} if any(played.blanks) else {})


def _converse(play: Callable[[Sequence[str]], Played]) -> Played:
    answers: list[str] = []
    while (played := play(answers)).status == Status.WAITING:
        _show(played.questions[-1])
        try:
            if blanks := played.blanks[-1]:
                answers.append(_ask_blanks(blanks, play, answers))
            else:
                answers.append(_ask(played.last_field()))
        except EOFError:
            click.echo()
            break
    return played


def _ask_blanks(blanks: Blanks, play: Callable[[Sequence[str]], Played], before: list[str]) -> str:
    """Ask for each blank, and again for those that could not be read."""
    texts, wanted = [""] * len(blanks), list(range(len(blanks)))
    while wanted:
        for position in wanted:
            blank = blanks[position]
            prompt = f"[{position + 1}] {blank['label']}".rstrip()
            texts[position] = _lines(f"{printable(prompt)} > ", several=blank["severalLines"])
        marked = play([*before, group.joined(texts)]).blanks[len(before)]
        _show_marks(marked)
        wanted = [position for position, blank in enumerate(marked) if blank.get("slip")]
    return group.joined(texts)


def _lines(prompt: str, *, several: bool) -> str:
    lines = [input(prompt)]
    while several and lines[-1]:
        lines.append(input("> "))
    return "\n".join(lines).rstrip("\n")


def _show_marks(blanks: Blanks) -> None:
    for number, blank in enumerate(blanks, 1):
        if "text" in blank:
            typed = click.style("; ".join(blank["text"].splitlines()), bold=True)
            _show(f"[{number}] > {typed}  {blank['message']}")


def _ask(field: Field) -> str:
    if hint := " / ".join(options(field)) or _HINTS.get(field.kind):
        click.secho(f"({hint})", dim=True)
    while True:
        typed = _lines("> ", several=field.kind is Kind.TEXTAREA)
        try:
            read(field, typed)
        except Unreadable as slip:
            click.secho(english(slip.message), fg="yellow")
        else:
            return typed


def _show_transcript(played: Played) -> None:
    for question, entry, blanks in zip(played.questions, played.inputs, played.blanks, strict=True):
        _show(question)
        if blanks and "text" in blanks[0]:
            _show_marks(blanks)
        elif entry["ready"]:
            lines = editable(Kind(entry["type"]), entry["value"]).split("\n")
            _show(click.style("\n".join(f"> {line}" for line in lines), bold=True))


def _show_verdict(played: Played) -> None:
    _show(played.closing)
    _show(
        played.traceback if played.status == Status.ERROR and played.traceback else played.message
    )
    words, colour = _VERDICTS[Status(played.status)]
    click.secho(f"{words}. Score: {played.score:g}", fg=colour, bold=True)


def _show(text: str) -> None:
    click.echo(printable(_as_lines(_in_short(text))), nl=False)


def _in_short(text: str) -> str:
    """A plot and a download are kilobytes of markup; `--json` has them whole."""
    text = _PLOT.sub(lambda found: f"[Plot: {html.unescape(found[1])}]", text)
    return _DOWNLOAD.sub(lambda found: f"[Download: {html.unescape(found[1])}]", text)


def _as_lines(text: str) -> str:
    return text if text.endswith("\n") or not text else f"{text}\n"
