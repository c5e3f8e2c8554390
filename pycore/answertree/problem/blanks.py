"""Where a question's blanks stand in what was printed, and how an answer to one is shown."""

import html
import re
from collections.abc import Callable, Sequence

from answertree import fields
from answertree.fields import Unreadable, arranging
from answertree.fields.lookalikes import plain_line
from answertree.messages import Message
from answertree.messages.catalogue import english
from answertree.problem.markup import FORMULA_SPAN
from answertree.problem.results import AskedBlank, Output
from answertree.problem.tags import tag_at

# A word joiner shows as nothing at a terminal, and is taken out of what a student types.
_JOINER = "\u2060"
_STAND_IN = re.compile(rf"{_JOINER}\[([0-9]+)\]{_JOINER}")
_PLACE = re.compile(r'<span data-blank="([0-9]+)"></span>')
_OPENS = re.compile(r"(?<!\\)\{|\\begin\b|\\left\b")
_CLOSES = re.compile(r"(?<!\\)\}|\\end\b|\\right\b")
_PICTURE = re.compile(r"<svg\b.*?</svg>|<img\b[^<>]*>", re.DOTALL)
_DESCRIPTION = re.compile(r"""\b(?:aria-label|alt)=(["'])(.*?)\1""", re.DOTALL)
_NO_ROOM = re.compile(r"<(svg|math|summary)\b.*?</\1>|<[a-z][^<>]*>", re.DOTALL | re.IGNORECASE)


def stand_in(serial: int) -> str:
    """Return what is printed for a blank, to be found again by `serials`."""
    return f"{_JOINER}[{serial}]{_JOINER}"


def serials(text: str) -> list[int]:
    return [int(serial) for serial in _STAND_IN.findall(text)]


def numbered(text: str, order: Sequence[int]) -> str:
    """Return `text` for a terminal, with `[1]` for the blank whose serial is first in `order`."""
    return _each_blank(text, order, lambda position: f"[{position + 1}]")


def placed(markup: str, order: Sequence[int]) -> str | None:
    """Return HTML with a span for each blank; None if one stands where no control can."""
    markup = FORMULA_SPAN.sub(_split_formula, markup)
    if serials(_NO_ROOM.sub("", markup)) != serials(markup) or {*order} - {*serials(markup)}:
        return None
    return _each_blank(markup, order, lambda position: f'<span data-blank="{position}"></span>')


def filled(markup: str, pieces: Sequence[str]) -> str:
    """Return a question's HTML with each of `pieces` where its blank stands."""
    by_position = dict(enumerate(pieces))
    return _PLACE.sub(lambda place: by_position.get(int(place[1]), ""), markup)


def with_figures(markup: str, figures: Sequence[str]) -> str:
    """Return a question's HTML with each blank's plot, if it has one, before the blank."""
    by_position = dict(enumerate(figures))

    def before(place: re.Match[str]) -> str:
        figure = by_position.get(int(place[1]))
        return f"<br>{figure}<br>{place[0]}<br>" if figure else place[0]

    return _PLACE.sub(before, markup)


def with_punctuation(markup: str) -> str:
    """Return a question's HTML in which no line starts with the stop that follows a blank."""
    return re.sub(rf"{_PLACE.pattern}[.,;:!?)،؛؟。，]+", r"<nobr>\g<0></nobr>", markup)


def in_tables(markup: str) -> set[int]:
    """Return the positions of the blanks that stand in a table."""
    positions, depth = set(), 0
    for found in re.finditer(rf"</?table\b|{_PLACE.pattern}", markup, re.IGNORECASE):
        if not found[1]:
            depth += -1 if found[0].startswith("</") else 1
        elif depth > 0:
            positions.add(int(found[1]))
    return positions


def _each_blank(text: str, order: Sequence[int], write: Callable[[int], str]) -> str:
    def replacement(found: re.Match[str]) -> str:
        return write(order.index(int(found[1]))) if int(found[1]) in order else found[0]

    return _STAND_IN.sub(replacement, text)


