"""What the feedback pages and the class report share."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from answertree.messages.catalogue import LANGUAGES, sentence
from answertree.teaching.grading.records import clip, figure
from answertree.teaching.reports.markup import Renderer, formula, script_html, typed
from answertree.teaching.site import Kit
from answertree.teaching.source import Source


class Pages:
    def __init__(self, source: Source, kit: Kit, language: str = "en") -> None:
        language = language.partition("-")[0].lower()
        language = language if language in LANGUAGES else "en"
        self._finish = partial(
            Renderer(kit).finish, files=source.released_pictures, language=language
        )
        self._templates = Environment(
            loader=PackageLoader("answertree.teaching.reports"),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.filters.update(
            figure=figure, clip=clip, script_html=script_html, formula=formula, typed=typed
        )
        self._templates.globals.update(
            assignment=source.assignment, language=language, say=partial(_say, language), zip=zip
        )

    def render(self, template: str, **values: Any) -> bytes:
        page = self._templates.get_template(template).render(values)
        return self._finish(page).encode(errors="replace")


def _say(language: str, key: str, params: Mapping[str, object] | None = None) -> str:
    """A notice comes from a child process, so one that makes no sense is left out."""
    with suppress(KeyError):
        return sentence(language, key, params or {})
    return ""
