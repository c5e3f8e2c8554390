"""What is not yet an answer, as JSON: drafts, and paths that wait for the student's choice."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from answertree.files.saved import Draft, Rival, SavedProblem
from answertree.files.values import (
    as_answer,
    as_text,
    as_texts,
    as_whole,
    question_json,
    read_question,
)
from answertree.tree import MAX_DEPTH

UNDECIDED_KEYS = frozenset({"drafts", "stranded", "rivals", "seen"})

Placed = tuple[tuple[str, ...], Draft]


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:12]


def undecided_json(problem: SavedProblem) -> dict[str, Any]:
    rivals = [
        {"answers": rival.answers, "at": rival.at, "fromFile": rival.from_file}
        for rival in problem.rivals
    ]
    return {
        "drafts": _drafts_json(problem.drafts.items()) or None,
        "stranded": _drafts_json(problem.stranded) or None,
        "rivals": rivals or None,
        "seen": dict(problem.seen) or None,
    }


def with_undecided(problem: SavedProblem, source: dict[str, Any]) -> SavedProblem:
    drafts = dict(map(_signed, [*problem.drafts.items(), *_read_drafts(source.get("drafts"))]))
    stranded = tuple(map(_signed, _read_drafts(source.get("stranded"))))
    rivals = tuple(
        Rival(answers, as_whole(entry.get("at")), entry.get("fromFile") is True)
        for entry in _objects(source.get("rivals"))
        if 0 < len(answers := as_texts(entry.get("answers"))) <= MAX_DEPTH
    )
    known = source["seen"] if isinstance(source.get("seen"), dict) else {}
    seen = {tab: as_whole(at) for tab, at in known.items()}
    for _, draft in (*drafts.items(), *stranded):
        seen[draft.tab] = max(draft.at, seen.get(draft.tab, 0))
    return replace(problem, drafts=drafts, stranded=stranded, rivals=rivals, seen=seen)


def _drafts_json(drafts: Iterable[Placed]) -> list[dict[str, Any]]:
    return [
        {"above": above, "text": draft.text, "at": draft.at, "tab": draft.tab}
        | {"refused": draft.refused, **question_json(draft.question)}
        for above, draft in drafts
    ]


def _read_drafts(source: Any) -> list[Placed]:
    return [
        (above, _read_draft(entry))
        for entry in _objects(source)
        if entry.get("text") is not None and len(above := as_texts(entry.get("above"))) < MAX_DEPTH
    ]


def _read_draft(entry: dict[str, Any]) -> Draft:
    text, at, refused = as_answer(entry["text"]), as_whole(entry.get("at")), entry.get("refused")
    return Draft(text, read_question(entry), at, refused is True, as_text(entry.get("tab")))


def _signed(placed: Placed) -> Placed:
    """Name an older file's draft by its content, so that it is known when it comes again."""
    above, draft = placed
    return placed if draft.tab else (above, replace(draft, tab=fingerprint(above, draft.text)))


def _objects(source: Any) -> list[dict[str, Any]]:
    return [each for each in source if isinstance(each, dict)] if isinstance(source, list) else []
