"""Says where a mistake in the settings is, and what may have been meant."""

import difflib
import re
import tomllib
from collections.abc import Iterable
from typing import Any

Key = tuple[str | int, ...]  # ("problem", 2, "points") is the third problem's points

DUE_FORM = "a date and time with its offset from UTC, such as 2027-01-15T23:59:00-05:00"

_QUOTED_OR_SPACE = re.compile(
    r"""(?s)#[^\n]*|"{3}.*?"{3}|'{3}.*?'{3}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[^\S\n]"""
)
_SYNTAX_HINTS = (
    (r"^```", "Delete this line: it marks code in Markdown, and is no part of the file."),
    (r"[“”‘’„«»]", 'Use straight quotes ("), not curly ones.'),
    (r"=\s*(?!true|false)(?i:true|false|yes|no|on|off)\b", "Write true or false, in lower case."),
    (r"=\s*\d+,\d+", "Write a decimal point, not a comma."),
    (r'"[^"]*\\[^"]*"', "Put text that has backslashes in single quotes: '\\d+'."),
    (r"^\s*\[problem\]", "Start each problem with [[problem]], in double brackets."),
    (r"^\s*\[assignment\]", "Start each assignment with [[assignment]], in double brackets."),
    (r"^\s*due\s*=", f"Write {DUE_FORM}."),
    (r"^\s*\w+\s*:", "Write key = value, with an equals sign."),
    (r'^[^="#\[]*[@ ][^="\s]+\s*=', "Put the key in quotes."),
    (r"=\s*(?!true|false)(?:[^\W\d]|0\d)", "Put text in quotes."),
)


class Mistake(Exception):
    """A setting that cannot be used. Whoever read the file adds its name and the line."""

    def __init__(self, key: Key, complaint: str) -> None:
        super().__init__(complaint)
        self.key = key


def did_you_mean(word: str, known: Iterable[str]) -> str:
    spellings = {name.lower(): name for name in known}
    close = difflib.get_close_matches(word.lower(), spellings, n=1, cutoff=0.7)
    return f" Did you mean `{spellings[close[0]]}`?" if close else ""


def with_plain_spaces(text: str) -> str:
    """Mend the no-break spaces that come with text copied from a web page, outside quotes."""
    return _QUOTED_OR_SPACE.sub(lambda found: " " if found[0].isspace() else found[0], text)


def explain_syntax(text: str, error: tomllib.TOMLDecodeError) -> tuple[int, str]:
    """Return the line of a syntax error, and a complaint that quotes it."""
    lines = text.rstrip("\n").split("\n")
    reason, _, position = str(error).partition(" (at ")
    found = re.match(r"line (\d+)", position)
    number = min(int(found[1]), len(lines)) if found else _readable_lines(lines) + 1
    line = lines[number - 1].strip()
    if reason.startswith("Cannot overwrite"):
        heading = "[[assignment]]" if re.match("folder|weight", line) else "[[problem]]"
        hint = f"This key is set twice. Is a line {heading} missing above it?"
    else:
        hint = next((hint for pattern, hint in _SYNTAX_HINTS if re.search(pattern, line)), "")
    return number, f"cannot read `{line}`. {hint or reason + '.'}"


def line_of(text: str, key: Key) -> int:
    """Find where a key is set. `tomllib` keeps no positions, so ask it about ever more lines."""
    lines = text.split("\n")
    start = 0
    for end in range(1, len(lines) + 1):
        settings = _parsed(lines[:end])
        if settings is None:
            continue  # in the middle of a value that spans lines
        if _holds(settings, key):
            return next((n + 1 for n in range(start, end) if str(key[-1]) in lines[n]), start + 1)
        start = end
    return 1


def _readable_lines(lines: list[str]) -> int:
    return next(
        count for count in reversed(range(len(lines))) if _parsed(lines[:count]) is not None
    )


def _parsed(lines: list[str]) -> dict[str, Any] | None:
    try:
        return tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError:
        return None


def _holds(value: Any, key: Key) -> bool:
    try:
        for step in key:
            value = value[step]
    except (LookupError, TypeError):
        return False
    return True
