"""Finds a student's text in what a script prints, so that it shows as typed.

Scripts build their output with ordinary strings, so nothing marks which characters came from an
answer. We look for the answer's likely spellings, and pass over what the author wrote.
"""

import re
import string
from collections.abc import Iterator

from answertree.problem.masks import MASKS
from answertree.problem.program import Program
from answertree.problem.templates import constants, literal_spans

_MATTERS = re.compile(r"""[<>&$\\%#{}]|["'].*=""", re.DOTALL)
_MATTERS_IN_PART = re.compile(r"[<&$]|\\[(\[]")
_FRAGMENT = re.compile(r"</?\w+|&#?\w+;")
_SEPARATORS = ("\n", ",", ";", "=", None)
_TEX_SYNTAX = "\\{}&"
_MOST_PARTS = 200  # each costs a search of all later output
# Unlike `str.lower`, this never changes a string's length.
_FOLD = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


class Echoes:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._spellings: set[str] = set()
        self.typeset: set[str] = set()  # TeX that sympy has written during the run
        self.markup: set[str] = set()  # HTML that the helpers have written

    def __bool__(self) -> bool:
        return bool(self._spellings)

    def add(self, answer: str) -> None:
        if _MATTERS.search(answer):
            self._spellings.update(s.translate(_FOLD) for s in _spellings(answer.strip()))

    def mask(self, text: str, line: int) -> str:
        """Return `text`, printed by `line`, with the student's special characters masked."""
        folded = text.translate(_FOLD)
        echoes = [span for spelling in self._spellings for span in _find(spelling, folded)]
        if not echoes:
            return text
        authors = self._accounted_for(text, line)
        characters = list(text)
        for start, end in echoes:
            kept = "{}" if _braces_are_tex(text, start, end) else ""
            for index in range(start, end):
                if authors[index] <= end - start and text[index] not in kept:
                    characters[index] = MASKS.get(text[index], text[index])
        return "".join(characters)

    def _accounted_for(self, text: str, line: int) -> list[int]:
        """Return, for each character, the length of the longest text of the author's around it."""
        authors = [0] * len(text)
        for constant in sorted(constants(self._program) | self.markup, key=len):
            for start, end in _find(constant, text):
                authors[start:end] = [len(constant)] * len(constant)
        for tex in self.typeset:
            for start, end in _find(tex, text):
                for index in range(start, end):
                    if text[index] in _TEX_SYNTAX:
                        authors[index] = max(authors[index], len(tex))
        for start, end in literal_spans(self._program, line, text):
            authors[start:end] = [len(text) + 1] * (end - start)
        return authors


def _spellings(answer: str) -> Iterator[str]:
    parts = [part.strip() for separator in _SEPARATORS for part in answer.split(separator)]
    parts += _FRAGMENT.findall(answer)
    telling = [part for part in dict.fromkeys(parts) if _MATTERS_IN_PART.search(part)]
    for text in (answer, *telling[:_MOST_PARTS]):
        words = text.split()
        yield from (text, text.upper(), text.lower(), text[::-1], repr(text)[1:-1])
        yield from ("".join(words), " ".join(words), text.replace("^", "**"))


def _find(part: str, text: str) -> Iterator[tuple[int, int]]:
    start = text.find(part) if part else -1
    while start >= 0:
        yield start, start + len(part)
        start = text.find(part, start + len(part))


def _braces_are_tex(text: str, start: int, end: int) -> bool:
    """Whether the braces are balanced and all of them group, as in `x^{10}`."""
    depth = 0
    for index in range(start, end):
        depth += (text[index] == "{") - (text[index] == "}")
        if depth < 0 or (text[index] == "{" and not text.endswith(("^", "_"), 0, index)):
            return False
    return depth == 0
