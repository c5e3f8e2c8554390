"""Tells the author's part of an evaluated text from what a student may have put there.

A script can cut, join and rewrite an answer before evaluating it, so looking for the answer would
prove nothing. All of the text is taken to be the student's, unless it is shown to be the author's.
"""

import ast
import re
import sys
import unicodedata
from functools import cached_property, lru_cache
from types import FrameType

from answertree.problem.program import FILENAME, Program, called_name
from answertree.problem.running import Running, calling_line
from answertree.problem.templates import EVALUATORS, constants, evaluated_literals

_WORD = re.compile(r"[^\W\d]\w*")
_LETTERS = re.compile(r"[^\W\d_]+")
_REMOVERS = ("replace", "sub", "split", "maketrans")  # these can take letters out of a word


class Authorship:
    def __init__(self, running: Running, text: str) -> None:
        self._running = running
        self._text = text

    def wrote_all(self) -> bool:
        """Whether the text is one string constant, of the script or of a library at work."""
        if (calling_line(), self._text) in _literal_arguments(self._running.program):
            return True
        known = self._text in constants(self._running.program) or _is_library_constant(self._text)
        return known and not self._may_have_typed(self._text)

    def wrote(self, word: str) -> bool:
        """Whether only the call spells `word`, or else a constant there in full and no answer."""
        stem = _stem(word)
        own = " ".join(evaluated_literals(self._running.program, calling_line(), self._text))
        if 0 < _count(stem, self._text) <= _count(stem, own):
            return True
        for piece in self._pieces:
            if piece in (word, stem):
                if not self._may_have_typed(word):
                    return True
            elif not {word, stem}.isdisjoint(_WORD.findall(piece)) and not self._spelled(word):
                return True
        return False

    def declared(self, name: str) -> bool:
        """Whether the script has a constant such as "speed" or "speed, height"."""
        lists = (re.split(r"\s*,\s*", text) for text in constants(self._running.program))
        return any(name in names for names in lists)

    def breaks_out(self) -> bool:
        """Whether an answer escapes the brackets of a text such as f"({answer}) - {right}"."""
        text = _skeleton(self._text)
        return any(
            ("#" in answer and "#" in text) or (_reopens(answer) and _skeleton(answer) in text)
            for answer in self._running.given
        )

    @cached_property
    def _pieces(self) -> list[str]:
        pieces = (constant.strip() for constant in constants(self._running.program))
        return [piece for piece in pieces if piece and piece in self._text]

    @cached_property
    def _typed(self) -> str:
        return _fold(" ".join(self._running.given))

    def _may_have_typed(self, text: str) -> bool:
        if text.isidentifier():  # a bare word is easily put together from parts, in any order
            letters = "".join(_LETTERS.findall(_fold(text)))
            return self._spelled(letters) or _is_made_of(letters, _LETTERS.findall(self._typed))
        return all(self._spelled(word) for word in _WORD.findall(text))

    def _spelled(self, word: str) -> bool:
        """Whether the answers hold `word`, even across what the script might take out."""
        word = _fold(word)
        if len(word) == 1:
            return word in _WORD.findall(self._typed)
        letters, removable = "".join(_LETTERS.findall(word)), _removable(self._running.program)
        return any(_is_within(way, self._typed, removable) for way in (letters, letters[::-1]))


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()  # Python reads names in this form too


def _stem(word: str) -> str:
    return word.rstrip("0123456789")  # as in f"A{i}"


def _count(stem: str, text: str) -> int:
    return sum(_stem(word) == stem for word in _WORD.findall(unicodedata.normalize("NFKC", text)))


def _is_within(word: str, text: str, removable: frozenset[str]) -> bool:
    """Whether `text` has the letters of `word`, with no others between them but `removable`."""
    found = {0}  # how many letters each match under way has
    for letter in "".join(_LETTERS.findall(text)):
        if len(word) in found:
            break
        longer = {count + 1 for count in found if word[count] == letter}
        found = longer | (found if letter in removable else {0})
    return len(word) in found


def _is_made_of(word: str, parts: list[str]) -> bool:
    known, ends = set(parts), [0]
    for end in range(1, len(word) + 1):
        if any(word[start:end] in known for start in ends):
            ends.append(end)
    return ends[-1] == len(word)


@lru_cache(maxsize=256)
def _removable(program: Program) -> frozenset[str]:
    calls = (node for node in ast.walk(program.tree) if isinstance(node, ast.Call))
    arguments = [part for call in calls if called_name(call) in _REMOVERS for part in call.args]
    texts = (str(part.value) for part in arguments if isinstance(part, ast.Constant))
    return frozenset(_fold("".join(texts)))


def _skeleton(text: str) -> str:
    """Leave out what scripts commonly change before they evaluate an answer."""
    return re.sub(r"[\s*^]", "", text).casefold()


def _reopens(answer: str) -> bool:
    """Whether `answer` closes a bracket that it did not open, and then opens another."""
    depth = 0
    for character in answer:
        if depth < 0 and character in "([{":
            return True
        depth += (character in "([{") - (character in ")]}")
    return False


def _is_library_constant(text: str) -> bool:
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_code.co_filename != FILENAME:
        if str(frame.f_globals.get("__name__")).startswith("sympy.") and any(
            constant == text for constant in frame.f_code.co_consts if isinstance(constant, str)
        ):
            return True
        frame = frame.f_back
    return False


@lru_cache(maxsize=256)
def _literal_arguments(program: Program) -> frozenset[tuple[int, str]]:
    """Return the line and text of each call such as `eval("total")`."""
    found = set()
    for node in ast.walk(program.tree):
        match node:
            case ast.Call(args=[ast.Constant(value=str(text)), *_]):
                if called_name(node) in EVALUATORS:
                    found.add((node.lineno, text))
    return frozenset(found)
