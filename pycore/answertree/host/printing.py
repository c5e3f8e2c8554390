"""How every command prints things."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click


def warn(*warnings: str) -> None:
    for warning in warnings:
        click.echo(f"{click.style('Warning:', fg='yellow')} {warning}", err=True)


def printable(text: str) -> str:
    """Escape what standard output cannot carry: a pipe on Windows lacks most names and signs."""
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)


@contextmanager
def progress_bar(length: int) -> Iterator[Callable[[str, int], None]]:
    """Yield a function that takes the stage, and how many more of about `length` steps are done."""
    hidden = not (length and sys.stderr.isatty())
    with click.progressbar(length=length, show_pos=True, file=sys.stderr, hidden=hidden) as bar:

        def advance(stage: str, done: int) -> None:
            bar.label, bar.length = stage, max(length, bar.pos + done)
            bar.update(done)
            bar.render_progress()  # `update` shows nothing for a new stage alone

        yield advance