def _split_formula(formula: re.Match[str]) -> str:
    """Close a formula before each blank in it, and open it again after."""
    pieces = _STAND_IN.split(formula[1])
    whole = all(len(_OPENS.findall(tex)) == len(_CLOSES.findall(tex)) for tex in pieces[::2])
    if len(pieces) == 1 or not whole:
        return formula[0]
    style = r"\displaystyle " if formula[2] else ""
    written = "".join(
        stand_in(int(piece))
        if position % 2
        else piece.strip() and f'<span data-tex="{style}{{}}{piece}{{}}"></span>'
        for position, piece in enumerate(pieces)
    )
    # Its pieces run from left to right, even in a sentence that does not.
    if formula[2]:
        return f'<div dir="ltr" align="center">{written}</div>'
    return f'<span dir="ltr">{written}</span>'


def word_in(words: Sequence[str], text: str) -> str | None:
    """Return the word that `text` is, in any letter case."""
    folded = text.casefold().split()
    return next((word for word in words if word.casefold().split() == folded), None)


def shown(blank: AskedBlank, text: str) -> Output:
    """Return an answer as it is to be read: typeset, or as the options that it names."""
    as_typed = "<br>".join(map(html.escape, text.splitlines()))
    if not text or word_in(blank.words, text):
        return Output(text, as_typed)
    if blank.options:
        return Output(text, _options_shown(blank, text) or as_typed)
    tex = fields.preview(blank.field, text)
    return Output(text, f'<span data-tex="{html.escape(tex)}"></span>' if tex else as_typed)


def _options_shown(blank: AskedBlank, text: str) -> str:
    field = blank.field
    left, right = arranging.sides(field)
    on_left = dict(zip(left, blank.options, strict=False))
    on_right = dict(zip(right, blank.options[-len(right) :], strict=True))
    try:
        if not left:
            return _lines([on_right[name] for name in arranging.picked(field, text)])
        pairs = arranging.paired(field, text).items()
    except Unreadable:
        return ""
    return _lines([on_left[a] + arranging.ARROW + on_right[b] for a, b in pairs])


def _lines(items: Sequence[str]) -> str:
    """Set several items apart from the sentence too. Spans, since this may be in a paragraph."""
    line = '<span style="display: block">{}</span>' if len(items) > 1 else "{}"
    return "".join(map(line.format, items))


def described(position: int, blank: AskedBlank) -> str:
    """Return a line that tells a terminal what the page shows as a control; "" for a box."""
    left, right = (_lettered(names) for names in arranging.sides(blank.field))
    ways = {
        arranging.CHOICE: f"one of: {right}",
        arranging.CHOICES: f"all that apply, with ; between: {right}",
        arranging.ORDER: f"in order, with ; between: {right}",
        arranging.MATCH: f"pairs, with -> in each and ; between: {left} -> {right}",
    }
    if blank.figure:
        return f"[{position + 1}] points such as (1, 2), on a plot: {in_words(blank.figure)}"
    return f"[{position + 1}] {ways[blank.field.form]}" if blank.field.form in ways else ""


def in_words(printed: str) -> str:
    """Return HTML without its tags, and with each picture's description in its place."""

    def description(picture: re.Match[str]) -> str:
        found = _DESCRIPTION.search(picture[0].partition(">")[0])
        return f" {found[2]} " if found else " "

    words = _PICTURE.sub(description, printed)
    words = re.sub("<[^<>]*>", lambda tag: "" if tag_at(tag[0], 0) else tag[0], words)
    return " ".join(plain_line(html.unescape(words)).split())


def verdict_in_words(text: str, score: float | None, *said: Message | str | None) -> str:
    """Return a blank's mark, and what was said about it, for a terminal."""
    if not text or score is None:
        verdict = "Recorded." if text else "Empty."
    else:
        verdict = {0.0: "Wrong.", 1.0: "Right."}.get(score, f"Partly right ({score:.0%}).")
    sentences = (english(each) if isinstance(each, Message) else each for each in said)
    return " ".join([verdict, *filter(None, sentences)])


def _lettered(names: Sequence[str]) -> str:
    if not arranging.takes_letters(names):
        return " / ".join(names)
    return " ".join(f"({arranging.letter(at)}) {name}" for at, name in enumerate(names))
