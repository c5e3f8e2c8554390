"""The two kinds of comment that mean something: a field's tag, and `#score`."""

import io
import re
import tokenize
from collections.abc import Iterator

from answertree.fields import Field, parse_tag

_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?"
# Words may follow the number, but not more arithmetic: half of a formula would be a misreading.
_SCORE = re.compile(
    rf"\s*score\s*[=(:]\s*(?P<top>[-+]?{_NUMBER})"
    rf"(?:\s*/\s*(?P<bottom>{_NUMBER})|\s*(?P<percent>%))?"
    r"(?:\s*\)?\s*$|\s*[);]|,?\s+[^-+*/\s])",
    re.IGNORECASE,
)
_PLAIN = Field()


def clamp(score: float) -> float:
    """Return the nearest score from 0 to 1, and 0 for NaN."""
    return min(float(score), 1.0) if score > 0 else 0.0


def read_score(comment: str) -> float | None:
    for part in reversed(comment.split("#")):
        if found := _SCORE.match(part):
            divisor = 100.0 if found["percent"] else float(found["bottom"] or 1)
            return clamp(float(found["top"]) / divisor) if divisor else None
    return None


class Comments:
    """What the comments say about each line. One comment covers its whole statement."""

    def __init__(self, code: str) -> None:
        self.fields: dict[int, Field] = {}
        self.scores: dict[int, float] = {}
        if "#" in code:
            for statement in _statements(code):
                self._read(statement)

    def _read(self, statement: list[tokenize.TokenInfo]) -> None:
        comments = {t.start[0]: t.string for t in statement if t.type == tokenize.COMMENT}
        if not comments:
            return
        asking = {t.start[0] for t in statement if t.string == "input"}
        fields = {n: tag for n, text in comments.items() if (tag := parse_tag(text)) != _PLAIN}
        scores = {n: s for n, text in comments.items() if (s := read_score(text)) is not None}
        for line in range(statement[0].start[0], statement[-1].end[0] + 1):
            # A tag beside another `input()` of the same statement belongs to that call alone.
            if tagged := [n for n in fields if n == line or n not in asking]:
                self.fields[line] = fields[_nearest(tagged, line)]
            if scores:
                self.scores[line] = scores[_nearest(list(scores), line)]


def _nearest(lines: list[int], line: int) -> int:
    return next((n for n in lines if n >= line), lines[-1])


def _statements(code: str) -> Iterator[list[tokenize.TokenInfo]]:
    """Yield the tokens of each logical line, leaving out comments that stand alone."""
    statement: list[tokenize.TokenInfo] = []
    between = (tokenize.COMMENT, tokenize.NL, tokenize.INDENT, tokenize.DEDENT)
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        if token.type == tokenize.NEWLINE and statement:
            yield statement
            statement = []
        elif statement or token.type not in between:
            statement.append(token)
