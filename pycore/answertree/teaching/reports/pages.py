"""What the feedback pages and the class report share."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from answertree.messages.catalogue import LANGUAGES, sentence
from answertree.problem.blanks import filled
from answertree.teaching.grading.records import clip, figure
from answertree.teaching.grading.results import Part
from answertree.teaching.jobs import Rounds
from answertree.teaching.reports.markup import Renderer, formula, script_html, typed


class Pages:
    def __init__(
        self, renderer: Renderer, pictures: Mapping[str, Path], language: str = "en"
    ) -> None:
        language = language.partition("-")[0].lower()
        language = language if language in LANGUAGES else "en"
        self._with_mathml = renderer.with_mathml
        self._finish = partial(renderer.finish, files=pictures, language=language)
        self._templates = Environment(
            loader=PackageLoader("answertree.teaching.reports"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.filters.update(
            figure=figure,
            percent=_percent,
            clip=clip,
            script_html=script_html,
            formula=formula,
            typed=typed,
            with_answers=with_answers,
            with_numbers=_with_numbers,
        )
        self._templates.globals.update(language=language, say=partial(say, language), zip=zip)

    def render(self, template: str, **values: Any) -> Rounds[bytes]:
        page = yield from self._with_mathml(self._templates.get_template(template).render(values))
        return self._finish(page).encode(errors="replace")


def _percent(share: float) -> str:
    """
    >>> _percent(0.984), _percent(0.998), _percent(1)
    ('98%', '99.8%', '100%')
    """
    whole = round(100 * share)
    return f"{figure(100 * share, 100) if whole in (0, 100) else whole}%"


def with_answers(part: Part) -> str:
    number = "<small>[{}]</small>&nbsp;" if len(part.blanks) > 1 else ""
    answers = enumerate((blank.answer or "…" for blank in part.blanks), 1)
    return filled(part.question, [f"{number.format(n)}<u>{answer}</u>" for n, answer in answers])


def _with_numbers(part: Part) -> str:
    return filled(part.question, [f"<b>[{n + 1}]</b>" for n in range(len(part.blanks))])


def say(language: str, key: str, params: Mapping[str, object] | None = None) -> str:
    """A notice comes from a child process, so one that makes no sense is left out."""
    with suppress(KeyError):
        return sentence(language, key, params or {})
    return ""
