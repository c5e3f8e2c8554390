"""Formulas for a viewer that runs no script, such as a course system's preview of a page."""

from collections.abc import Sequence
from typing import Any

from answertree.teaching.jobs import Job, Rounds, Runtime, Setup
from answertree.teaching.wire import to_json

Formula = tuple[str, bool]  # its TeX, and whether it is displayed
Content = Formula | str  # a string is typed text, with formulas in it

_KATEX = Setup(Runtime.KATEX)


def typeset(contents: Sequence[Content]) -> Rounds[dict[Content, str]]:
    """Return each as HTML with MathML, but for what KaTeX refuses or cannot finish."""
    results: list[Any] = []
    yield [Job(_KATEX, to_json({"mathml": contents}), results.append)]
    made = results[0] if isinstance(results[0], list) else []
    return {content: markup for content, markup in zip(contents, made, strict=False) if markup}
