"""The message catalogue, in the reader's language."""

from ui import TYPE_CHECKING
from ui.browser import browser

if TYPE_CHECKING:
    from collections.abc import Callable

    from answertree.messages import MessageJson
    from ui import Json
    from ui.nodes import Child

_WORDLESS = {"": "blank", "☑": "ticked", "☐": "not_ticked"}
_WORDINGS_KEPT = 1000

_reader: "Json" = {}
_split: "dict[tuple[str, int], list[str]]" = {}  # making a string is MicroPython's slowest step


def load() -> None:
    _split.clear()
    _reader.update(language=browser.language(), right_to_left=browser.isRightToLeft())


def language() -> str:
    return str(_reader["language"])


def say(wording: str, **params: "str | int") -> str:
    """Return one of the page's own sentences."""
    return _plain("page." + wording, params)


def say_of_blanks(wording: str, **params: "str | int") -> str:
    return _plain("blanks." + wording, params)


def say_of_coach(wording: str, **params: "str | int") -> str:
    return _plain("coach." + wording, params)


def say_of_course(wording: str, **params: "str | int") -> str:
    return _plain("course." + wording, params)


def say_of_keeping(wording: str, **params: "str | int") -> str:
    return _plain("keeping." + wording, params)


def tell(message: "MessageJson") -> str:
    """Return a sentence that the core or the runtime sent."""
    return _plain(message["key"], message["params"])


def compose(wording: str, count: int = 1, **params: "Child") -> "list[Child]":
    """Return one of the page's sentences with elements in its gaps."""
    params["count"] = str(count)
    pieces = enumerate(_pieces(wording if "." in wording else "page." + wording, count))
    return [params[piece] if index % 2 else piece for index, piece in pieces]


def arrange(message: "MessageJson", draw: "Callable[[str], Child]") -> "list[Child]":
    """Return a sentence that the core sent, with each text in its gaps drawn as an element."""
    pieces: list[Child] = []
    for index, piece in enumerate(_pieces(message["key"], 1)):
        param = message["params"][piece] if index % 2 else piece
        pieces.append(draw(param) if index % 2 and isinstance(param, str) else str(param))
    return pieces


def in_words(label: str) -> str:
    """Return the core's label for an answer, with words for those that have no text to show."""
    return say(_WORDLESS[label]) if label in _WORDLESS else label


def _plain(key: str, params: "dict[str, str | int]") -> str:
    count = params.get("count")
    pieces = _pieces(key, count if isinstance(count, int) else 1)
    for index in range(1, len(pieces), 2):
        param = params.get(pieces[index], "")
        # Without isolation, "-3" in an Arabic sentence would read "3-".
        isolate = _reader["right_to_left"] and isinstance(param, str)
        pieces[index] = "\u2068" + str(param) + "\u2069" if isolate else str(param)
    return "".join(pieces)


def _pieces(key: str, count: int) -> "list[str]":
    """Split a wording so that its gaps' names stand at the odd positions."""
    if (key, count) not in _split:
        if len(_split) >= _WORDINGS_KEPT:
            _split.clear()
        _split[key, count] = browser.wording(key, count).replace("}", "{").split("{")
    return _split[key, count].copy()
