"""Hints and pictures. Both are plain HTML, which a script could as well print itself."""

import html

from answertree.author.misuse import Misuse


def hint(text: str, *, label: str | None = None) -> None:
    """Offer `text` (HTML and mathematics, as for `print`), hidden until the student opens it."""
    summary = f"<summary>{label}" if label else '<summary data-say="author.hint">Hint'
    print(f'<details class="hint">{summary}</summary><div>{text}</div></details>')


def picture(source: str, description: str) -> None:
    """Show a file that lies beside the script, or SVG markup.

    `description` is what a screen reader says in its place.
    """
    if not description.strip():
        raise Misuse("A picture needs a description, for students who cannot see it.")
    start = source.find("<svg")
    if start < 0:
        print(f'<img src="{_attribute(source)}" alt="{_attribute(description)}">')
    else:
        markup = " ".join(source[start:].split("\n"))
        print(f'<div role="img" aria-label="{_attribute(description)}">{markup}</div>')


def _attribute(text: str) -> str:
    return html.escape(text).replace("$", "&#36;")  # a dollar would open a formula
