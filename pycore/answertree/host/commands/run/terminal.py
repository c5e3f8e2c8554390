"""Shows a run in a terminal, and asks there for the answers that it waits for."""

import html
import re
from collections.abc import Callable, Sequence
from typing import Any

import click

from answertree.fields import Field, Kind, Unreadable, editable, group, options, read
from answertree.host.printing import printable
from answertree.messages.catalogue import english
from answertree.problem import Status
from answertree.teaching.playing import Played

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


def converse(play: Callable[[Sequence[str]], Played]) -> Played:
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


def show_transcript(played: Played) -> None:
    for question, entry, blanks in zip(played.questions, played.inputs, played.blanks, strict=True):
        _show(question)
        if blanks and "text" in blanks[0]:
            _show_marks(blanks)
        elif entry["ready"]:
            lines = editable(Kind(entry["type"]), entry["value"]).split("\n")
            _show(click.style("\n".join(f"> {line}" for line in lines), bold=True))


def show_verdict(played: Played) -> None:
    _show(played.closing)
    _show(
        played.traceback if played.status == Status.ERROR and played.traceback else played.message
    )
    words, colour = _VERDICTS[Status(played.status)]
    click.secho(f"{words}. Score: {played.score:g}", fg=colour, bold=True)


def _show(text: str) -> None:
    click.echo(printable(as_lines(_in_short(text))), nl=False)


def _in_short(text: str) -> str:
    """A plot and a download are kilobytes of markup; `--json` has them whole."""
    text = _PLOT.sub(lambda found: f"[Plot: {html.unescape(found[1])}]", text)
    return _DOWNLOAD.sub(lambda found: f"[Download: {html.unescape(found[1])}]", text)


def as_lines(text: str) -> str:
    return text if text.endswith("\n") or not text else f"{text}\n"
