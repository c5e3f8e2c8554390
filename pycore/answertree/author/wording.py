"""Blanks for words, and for whatever the author's own function can read."""

import dis
import sys
import unicodedata
from collections.abc import Callable
from types import TracebackType
from typing import Any, Unpack

from answertree.author.blank_base import Blank, Common, Judgement
from answertree.author.misuse import Misuse
from answertree.fields import Field, Unreadable
from answertree.fields.lookalikes import plain_line
from answertree.messages import Message, Refusal, say


def text(
    right: Any,
    *,
    case: bool = False,
    accents: bool = True,
    spaces: bool = True,
    **common: Unpack[Common],
) -> Blank:
    """Type words: `right`, or any in a list. Each option says whether that thing matters."""
    return _Text(right, {"case": case, "accents": accents, "spaces": spaces}, **common)


def custom(read: Callable[[str], Any], right: Any = None, **common: Unpack[Common]) -> Blank:
    """Type anything. `read` returns the text's value, or raises `ValueError("what to mend")`.

    A `right` that is text goes through `read` too, and values are compared with `==`.
    """
    if not callable(read):
        raise Misuse("`blank.custom` takes the function that reads first, then the right answer.")
    return _Custom(read, right, **common)


def _without_accents(words: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", words) if not unicodedata.combining(c))


_IGNORING: dict[str, Callable[[str], str]] = {
    "case": str.casefold,
    "accents": _without_accents,
    "spaces": lambda words: words.replace(" ", ""),
}


class _Text(Blank):
    def __init__(self, right: Any, matters: dict[str, bool], **common: Unpack[Common]) -> None:
        self._ignored = [name for name in _IGNORING if not matters[name]]
        super().__init__(Field(form="text"), right, **common)

    def value(self, text: str) -> str:
        return " ".join(plain_line(text).split())

    def expected(self, given: Any) -> list[str]:
        listed = given if isinstance(given, list | tuple | set | frozenset) else [given]
        accepted = [self.value(str(each)) for each in listed]
        if not accepted or not all(accepted):
            raise Misuse("An empty blank earns nothing, so its right answer cannot be empty.")
        return sorted(accepted) if isinstance(given, set | frozenset) else accepted

    def judge(self, text: str, value: Any, right: Any) -> Judgement:
        if self._among(value, right, self._ignored):
            return Judgement(1.0)
        near = (name for name in _IGNORING if self._among(value, right, [*self._ignored, name]))
        return Judgement(0.0, next((say(f"blanks.check_{name}") for name in near), None))

    def write(self, right: Any) -> str:
        return str(right[0])

    def _among(self, value: str, accepted: list[str], ignored: list[str]) -> bool:
        for name in ignored:
            value, *accepted = map(_IGNORING[name], (value, *accepted))
        return value in accepted


class _Custom(Blank):
    def __init__(self, read: Callable[[str], Any], right: Any, **common: Unpack[Common]) -> None:
        self._read = read
        super().__init__(Field(form="custom"), right, **common)

    def value(self, text: str) -> Any:
        try:
            return self._read(plain_line(text))
        except (Misuse, NameError, ImportError):
            raise
        except Exception as error:
            raise Unreadable(_slip(error)) from None

    def expected(self, given: Any) -> tuple[str, Any]:
        return str(given), self.value(given) if isinstance(given, str) else given

    def judge(self, text: str, value: Any, right: Any) -> Judgement:
        return Judgement(float(bool(value == right[1])))

    def write(self, right: Any) -> str:
        return str(right[0])


def _slip(error: Exception) -> Message:
    """Only the author's own `raise` is quoted: Python's wording is not for students."""
    if isinstance(error, Refusal):
        return error.message
    step = error.__traceback__
    while step and step.tb_next:
        step = step.tb_next
    if step and _is_authors_raise(step) and str(error).strip():
        return say("blanks.own_slip", text=str(error))
    return say("problem.unusable")


def _is_authors_raise(step: TracebackType) -> bool:
    frame = step.tb_frame
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    library = package in sys.stdlib_module_names or package in ("sympy", "mpmath", "numpy")
    return not library and dis.opname[frame.f_code.co_code[step.tb_lasti]] == "RAISE_VARARGS"
