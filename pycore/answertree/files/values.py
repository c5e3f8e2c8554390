"""Single values out of JSON that anyone may have written."""

import json
from collections.abc import Collection, Mapping
from typing import Any

from answertree.fields import Field, Kind, parse_tag
from answertree.files.saved import Question

# JavaScript's largest exact integer: the page passes these numbers through.
_MAX_WHOLE = 2**53
_KINDS = frozenset(Kind)


def as_answer(value: Any) -> str:
    """Spell an answer as `input()` would return it, though a tool stored a number or a list."""
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else ""


def as_texts(value: Any) -> tuple[str, ...]:
    return tuple(map(as_answer, value)) if isinstance(value, list) else ()


def as_name(value: Any) -> str | None:
    """Read an id, which a tool may have turned into a number."""
    return (str(value).strip() or None) if type(value) in (str, int) else None


def as_whole(value: Any) -> int:
    return value if type(value) is int and 0 <= value < _MAX_WHOLE else 0


def unknown_keys(source: Mapping[str, Any], known: Collection[str]) -> dict[str, Any]:
    return {key: value for key, value in source.items() if key not in known}


QUESTION_KEYS = frozenset({"type", "parameters", "form", "line", "context", "digest"})


def read_question(source: Mapping[str, Any]) -> Question:
    name = as_text(source.get("type"))
    # Older files hold the line's comment as it stood, whatever it said.
    kind = Kind(name) if name in _KINDS else parse_tag(f"#{name}").kind
    return Question(
        Field(kind, as_texts(source.get("parameters")), as_text(source.get("form"))),
        as_whole(source.get("line")),
        as_text(source.get("context")),
        as_text(source.get("digest")),
    )


def question_json(question: Question) -> dict[str, Any]:
    optional = {"form": question.field.form, "digest": question.digest}
    return {
        "type": question.field.kind.value,
        "line": question.line,
        "context": question.context,
        "parameters": list(question.field.parameters),
        **{key: value for key, value in optional.items() if value},
    }
