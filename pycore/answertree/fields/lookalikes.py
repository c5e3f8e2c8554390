"""Characters that keyboards and word processors put in place of ASCII ones.

NFKC would do much of this, but it also turns `2³` into `23` and `½` into `1⁄2`.
"""

import re
import unicodedata


def _all_to(plain: str, characters: str) -> dict[int, str]:
    return dict.fromkeys(map(ord, characters), plain)


def _run(first: int, plain: str) -> dict[int, str]:
    return dict(enumerate(plain, first))


_DIGITS = "0123456789"
_EVERYWHERE = {
    **_run(0xFF01, "".join(map(chr, range(0x21, 0x7F)))),  # full-width forms
    **_run(0x0660, _DIGITS),  # Arabic
    **_run(0x06F0, _DIGITS),  # Persian
    **_run(0x0966, _DIGITS),  # Devanagari
    **_run(0x2000, " " * 11),
    **_all_to(" ", "\u00a0\u202f\u205f\u3000"),
    **_all_to("-", "‐‑‒–—―−﹣﹘➖"),
    **_all_to("'", "‘’‚‛"),
    **_all_to('"', "“”„‟"),
    **_all_to("/", "⁄∕"),
    **_all_to("*", "∗"),
    **_all_to(".", "\u066b"),  # the Arabic decimal separator
    **_all_to("[", "【"),
    **_all_to("]", "】"),
    # Invisible: soft hyphen, zero-width space, word joiner, BOM, and marks of direction.
    **_all_to("", "\u00ad\u200b\u2060\ufeff\u061c\u200e\u200f"),
    **_all_to("", "\0\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"),
}

# These mean something else in prose, so only mathematics gives them up.
_IN_MATHEMATICS = {
    **_run(0x2080, _DIGITS),  # subscripts
    **_all_to("*", "×·⋅∙•"),
    **_all_to("/", "÷"),
    **_all_to("^", "ˆ"),
    **_all_to(".", "。"),
    **_all_to(",", "،、"),
    **_all_to(";", "؛"),
    **_all_to("<", "⟨〈"),
    **_all_to(">", "⟩〉"),
    **_all_to("", "\u200c\u200d"),
    **_all_to("oo", "∞"),
    **_all_to("μ", "\u00b5"),
    **_all_to("φ", "ϕ"),
    **_all_to("ε", "ϵ"),
    # Italic letters, as an equation editor copies them.
    **_run(0x1D434, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"),
    **_all_to("h", "ℎ"),
    **_all_to("π", "𝜋"),
}

# Never plain by themselves, since `2³` is not `23`: each grammar makes a power of them.
LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿˣ", "0123456789+-nx")
RAISED_INTEGER = re.compile("[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")

_LINE_BREAK = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def whole_characters(text: str) -> str:
    """Replace halves of surrogate pairs, which JavaScript allows and UTF-8 cannot store."""
    return text if text.isascii() else _HALF_CHARACTER.sub("\ufffd", text)


def plain(text: str) -> str:
    """Return `text` with ASCII for look-alikes, one kind of line break and no outer spaces."""
    text = _LINE_BREAK.sub("\n", whole_characters(text)).translate(_EVERYWHERE)
    return unicodedata.normalize("NFC", text).strip()


def plain_line(text: str) -> str:
    """Like `plain`, for a field of one line.

    >>> plain_line(" −２³ ")
    '-2³'
    """
    return plain(text).replace("\n", " ")


def plain_mathematics(text: str) -> str:
    return plain(text).translate(_IN_MATHEMATICS).strip()
