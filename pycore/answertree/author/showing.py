"""Hints, pictures, plots and downloads. All are HTML, which a script could print itself."""

import base64
import html
import re
from typing import TYPE_CHECKING, Any

from answertree.author.misuse import Misuse
from answertree.problem import current

_LARGEST_DOWNLOAD = 500_000  # bytes; it must fit in what a run may print


class _PlotOnCall:
    """Draw functions and shapes as SVG. Only a site that plots carries the code behind this."""

    def __call__(self, *items: Any, **options: Any) -> Any:
        from answertree.author.plotting import plot

        return plot(*items, **options)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # the guard looks at any name that a student types
            raise AttributeError(name)
        from answertree.author.plotting import plot

        return getattr(plot, name)


if TYPE_CHECKING:
    from answertree.author.plotting import plot as plot
else:
    plot = _PlotOnCall()


def hint(text: str, *, label: str | None = None) -> None:
    """Offer `text` (HTML and mathematics, as for `print`), hidden until the student opens it."""
    summary = "<summary>" if label else '<summary data-say="author.hint">Hint'
    opening = as_markup(f'<details class="hint">{summary}') + (label or "")
    print(f"{opening}{as_markup('</summary><div>')}{text}{as_markup('</div></details>')}")


def picture(source: str, description: str) -> None:
    """Show a file that lies beside the script, or SVG markup.

    `description` is what a screen reader says in its place.
    """
    if not description.strip():
        raise Misuse("A picture needs a description, for students who cannot see it.")
    start = source.find("<svg")
    if start < 0:
        print(as_markup(f'<img src="{_attribute(source)}" alt="{_attribute(description)}">'))
    else:
        markup = " ".join(source[start:].split("\n"))
        opening = as_markup(f'<div role="img" aria-label="{_attribute(description)}">')
        print(f"{opening}{markup}{as_markup('</div>')}")


def download(name: str, text: str) -> None:
    """Offer `text` as a file called `name`, such as a student's own data."""
    if not re.fullmatch(r'[^\\/:*?"<>|\x00-\x1f]+\.\w+', name):
        raise Misuse(f'A download needs a plain file name, such as "data.csv", not {name!r}.')
    if not isinstance(text, str):
        raise Misuse(f"A download holds text, not a {type(text).__name__}.")
    # Without the mark, Excel reads a table as Windows-1252.
    is_table = name.lower().endswith((".csv", ".tsv"))
    content = text.encode("utf-8-sig" if is_table and not text.isascii() else "utf-8", "replace")
    if len(content) > _LARGEST_DOWNLOAD:
        raise Misuse(f"{name} has {len(content)} bytes; a download holds {_LARGEST_DOWNLOAD}.")
    if current():
        address = f"data:text/plain;charset=utf-8;base64,{base64.b64encode(content).decode()}"
        print(
            as_markup(f'<a download="{_attribute(name)}" href="{address}">{_attribute(name)}</a>')
        )
    else:
        print(f"{name}:\n{text}")


def as_markup(markup: str) -> str:
    """Return a helper's own HTML, which must not be taken for an echo of an answer like `x < 2`."""
    if running := current():
        running.echoes.markup.add(markup)
    return markup


def _attribute(text: str) -> str:
    return html.escape(text).replace("$", "&#36;")  # a dollar would open a formula
