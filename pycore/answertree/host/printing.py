"""How every command prints things."""

import sys

import click


def warn(*warnings: str) -> None:
    for warning in warnings:
        click.echo(f"{click.style('Warning:', fg='yellow')} {warning}", err=True)


def printable(text: str) -> str:
    """Escape what standard output cannot carry: a pipe on Windows lacks most names and signs."""
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)
