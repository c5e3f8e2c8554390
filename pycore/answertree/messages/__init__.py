"""Sentences as data, so that each host can say them in its reader's language.

The catalogue lies beside this file: `<language>/<area>.json` maps `name` to the wording of the
key `<area>.<name>`. A wording is a string with `{placeholders}`, or an object of plural forms
(`one`, `other`, ...) chosen by the `count` parameter.
"""

from dataclasses import dataclass
from typing import TypedDict


class MessageJson(TypedDict):
    key: str
    params: dict[str, str | int]


@dataclass(frozen=True, slots=True)
class Message:
    key: str
    params: tuple[tuple[str, str | int], ...] = ()

    def as_json(self) -> MessageJson:
        return {"key": self.key, "params": dict(self.params)}


def say(key: str, /, **params: str | int) -> Message:
    return Message(key, tuple(sorted(params.items())))


class Refusal(ValueError):
    """Input that cannot be used, with the sentence that tells its owner why."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
