"""Reads the message catalogue, for a site or for the terminal."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from answertree.messages import Message

LANGUAGES = ("en", "es", "fr", "de", "zh", "ar")

Wording = str | dict[str, str]


@cache
def catalogue(language: str) -> dict[str, Wording]:
    """Return every wording of one language by its full key."""
    folder = files("answertree.messages") / language
    areas = sorted(folder.iterdir(), key=lambda area: area.name) if folder.is_dir() else []
    return {
        f"{area.name.removesuffix('.json')}.{name}": wording
        for area in areas
        for name, wording in json.loads(area.read_text(encoding="utf-8")).items()
    }


def sentence(language: str, key: str, params: Mapping[str, object]) -> str:
    """Of the plural forms this knows only "one" and "other"; the page knows them all."""
    wording = catalogue(language).get(key) or catalogue("en")[key]
    if isinstance(wording, dict):
        wording = wording["one" if params["count"] == 1 and "one" in wording else "other"]
    return wording.format_map(params)


def english(message: Message) -> str:
    return sentence("en", message.key, dict(message.params))
