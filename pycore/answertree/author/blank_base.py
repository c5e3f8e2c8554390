"""What every kind of blank shares: its right answer, its options, and how it is marked."""

import numbers
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypedDict, Unpack

from answertree import fields
from answertree.author.misuse import Misuse
from answertree.author.printed import stand_in_for
from answertree.fields import Field, Unreadable
from answertree.fields.lookalikes import plain, plain_line
from answertree.messages import Message, say
from answertree.messages.catalogue import english
from answertree.problem import AskedBlank
from answertree.problem.blanks import word_in


class Common(TypedDict, total=False):
    weight: float  # its share of the group, beside the other blanks' weights
    label: str  # what a screen reader calls it
    words: Iterable[str]  # taken in place of a value, in any letter case
    slips: Mapping[Any, str] | Iterable[tuple[Any, str]]  # wrong answers, each with its message
    example: Any  # a right answer, where a function or the script judges


@dataclass(frozen=True, slots=True)
class Judgement:
    score: float | None  # None until the script marks it
    notice: Message | None = None  # our sentence
    message: str = ""  # the author's


@dataclass(frozen=True, slots=True)
class Entry:
    """What stands in a blank. It has no value if it is empty or holds a slip."""

    text: str = ""
    value: Any = None
    slip: Message | None = None
    word: str | None = None

    @property
    def is_given(self) -> bool:
        return bool(self.text) and self.slip is None

    @property
    def is_only_a_word(self) -> bool:
        """Unlike "none", where that means the empty set."""
        return bool(self.word) and self.value is self.word


class Blank:
    """A place for one answer in the text of `ask_all`. Each kind overrides the first five methods.

    `right` is the right answer; or a function from the value to a bool, a score, or a score and a
    message; or None, which leaves the judging to `mark`.
    """

    def value(self, text: str) -> Any:
        """Return what the script gets for text that is no word, or raise `Unreadable`."""
        return fields.read(self.field, text)

    def expected(self, given: Any) -> Any:
        """Return the author's answer in the form that `judge` takes, or raise `Misuse`."""
        return given

    def judge(self, text: str, value: Any, right: Any) -> Judgement:
        return Judgement(float(value == right))

    def write(self, right: Any) -> str:
        """Return what a student would type to give `right`."""
        return str(right)

    def meaning(self, word: str) -> Any:
        """Return the value of one of `words`, where the kind has one: "none" may be a set."""
        return word

    def __init__(self, field: Field, right: Any, **common: Unpack[Common]) -> None:
        if unknown := sorted(common.keys() - Common.__optional_keys__):
            raise Misuse(f"This kind of blank has no option {unknown[0]!r}.")
        self.field = field
        self.weight = _weight(common.get("weight", 1))
        self.label = str(common.get("label", ""))
        words = common.get("words", ())
        listed = [words] if isinstance(words, str) else words
        self.words = tuple(filter(None, (plain_line(str(word)) for word in listed)))
        self.function: Callable[[Any], Any] | None = right if is_function(right) else None
        self.right = None if right is None or self.function else self._answer(right)
        example = common.get("example")
        self._example = self.right if example is None else self._answer(example)
        self._slips = [
            (wrong if is_function(wrong) else self._answer(wrong), str(message))
            for wrong, message in _pairs(common.get("slips", ()))
        ]

    def __str__(self) -> str:
        return stand_in_for(self)

    def __format__(self, specification: str) -> str:
        return format(str(self), specification)

    __repr__ = __str__  # so that it also stands in a printed list

    def asked(self) -> AskedBlank:
        right = "" if self._example is None else self._text(self._example)
        return AskedBlank(self.field, self.label, self.words, self.weight, right)

    def typed(self, given: Any) -> str:
        """Return what a student would type to give an author's value; text stays as it is."""
        if given is None or isinstance(given, str):
            return given or ""
        return self._text(self._answer(given))

    def entry(self, text: str) -> Entry:
        if not text:
            return Entry()
        if word := word_in(self.words, text):
            return Entry(text, self.meaning(word), word=word)
        try:
            fields.read(self.field, text)
            return Entry(text, self.value(text))
        except Unreadable as slip:
            return Entry(text, slip=slip.message)

    def judgement(self, entry: Entry) -> Judgement:
        if not entry.is_given:
            return Judgement(0.0)
        if self.function:
            found = _called(self.function, entry.value)
        else:
            found = Judgement(None) if self.right is None else self._against(entry, self.right)
        if found.score == 1 or found.message:
            return found
        known = (message for wrong, message in self._slips if self._is(entry, wrong))
        message = next(known, "")
        return replace(found, notice=None, message=message) if message else found

    def judged_against(self, entry: Entry, right: Any) -> Judgement:
        """`right` may come of a student's other answers, and be no answer at all: 1/0, say."""
        try:
            return self._against(entry, self._answer(right))
        except Misuse:
            return Judgement(0.0)

    def _answer(self, given: Any) -> Entry:
        word = word_in(self.words, plain(given)) if isinstance(given, str) else None
        try:
            return Entry(value=self.meaning(word) if word else self.expected(given), word=word)
        except Unreadable as slip:
            raise Misuse(f"{given!r} cannot answer this blank: {english(slip.message)}") from None

    def _text(self, answer: Entry) -> str:
        return answer.word or self.write(answer.value)

    def _against(self, entry: Entry, right: Entry) -> Judgement:
        if entry.is_only_a_word or right.is_only_a_word:
            return Judgement(float(entry.word == right.word))
        return self.judge(entry.text, entry.value, right.value)

    def _is(self, entry: Entry, wrong: Entry | Callable[[Any], Any]) -> bool:
        if isinstance(wrong, Entry):
            return self._against(entry, wrong).score == 1
        return _called(wrong, entry.value).score == 1


def is_function(given: object) -> bool:
    # A sympy polynomial can be called, and is an answer all the same.
    return callable(given) and not hasattr(given, "free_symbols")


def as_score(given: Any) -> float:
    """Return a bool or a number, Python's, sympy's or numpy's, as a score."""
    if getattr(given, "is_Boolean", False) or type(given).__name__ in ("bool", "bool_"):
        return float(bool(given))
    is_number = isinstance(given, numbers.Real) or getattr(given, "is_comparable", False)
    if not is_number or not 0 <= given <= 1:
        raise Misuse(f"A blank's score is True, False or a number from 0 to 1, not {given!r}.")
    return float(given)


def _called(function: Callable[[Any], Any], value: Any) -> Judgement:
    """A value that the function cannot use is wrong in its own blank, and spoils no other."""
    try:
        result = function(value)
    except Misuse:
        raise
    except (ArithmeticError, LookupError, TypeError, ValueError):
        return Judgement(0.0, say("problem.unusable"))
    except Exception as error:
        if type(error) not in (Exception, AssertionError):
            raise
        return Judgement(0.0, message=str(error))  # as `require` and plain scripts refuse
    score, message = result if isinstance(result, tuple) and len(result) == 2 else (result, "")
    return Judgement(as_score(score), message=str(message or ""))


def _weight(weight: Any) -> float:
    if not isinstance(weight, numbers.Real) or not 0 <= float(weight) < float("inf"):
        raise Misuse(f"A weight is a number that is not negative, not {weight!r}.")
    return float(weight)


def _pairs(slips: Any) -> list[tuple[Any, Any]]:
    try:
        return [(a, b) for a, b in (slips.items() if isinstance(slips, Mapping) else slips)]
    except (TypeError, ValueError):
        raise Misuse("Give `slips` as {wrong answer: message}, or as a list of pairs.") from None
