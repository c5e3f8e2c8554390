"""From what a script printed to HTML: finds formulas as MathJax would, and keeps lines apart."""

import html
import re
from collections.abc import Iterator
from enum import Enum, auto
from html.entities import html5
from typing import NamedTuple

from answertree.problem.macros import Macros
from answertree.problem.masks import unmask_html, unmask_tex, verbatim_to_tags
from answertree.problem.prices import is_price
from answertree.problem.tags import BLOCKS, OPAQUE, end_of_element, tag_at

_SPARE_STEPS = 100_000
FORMULA_SPAN = re.compile(r'<span data-tex="([^"]*)"( data-display)?></span>')  # as written here
_LONGEST_FORMULA = 2000
_CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
_OPENING = re.compile(
    r"<!--|<(?=/?[a-zA-Z])|\$\$?|\\[$\\(\[]|\\begin\s*\{(?P<name>[^{}]+)\}"
    r"|^[ \t]*(?P<fence>`{3,})[\w+#-]*[ \t]*\n",
    re.MULTILINE,
)
_INSIDE = re.compile(r"\\(?:begin|end)\s*\{[^{}]+\}|\\.|[{}$<]", re.DOTALL)
_ENTITY = re.compile(r"&(?:lt|gt|amp|nbsp|quot|#[0-9]{1,6}|#x[0-9a-fA-F]{1,5});")
_BARE_AMPERSAND = re.compile(r"&(?!#?\w+;)")
_AMPERSAND_IN_CODE = re.compile(r"&(#?\w+;)?")
_BREAK_TAG = re.compile(r"<br\s*/?>", re.IGNORECASE)
_BLANK = " \t\n"
# Outside a raw string, Python reads the start of `\frac` or `\times` as a control character.
_ESCAPES = {
    character: f"\\{letter}" for character, letter in zip("\a\b\f\v\n\r\t", "abfvnrt", strict=True)
}
_EATEN_COMMAND = re.compile(
    r"[\a\x08\f\v](?=[a-z])|\n(?=(?:eq|abla|otin)\b)|\r(?=ight|ho\b|angle)"
    r"|\t(?=imes|ext|heta|ilde|frac|riangle)|(?<![\n\t])\t(?=(?:an|anh|au|o|op)\b)"
)


class _Part(Enum):
    TEXT = auto()
    INLINE_HTML = auto()
    BLOCK_HTML = auto()
    INLINE_TEX = auto()
    DISPLAY_TEX = auto()


class _Piece(NamedTuple):
    part: _Part
    source: str


_OWN_LINE = (_Part.BLOCK_HTML, _Part.DISPLAY_TEX)
_TEX = (_Part.INLINE_TEX, _Part.DISPLAY_TEX)


def formulas(text: str) -> list[tuple[str, bool]]:
    """Return the TeX of each formula in `text`, and whether it is displayed."""
    return [(tex, part is _Part.DISPLAY_TEX) for part, tex in _split(text) if part in _TEX]


def to_html(text: str, macros: Macros | None = None) -> str:
    """`macros` holds what the run's earlier formulas defined."""
    if not text:
        return ""
    macros = macros or Macros()
    pieces = list(_split(verbatim_to_tags(text).replace("\r\n", "\n")))
    written = []
    for index, (part, source) in enumerate(pieces):
        if part is _Part.TEXT:
            if index == 0 or pieces[index - 1].part in _OWN_LINE:
                source = source.lstrip(_BLANK)
            if index == len(pieces) - 1 or pieces[index + 1].part in _OWN_LINE:
                source = source.rstrip(_BLANK)
            written.append(_prose(source))
        elif part in _TEX:
            display = " data-display" if part is _Part.DISPLAY_TEX else ""
            tex = unmask_tex(macros.complete(source))
            written.append(f'<span data-tex="{html.escape(tex)}"{display}></span>')
        else:
            written.append(source)
    return unmask_html("".join(written))


def _prose(text: str) -> str:
    text = _BARE_AMPERSAND.sub("&amp;", text).replace("<", "&lt;").replace(">", "&gt;")
    if "\n" not in text:
        return text
    first, *middle, last = text.split("\n")
    lines = [first.rstrip(_BLANK)]
    for line in middle:
        if (line := line.strip(_BLANK)) or len(lines) == 1 or lines[-1]:  # one blank line at most
            lines.append(line)
    return "<br>".join([*lines, last.lstrip(_BLANK)])


def _split(text: str) -> Iterator[_Piece]:
    prose: list[str] = []
    position = 0
    # Shared by all searches for a closing delimiter, so that unclosed ones cannot take for ever.
    steps = iter(range(len(text) + _SPARE_STEPS))
    while opening := _OPENING.search(text, position):
        prose.append(text[position : opening.start()])
        if found := _opened(text, opening, steps):
            piece, position = found
            if piece.source:
                yield _Piece(_Part.TEXT, "".join(prose))
                yield piece
                prose = []
        else:
            prose.append("$" if opening[0] == r"\$" else opening[0])
            position = opening.end()
    yield _Piece(_Part.TEXT, "".join(prose) + text[position:])


