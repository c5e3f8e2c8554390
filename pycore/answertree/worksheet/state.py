"""What the browser stores for one student and assignment."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from answertree.files import (
    FORMAT_VERSION,
    BadFile,
    SavedProblem,
    parse_json,
    problem_json,
    read_problems,
)
from answertree.files.values import as_text, as_texts, as_whole
from answertree.messages import say
from answertree.worksheet.filing import Download


@dataclass(frozen=True, slots=True)
class StoredWork:
    problems: tuple[SavedProblem, ...]
    shelved: tuple[SavedProblem, ...]  # work on a problem or a variant that is not set just now
    applied: Mapping[str, int]  # for each tab, the last of its events that this state holds
    stopped: Mapping[str, str]
    finished: tuple[str, ...]
    download: Download
    copied: tuple[str, ...]  # digests of what was taken whole from other addresses, or from none
    answered: tuple[str, ...]  # addresses whose work the student has been asked about
    whole: bool = True  # False if some of the stored text could not be read


def write_state(state: StoredWork) -> str:
    stored = {
        "format": FORMAT_VERSION,
        "problems": [problem_json(problem) for problem in state.problems],
        "shelved": [problem_json(problem) for problem in state.shelved],
        "applied": state.applied,
        "stopped": state.stopped,
        "finished": state.finished,
        "download": asdict(state.download),
        "copied": state.copied,
        "answered": state.answered,
    }
    return json.dumps(stored, separators=(",", ":"))


def read_state(text: str) -> StoredWork:
    """Read a stored state, or raise `BadFile`."""
    stored = parse_json(text)
    if not isinstance(stored, dict) or not as_whole(stored.get("format")):
        raise BadFile(say("files.not_ours"))
    if stored["format"] > FORMAT_VERSION:
        raise BadFile(say("files.too_new"))
    current = read_problems(stored.get("problems"))
    shelf = read_problems(stored["shelved"]) if stored.get("shelved") else None
    shelved = shelf.problems if shelf else ()
    named = all(work.id and work.seed is not None for work in current.problems + shelved)
    return StoredWork(
        problems=current.problems,
        shelved=shelved,
        applied={tab: as_whole(seq) for tab, seq in _entries(stored.get("applied"))},
        stopped={key: as_text(reason) for key, reason in _entries(stored.get("stopped"))},
        finished=as_texts(stored.get("finished")),
        download=_read_download(dict(_entries(stored.get("download")))),
        copied=as_texts(stored.get("copied")),
        answered=as_texts(stored.get("answered")),
        whole=named and not current.notices and not (shelf and shelf.notices),
    )


def _read_download(source: dict[str, Any]) -> Download:
    at, content = as_whole(source.get("at")), as_text(source.get("content"))
    return Download(at, content, source.get("sure") is True)


def _entries(source: Any) -> list[tuple[str, Any]]:
    return list(source.items()) if isinstance(source, dict) else []
