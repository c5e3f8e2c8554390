"""One answer as the marker sees it. The HTML is a script's, and the page must sanitise it."""

import re
from collections.abc import Iterator, Mapping
from html import unescape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from answertree.messages import MessageJson
from answertree.teaching.grading.outcomes import STOPPED
from answertree.teaching.grading.results import Ending, Outcome, Part
from answertree.teaching.reports.markup import data_url
from answertree.teaching.reports.pages import say, with_answers

_PICTURE = re.compile(r"""(<(?:img|image)\b[^>]*?\b(?:src|href)\s*=\s*)("[^"]*"|'[^']*'|[^\s>]+)""")
_VERDICTS = {
    Ending.RIGHT: "Right",
    Ending.WRONG: "Wrong",
    Ending.UNFINISHED: "Unfinished",
    Ending.BROKEN: "The script failed",
    Ending.ABSENT: "Not in the file",
    Ending.BY_HAND: "",
    **{ending: f"The script {what}" for ending, what in STOPPED.items()},
}


def shown(outcome: Outcome, pictures: Mapping[str, Path]) -> dict[str, Any]:
    def carried(found: re.Match[str]) -> str:
        name = re.sub(r"^(\./)+", "", unescape(found[2].strip("\"'")))
        file = pictures.get(name) or pictures.get(unquote(name))
        return f'{found[1]}"{data_url(file)}"' if file else found[0]

    def drawn(html: str) -> str:
        return _PICTURE.sub(carried, html)

    is_partly = outcome.verdict is Ending.WRONG and outcome.score
    return {
        "verdict": "Partly right" if is_partly else _VERDICTS[outcome.verdict],
        "said": [drawn(each) for each in (outcome.closing, outcome.reason) if each],
        "notices": [*filter(None, (_notice(outcome.notice), outcome.error))],
        "parts": [
            {
                "question": drawn(with_answers(part)),
                "answer": None if part.blanks else _answer(part),
                "tex": part.tex,
                "blanks": [*_blanks(part)],
                "said": [*map(drawn, part.reasons)],
            }
            for part in outcome.parts
        ],
    }


def _answer(part: Part) -> str:
    if part.checkbox and part.answer:
        return "Ticked" if part.answer == "true" else "Not ticked"
    return part.answer


def _blanks(part: Part) -> Iterator[dict[str, Any]]:
    for number, blank in enumerate(part.blanks, 1):
        yield {
            "label": blank.label or f"Blank {number}",
            "answer": blank.answer and blank.figure + blank.answer,
            "score": blank.score,
            "said": blank.reason,
            "notice": _notice(blank.notice),
        }


def _notice(notice: MessageJson | None) -> str:
    return say("en", notice["key"], notice["params"]) if notice else ""