def _opened(text: str, opening: re.Match[str], steps: Iterator[int]) -> tuple[_Piece, int] | None:
    """Return what `opening` starts, and where that ends."""
    if opening["fence"]:
        return _listing(text, opening)
    return _markup(text, opening) if opening[0][0] == "<" else _formula(text, opening, steps)


def _markup(text: str, opening: re.Match[str]) -> tuple[_Piece, int] | None:
    if opening[0] == "<!--":
        close = text.find("-->", opening.end())
        return (_Piece(_Part.INLINE_HTML, ""), close + len("-->")) if close >= 0 else None
    tag = tag_at(text, opening.start())
    if not tag:
        return None
    name, end = tag["name"].lower(), tag.end()
    if name in OPAQUE and not tag["closing"] and not tag["empty"]:
        end = end_of_element(text, tag) or len(text)
    part = _Part.BLOCK_HTML if name in BLOCKS else _Part.INLINE_HTML
    source = text[tag.start() : end]
    return _Piece(part, _with_signs_escaped(source) if name in ("code", "pre") else source), end


def _with_signs_escaped(code: str) -> str:
    """In code, the `<S>` of `Vec<S>` is a tag only if it is closed, and `&copy` is no entity."""
    closed = {"br", *(name.lower() for name in re.findall(r"</(\w+)", code))}

    def escaped(sign: re.Match[str]) -> str:
        tag = tag_at(code, sign.start())
        is_real = tag and (not sign.start() or "=" in tag[0] or tag["name"].lower() in closed)
        return "<" if is_real else "&lt;"

    code = _AMPERSAND_IN_CODE.sub(_entity_or_text, code)
    return re.sub("<", escaped, code)


def _entity_or_text(found: re.Match[str]) -> str:
    name = found[1]
    return found[0] if name and (name[0] == "#" or name in html5) else f"&amp;{name or ''}"


def _listing(text: str, opening: re.Match[str]) -> tuple[_Piece, int]:
    """Between two lines of backticks, every character is itself."""
    closing = re.compile(rf"^[ \t]*{opening['fence']}[ \t]*$", re.MULTILINE)
    fence = closing.search(text, opening.end())
    code = text[opening.end() : fence.start() if fence else len(text)].rstrip("\n")
    listing = f"<pre><code>{html.escape(code, quote=False)}</code></pre>"
    return _Piece(_Part.BLOCK_HTML, listing), fence.end() if fence else len(text)


def _formula(text: str, opening: re.Match[str], steps: Iterator[int]) -> tuple[_Piece, int] | None:
    environment = opening["name"]
    closer = rf"\end{{{environment}}}" if environment else _CLOSERS.get(opening[0])
    span = _closing(text, opening, closer, steps) if closer else None
    if not span:
        return None
    start, end = span
    tex = text[opening.start() : end] if environment else text[opening.end() : start]
    if closer == "$" and is_price(tex, text[end : end + _LONGEST_FORMULA]):
        return None
    tex = _ENTITY.sub(lambda entity: html.unescape(entity[0]), _BREAK_TAG.sub(" ", tex))
    tex = _EATEN_COMMAND.sub(lambda control: _ESCAPES[control[0]], tex)
    part = _Part.INLINE_TEX if opening[0] in ("$", r"\(") else _Part.DISPLAY_TEX
    trimmed = tex.strip(_BLANK)
    # The space of a final "\ " is part of the command.
    return _Piece(part, tex.lstrip(_BLANK) if trimmed.endswith("\\") else trimmed), end


def _closing(
    text: str, opening: re.Match[str], closer: str, steps: Iterator[int]
) -> tuple[int, int] | None:
    """Find `closer` outside all braces, and before any element starts or ends."""
    braces = nested = 0
    for token, _ in zip(_INSIDE.finditer(text, opening.end()), steps, strict=False):
        word = token[0].replace(" ", "")
        if word == "{":
            braces += 1
        elif word == "}":
            braces = max(braces - 1, 0)
        elif word == "<":
            tag = tag_at(text, token.start())
            if tag and tag["name"].lower() != "br" and _is_real(text, tag):
                return None
        elif opening["name"] and word == opening[0].replace(" ", ""):
            nested += 1
        elif word == closer and nested:
            nested -= 1
        elif not braces and word == closer:
            return token.span()
        elif not braces and closer == "$$" and text.startswith(closer, token.start()):
            return token.start(), token.start() + len(closer)
    return None


def _is_real(text: str, tag: re.Match[str]) -> bool:
    """Tell an element from notation such as the expectation `$<p>$`."""
    return bool(tag["closing"]) or "=" in tag[0] or text.find(f"</{tag['name']}", tag.end()) >= 0
